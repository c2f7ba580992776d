package sandbox

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// namesSQL lists every column of every table.
const namesSQL = `
SELECT t.database_name, t.schema_name, t.table_name, t.estimated_size, c.column_name, c.data_type, c.comment, t.comment
FROM duckdb_tables() t JOIN duckdb_columns() c USING (database_oid, table_oid)
ORDER BY lower(t.schema_name), lower(t.table_name), t.table_oid, c.column_index`

// Table is a loaded table, or a view.
type Table struct {
	Catalog string          `json:"catalog"`
	Schema  string          `json:"schema"`
	Name    string          `json:"name"`
	Rows    int64           `json:"rows" doc:"0 for a view, whose rows are not counted"`
	Columns []result.Column `json:"columns"`

	Comment        string            `json:"comment,omitempty"`
	ColumnComments map[string]string `json:"column_comments,omitempty"`

	Kind     string   `json:"kind,omitempty" enum:"view,metric view" doc:"Absent for a loaded table"`
	Measures []string `json:"measures,omitempty" doc:"The columns of a metric view that go in MEASURE()"`
	Problem  string   `json:"problem,omitempty" doc:"Why a view does not work on the tables as they are now"`

	Only        []string `json:"-"` // in an Access, the columns that exist; nil if all do
	HasNamesake bool     `json:"-"` // another schema of its catalog has a table of its name
	Shadows     bool     `json:"-"` // an earlier release loaded it under the name of a view
}

// Is reports whether two values stand for one table. A load can spell its name in another case.
func (t Table) Is(other Table) bool {
	same := sqltree.SameName
	return same(t.Name, other.Name) && same(t.Schema, other.Schema) && same(t.Catalog, other.Catalog)
}

// FullName is catalog.schema.name.
func (t Table) FullName() string { return t.Catalog + "." + t.Schema + "." + t.Name }

func (t Table) shortName() string {
	return strings.TrimPrefix(t.Schema+"."+t.Name, catalog.DefaultSchema+".")
}

// ColumnNames returns the names of its columns, in order.
func (t Table) ColumnNames() []string { return result.Names(t.Columns) }

// IsNamed reports whether a name, with or without its catalog and schema, can stand for the table.
func (t Table) IsNamed(name string) bool {
	spellings := []string{t.Name, t.Schema + "." + t.Name, t.Catalog + "." + t.Name, t.FullName()}
	return slices.ContainsFunc(spellings, func(spelling string) bool { return strings.EqualFold(spelling, name) })
}

// Catalog is what a box knows of one catalog.
type Catalog struct {
	Name      string
	Version   string  // changes with every load
	Tables    []Table // with the views
	Views     []View
	Functions []Function
	Broken    error

	hasViews bool               // it has a table of their definitions
	database string             // the name under which it is attached
	numeric  map[[3]string]bool // by schema, table and column: it is marked with catalog.NumericAffinity
}

// Catalogs is all the data of a workspace.
type Catalogs []*Catalog

func newCatalog(name string) *Catalog {
	c := &Catalog{Name: name, database: name, numeric: map[[3]string]bool{}}
	if slices.Contains([]string{"main", "temp", "system", "memory", "information_schema", "pg_catalog"}, strings.ToLower(name)) {
		c.database = name + " catalog"
	}
	return c
}

func (c *Catalog) isBroken() bool { return c != nil && c.Broken != nil }

// add takes a row of namesSQL, less its first cell.
func (c *Catalog) add(row []result.Cell) {
	schema, name := row[0].Text, row[1].Text
	if schema == catalog.OwnSchema {
		c.hasViews = c.hasViews || name == catalog.Views
		return
	}
	n := len(c.Tables)
	if n == 0 || c.Tables[n-1].Schema != schema || c.Tables[n-1].Name != name {
		rows, _ := strconv.ParseInt(row[2].Text, 10, 64)
		c.Tables = append(c.Tables, Table{
			Catalog: c.Name, Schema: schema, Name: name, Rows: rows, Comment: row[6].Text, ColumnComments: map[string]string{},
		})
	}
	table := &c.Tables[len(c.Tables)-1]
	table.Columns = append(table.Columns, result.Column{Name: row[3].Text, Type: row[4].Text})
	if row[5].Text == catalog.NumericAffinity {
		c.numeric[[3]string{schema, name, row[3].Text}] = true
	} else if row[5].Text != "" {
		table.ColumnComments[row[3].Text] = row[5].Text
	}
}

// tables returns the tables of that name, in the schema or, if that is "", in any.
func (c *Catalog) tables(schema, name string) []Table {
	return lists.Filter(c.Tables, func(table Table) bool {
		// A name that matched only here would make DuckDB suggest the other tables.
		return sqltree.SameName(table.Name, name) && (schema == "" || sqltree.SameName(table.Schema, schema))
	})
}

func (c *Catalog) searchPath() string {
	var schemas []string
	if c.database != "" {
		schemas = append(schemas, sqltext.QuoteName(c.database, catalog.DefaultSchema))
	}
	for _, table := range c.Tables {
		if table.Kind == "" { // DuckDB knows nothing of a view
			schemas = append(schemas, sqltext.QuoteName(c.database, table.Schema))
		}
	}
	return strings.Join(slices.Compact(schemas), ",")
}

// Tables returns those of every catalog, with the views.
func (all Catalogs) Tables() []Table {
	return slices.Concat(lists.Map(all, func(c *Catalog) []Table { return c.Tables })...)
}

// Functions returns those of every catalog.
func (all Catalogs) Functions() []Function {
	return slices.Concat(lists.Map(all, func(c *Catalog) []Function { return c.Functions })...)
}

func (all Catalogs) named(name string) *Catalog {
	isNamed := func(c *Catalog) bool { return strings.EqualFold(c.Name, name) || strings.EqualFold(c.database, name) }
	return lists.Find(all, isNamed)
}

// Find returns the named catalog. With no name it is the only one, else "local",
// else an empty one, from which the others can still be reached by their full names.
func (all Catalogs) Find(name string) (*Catalog, error) {
	c := all.named(name)
	switch {
	case name == "" && len(all) == 1:
		c = all[0]
	case name == "":
		c = cmp.Or(all.named(catalog.Default), &Catalog{})
	case c == nil && len(all) == 0:
		return nil, fault.Errorf(fault.NotFound, "there is no catalog %s, as nothing is loaded yet: use assay load", name)
	case c == nil:
		return nil, fault.Errorf(fault.NotFound, "there is no catalog %s; the catalogs are %s", name, all.names())
	}
	return c, c.Broken
}

func (all Catalogs) names() string {
	return listed(lists.Map(all, func(c *Catalog) string { return c.Name }))
}

// listed joins the first few names.
func listed(names []string) string { return cmp.Or(phrase.FirstFew(names, 12), "none") }
