package sandbox

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/refusal"
	"github.com/assay-eval/assay/engine/sqltree"
)

var (
	// DuckDB also parses INSERT, COPY and the like as query nodes inside WITH.
	readingNodes = []string{"SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE"}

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
func (s Scope) Check(query sqltree.Node) error { return walk(query, nil, s.checkOne) }

// Pin is Check, and also gives every table its full name, which no WITH clause around the query can hide.
func (s Scope) Pin(query sqltree.Node) error {
	s.EachTable(query, s.pin)
	return s.Check(query)
}

func (s Scope) pin(node sqltree.Node, table Table) {
	node["catalog_name"] = s.All.named(table.Catalog).database
	node["schema_name"] = table.Schema
	node["qualified_name"] = sqltree.Node{"path": []any{node["catalog_name"], table.Schema, table.Name}}
}

// EachTable visits each place where a query reads a loaded table.
func (s Scope) EachTable(query sqltree.Node, visit func(sqltree.Node, Table)) {
	_ = walk(query, nil, func(node sqltree.Node, ctes []string) error {
		path := node.Path()
		if node.Text("type") == "BASE_TABLE" && !isCTE(path, ctes) {
			if table, err := s.Table(path); err == nil {
				visit(node, table)
			}
		}
		return nil
	})
}

// walk tracks the WITH clauses in scope, because outside its clause's scope a name means a table again.
func walk(node sqltree.Node, ctes []string, visit func(node sqltree.Node, ctes []string) error) error {
	if err := visit(node, ctes); err != nil {
		return err
	}
	for _, cte := range node.Node("cte_map").Nodes("map") {
		if err := walk(cte.Node("value"), ctes, visit); err != nil {
			return err
		}
		ctes = append(slices.Clip(ctes), cte.Text("key"))
	}
	for _, key := range slices.Sorted(maps.Keys(node)) {
		if key == "cte_map" {
			continue
		}
		inScope := ctes
		if key == "right" && node.Text("type") == "RECURSIVE_CTE_NODE" {
			inScope = append(slices.Clip(ctes), node.Text("cte_name"))
		}
		for _, child := range sqltree.Within(node[key]) {
			if err := walk(child, inScope, visit); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s Scope) checkOne(node sqltree.Node, ctes []string) error {
	if err := s.checkReach(node, ctes); err != nil {
		return err
	}
	kind := node.Text("type")
	switch {
	case strings.HasSuffix(kind, "_NODE") && !slices.Contains(readingNodes, kind):
		return sqltree.ErrNotQuery
	case kind == "BASE_TABLE":
		return s.checkTable(node.Path(), ctes)
	case kind == "TABLE_FUNCTION":
		return s.checkTableFunction(node.Node("function").Text("function_name"))
	case kind == "SHOW_REF" && node.Node("query") == nil:
		return refusal.Errorf("SHOW is not allowed: use assay tables, or DESCRIBE a table")
	case node.Text("class") == "PARAMETER":
		return fault.Errorf(fault.Unsupported, "the query has a parameter (? or $name) with no value")
	case containsName(deniedFunctions, node.Text("function_name")):
		return refusal.Errorf("%s() is not allowed, as it reaches the engine's settings or state", node.Text("function_name"))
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
	case systemTable.MatchString(name) && s.tables(path) == nil:
		return fault.Errorf(fault.Unsupported, "%s is a system table, which assay does not let a query read", name)
	case len(path) == 1 && strings.ContainsAny(name, "./") && s.tables(path) == nil:
		return refusal.Errorf("%s is not a loaded table, and a query cannot read files or addresses: use assay load", name)
	}
	_, err := s.Table(path)
	return err
}

func (s Scope) checkTableFunction(name string) error {
	if s.Macros[strings.ToLower(name)] || containsName(tableFunctions, name) {
		return nil
	}
	allowed := strings.Join(tableFunctions, ", ")
	return refusal.Errorf("%s() is not a saved function or one of the table functions that a query may use (%s)", name, allowed)
}

func isCTE(path, ctes []string) bool { return len(path) == 1 && containsName(ctes, path[0]) }

func containsName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return sqltree.SameName(other, name) })
}
