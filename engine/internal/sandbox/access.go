package sandbox

import (
	"maps"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
)

// Access is a part of the workspace; nil is all of it. Of a table in it, only the columns in Table.Only exist.
// A view or function in it may read tables that it lacks, because whoever listed the view meant it to.
type Access struct {
	Tables    []Table
	Functions []Function

	// Beyond, if set, lets a query read what is not listed too, and is called whenever one does.
	Beyond func()
}

// Confines reports whether there is anything that may not be read, beside columns.
func (a *Access) Confines() bool { return a != nil && a.Beyond == nil }

// Lists reports whether a table is one of the access's own.
func (a *Access) Lists(table Table) bool { return a == nil || slices.ContainsFunc(a.Tables, table.Is) }

// HasTable reports whether a table is within reach.
func (a *Access) HasTable(table Table) bool { return !a.Confines() || a.Lists(table) }

// HasFunction reports whether a saved function is within reach.
func (a *Access) HasFunction(f Function) bool { return !a.Confines() || a.listsFunction(f) }

func (a *Access) listsFunction(f Function) bool { return slices.ContainsFunc(a.Functions, f.Is) }

// only returns the columns of a table that exist here, or nil if all do.
func (a *Access) only(table Table) []string {
	if a == nil {
		return nil
	}
	return lists.Find(a.Tables, table.Is).Only
}

// Narrow returns a table without the columns that do not exist here.
func (a *Access) Narrow(table Table) Table { return table.Keeping(a.only(table)) }

// Keeping returns the table with only some of its columns, or for nil as it is.
func (t Table) Keeping(columns []string) Table {
	if columns == nil {
		return t
	}
	isKept := func(name string) bool { return containsName(columns, name) }
	if t.Only != nil {
		columns = lists.Filter(t.Only, isKept)
	}
	t.Only = columns
	t.Columns = lists.Filter(t.Columns, func(c result.Column) bool { return isKept(c.Name) })
	t.Measures = lists.Filter(t.Measures, isKept)
	t.ColumnComments = maps.Clone(t.ColumnComments)
	maps.DeleteFunc(t.ColumnComments, func(name, _ string) bool { return !isKept(name) })
	return t
}

// Shared returns what both reach.
func (a *Access) Shared(b *Access) *Access {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	both := &Access{}
	for _, t := range slices.Concat(b.Tables, a.Tables) {
		if a.HasTable(t) && b.HasTable(t) && !both.Lists(t) {
			both.Tables = append(both.Tables, a.Narrow(b.Narrow(t)))
		}
	}
	for _, f := range slices.Concat(b.Functions, a.Functions) {
		if a.HasFunction(f) && b.HasFunction(f) && !both.HasFunction(f) {
			both.Functions = append(both.Functions, f)
		}
	}
	if !a.Confines() && !b.Confines() {
		both.Beyond = func() { a.Beyond(); b.Beyond() }
	}
	return both
}

// Add makes a also reach what b lists. A column then exists if it does in either.
func (a *Access) Add(b *Access) {
	for _, t := range b.Tables {
		at := slices.IndexFunc(a.Tables, t.Is)
		switch {
		case at < 0:
			a.Tables = append(a.Tables, t)
		case t.Only == nil:
			a.Tables[at] = t
		case a.Tables[at].Only != nil:
			a.Tables[at].Only = append(slices.Clone(a.Tables[at].Only), t.Only...)
		}
	}
	for _, f := range b.Functions {
		if !a.listsFunction(f) {
			a.Functions = append(a.Functions, f)
		}
	}
}

// Hides reports whether a table has a column that does not exist here. One that lacks an Only may gain any.
func (a *Access) Hides(table Table) bool {
	only := a.only(table)
	isGone := func(name string) bool { return !containsName(only, name) }
	return only != nil && (table.Only == nil || slices.ContainsFunc(table.Only, isGone))
}

// Meets reports whether two accesses list something in common.
func (a *Access) Meets(b *Access) bool {
	return slices.ContainsFunc(a.Tables, b.Lists) || slices.ContainsFunc(a.Functions, b.listsFunction)
}

// Covers reports whether a reaches all that b lists.
func (a *Access) Covers(b *Access) bool {
	hasWhole := func(t Table) bool { return a.HasTable(t) && !a.Hides(t) }
	return lists.All(b.Tables, hasWhole) && lists.All(b.Functions, a.HasFunction)
}

// Catalog checks the name of a catalog: it must have a table within reach.
// With no name, it returns the only such catalog, or "" if there is not exactly one.
func (a *Access) Catalog(name string) (string, error) {
	if !a.Confines() {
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
		return "", fault.Errorf(fault.NotFound,
			"there is no catalog %s among those that may be read here: %s", name, listed(names))
	}
	if len(names) == 1 {
		return names[0], nil
	}
	return "", nil
}
