package sandbox

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/refusal"
	"github.com/assay-eval/assay/engine/internal/sqltree"
)

// Access is a part of the workspace; nil is all of it.
// A function in it may read any table, because whoever listed the function meant it to.
type Access struct {
	Tables    []Table
	Functions []Function
}

// HasTable reports whether a table is within reach.
func (a *Access) HasTable(table Table) bool {
	return a == nil || slices.ContainsFunc(a.Tables, func(t Table) bool {
		return t.Name == table.Name && t.Schema == table.Schema && t.Catalog == table.Catalog
	})
}

// HasFunction reports whether a saved function is within reach.
func (a *Access) HasFunction(f Function) bool {
	return a == nil || slices.ContainsFunc(a.Functions, func(g Function) bool {
		return g.Catalog == f.Catalog && g.Name == f.Name
	})
}

// Shared returns what both reach.
func (a *Access) Shared(b *Access) *Access {
	if b == nil {
		return a
	}
	return &Access{
		slices.DeleteFunc(slices.Clone(b.Tables), func(t Table) bool { return !a.HasTable(t) }),
		slices.DeleteFunc(slices.Clone(b.Functions), func(f Function) bool { return !a.HasFunction(f) }),
	}
}

// Catalog checks the name of a catalog: it must have a table within reach.
// With no name, it returns the only such catalog, or "" if there is not exactly one.
func (a *Access) Catalog(name string) (string, error) {
	if a == nil {
		return name, nil
	}
	var names []string
	for _, table := range a.Tables {
		if strings.EqualFold(table.Catalog, name) {
			return name, nil
		} else if !slices.Contains(names, table.Catalog) {
			names = append(names, table.Catalog)
		}
	}
	if name != "" {
		known := listedOrNone(names)
		return "", fault.Errorf(fault.NotFound, "there is no catalog %s among those that may be read here: %s", name, known)
	}
	if len(names) == 1 {
		return names[0], nil
	}
	return "", nil
}

func listedOrNone(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return listed(names, func(name string) string { return name })
}

// CheckCall refuses a saved function that is out of reach.
func (s Scope) CheckCall(f Function) error {
	if !s.Within.HasFunction(f) {
		return refusal.Errorf("%s() is not one of the saved functions that may be used here", f.Name)
	}
	return nil
}

// checkAccess says the same of a table that is out of reach as of one that does not exist.
func (s Scope) checkAccess(node sqltree.Node, ctes []string) error {
	path := node.Path()
	if s.Within == nil || node.Text("type") != "BASE_TABLE" || isCTE(path, ctes) {
		return nil
	}
	if table, err := s.Table(path); err == nil && s.Within.HasTable(table) {
		return nil
	}
	var names []string
	for _, table := range s.Within.Tables {
		names = append(names, table.Name)
	}
	return refusal.Errorf("%s is not one of the tables that may be read here: %s", strings.Join(path, "."), listedOrNone(names))
}
