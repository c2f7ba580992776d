package sandbox

import (
	"errors"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltext"
)

// ErrNoTable begins the error for a table that is not loaded.
var ErrNoTable = errors.New("there is no table")

// Scope resolves names from within one catalog.
type Scope struct {
	All     Catalogs
	Current *Catalog
	Within  *Access // nil allows all
	// Macros are those made of saved functions in this session: true once they exist.
	Macros map[string]bool
}

// Table finds catalog.schema.table, schema.table, catalog.table or table.
func (s Scope) Table(path []string) (Table, error) {
	name := strings.Join(path, ".")
	found := s.tables(path)
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(path) > 1 && s.All.named(path[0]).isBroken():
		return Table{}, s.All.named(path[0]).Broken
	case len(found) > 1:
		return Table{}, fault.Errorf(fault.Query, "table %s is in several schemas: write one of %s",
			name, listed(lists.Map(found, func(t Table) string { return t.Schema + "." + t.Name })))
	case len(s.All) == 0:
		return Table{}, fault.Errorf(fault.Query, "%w %s, as nothing is loaded yet: use assay load", ErrNoTable, name)
	case s.Current.Name == "":
		return Table{}, fault.Errorf(fault.Query,
			"%w %s, as no catalog is chosen: give %s, one of %s", ErrNoTable, name, fault.Option("catalog"), s.All.names())
	}
	known := listed(lists.Map(lists.Filter(s.Current.Tables, s.Within.Lists), Table.shortName))
	return Table{}, fault.Errorf(fault.Query, "%w %s; catalog %s has %s", ErrNoTable, name, s.Current.Name, known)
}

// Locate returns DuckDB's name for a table, and the version of its catalog.
func (s Scope) Locate(table Table) (name, version string) {
	c := s.All.named(table.Catalog)
	return sqltext.QuoteName(c.database, table.Schema, table.Name), c.Version
}

// IsNumeric reports whether a column is marked with catalog.NumericAffinity.
func (s Scope) IsNumeric(table Table, column string) bool {
	return s.All.named(table.Catalog).numeric[[3]string{table.Schema, table.Name, column}]
}

func (s Scope) tables(path []string) []Table {
	switch len(path) {
	case 1:
		return s.Current.tables("", path[0])
	case 2:
		if found := s.Current.tables(path[0], path[1]); len(found) > 0 {
			return found
		}
		return s.tables([]string{path[0], "", path[1]})
	case 3:
		if c := s.All.named(path[0]); c != nil {
			return c.tables(path[1], path[2])
		}
	}
	return nil
}

// Qualify spells out the dotted names that DuckDB would resolve otherwise than
// Table does: those in a catalog attached under another name, such as "main",
// and those that start with a word that names both a catalog and a schema.
func (s Scope) Qualify(sql string) string {
	tokens := sqltext.DuckDB.Lex(sql)
	var edits []sqltext.Edit
	for at := 0; at < len(tokens); at++ {
		path := sqltext.DottedName(tokens[at:])
		if len(path) > 1 && s.All.named(path[0]) != nil {
			if full, parts := s.fullName(path); parts > 0 {
				edits = append(edits, sqltext.Replace(tokens[at], tokens[at+2*parts-2], full))
			}
		}
		at += max(0, 2*len(path)-2)
	}
	return sqltext.Apply(sql, edits)
}

// fullName returns DuckDB's name for the table that path
// starts with, and how many parts of path that replaces.
func (s Scope) fullName(path []string) (string, int) {
	for parts := min(len(path), 3); parts > 1; parts-- {
		found := s.tables(path[:parts])
		// In singer.song, "singer" can be a table with a column "song" as well as a catalog.
		if len(found) == 1 && (parts == 3 || len(s.Current.tables("", path[0])) == 0) && s.Within.HasTable(found[0]) {
			name, _ := s.Locate(found[0])
			return name, parts
		}
	}
	return "", 0
}
