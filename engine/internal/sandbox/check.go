package sandbox

import (
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltree"
)

var (
	// Other table functions read files, run SQL given as text, or write.
	tableFunctions = []string{"range", "generate_series", "unnest", "repeat", "repeat_row", "json_each", "json_tree"}

	// These read settings, paths or the statistics of rows behind a view, bind SQL given as text, or act on the engine.
	deniedFunctions = []string{
		"current_setting", "getvariable", "current_query", "json_serialize_plan", "pg_get_viewdef", "pg_get_constraintdef",
		"setseed", "nextval", "currval", "setval", "write_log", "sleep_ms", "pg_sleep", "get_block_size",
		"stats", "current_schemas", "in_search_path",
	}

	systemTable = regexp.MustCompile(`(?i)(^|\.)(information_schema\.|pg_catalog\.|duckdb_\w+$|pg_\w+$|sqlite_(master|schema)$)`)
)

// Check refuses a query that could do anything but read the loaded tables.
func (s Scope) Check(query sqltree.Node) error {
	for node, ctes := range query.Scoped() {
		if err := s.checkOne(node, ctes); err != nil {
			return err
		}
	}
	return nil
}

// Pin is Check, and also gives every table its full name, which no WITH clause around the query can hide.
func (s Scope) Pin(query sqltree.Node) error {
	s.EachTable(query, s.pin)
	return s.Check(query)
}

func (s Scope) pin(node sqltree.Node, table Table) {
	node.SetPath(s.All.named(table.Catalog).database, table.Schema, table.Name)
}

// EachTable visits each place where a query reads a loaded table.
func (s Scope) EachTable(query sqltree.Node, visit func(sqltree.Node, Table)) {
	for node, ctes := range query.Scoped() {
		if node.Is(sqltree.BaseTable) && !isCTE(node.Path(), ctes) {
			if table, err := s.Table(node.Path()); err == nil {
				visit(node, table)
			}
		}
	}
}

func (s Scope) checkOne(node sqltree.Node, ctes []string) error {
	if err := s.checkReach(node, ctes); err != nil {
		return err
	}
	switch {
	case node.IsQuery() && !node.Is(sqltree.SelectQuery, sqltree.SetOperation, sqltree.RecursiveQuery):
		return sqltree.ErrNotQuery
	case node.Is(sqltree.BaseTable):
		return s.checkTable(node.Path(), ctes)
	case node.Is(sqltree.TableFunction):
		return s.checkTableFunction(node.Call().FunctionName())
	case node.Is(sqltree.Show) && node.Described() == nil:
		return fault.Refuse("SHOW is not allowed: use assay tables, or DESCRIBE a table")
	case node.Is(sqltree.Parameter):
		return fault.Errorf(fault.Unsupported, "the query has a parameter (? or $name) with no value")
	case containsName(deniedFunctions, node.FunctionName()):
		return fault.Refuse("%s() is not allowed, as it reaches the engine's settings or state", node.FunctionName())
	}
	return nil
}

func (s Scope) checkTable(path, ctes []string) error {
	name := strings.Join(path, ".")
	switch {
	case isCTE(path, ctes),
		len(path) == 2 && strings.EqualFold(path[0], "recurring") && containsName(ctes, path[1]),
		IsSchemaView(path):
		return nil
	case systemTable.MatchString(name) && len(s.tables(path)) == 0:
		return fault.Errorf(fault.Unsupported, "%s is a system table, which assay does not let a query read", name)
	case len(path) == 1 && strings.ContainsAny(name, "./") && len(s.tables(path)) == 0:
		return fault.Refuse("%s is not a loaded table, and a query cannot read files or addresses: use assay load", name)
	}
	_, err := s.Table(path)
	return err
}

func (s Scope) checkTableFunction(name string) error {
	if s.Macros[strings.ToLower(name)] || containsName(tableFunctions, name) {
		return nil
	}
	allowed := strings.Join(tableFunctions, ", ")
	return fault.Refuse("%s() is not a saved function or one of the table functions that a query may use (%s)", name, allowed)
}

func isCTE(path, ctes []string) bool { return len(path) == 1 && containsName(ctes, path[0]) }

func containsName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return sqltree.SameName(other, name) })
}
