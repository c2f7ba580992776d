package sandbox

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// DuckDB's information_schema lists assay's own tables and all that a reader may not see, and knows no saved view.
// So its rows are made from the tables that the reader has, and DuckDB's view only adds their details.

// schemaView says which columns of such a view identify a row, and which others assay fills in.
type schemaView struct {
	keys, others []string
	rows         func(Table) [][]string // each has the keys but the first, and then the others
}

var schemaViews = map[string]schemaView{
	"schemata": {
		keys: []string{"catalog_name", "schema_name"},
		rows: func(t Table) [][]string { return [][]string{{t.Schema}} },
	},
	"tables": {
		keys: []string{"table_catalog", "table_schema", "table_name"}, others: []string{"table_type"},
		rows: func(t Table) [][]string {
			if t.Kind != "" {
				return [][]string{{t.Schema, t.Name, "VIEW"}}
			}
			return [][]string{{t.Schema, t.Name, "BASE TABLE"}}
		},
	},
	"columns": {
		keys:   []string{"table_catalog", "table_schema", "table_name", "column_name"},
		others: []string{"ordinal_position", "data_type"},
		rows: func(t Table) (rows [][]string) {
			for i, c := range t.Columns {
				rows = append(rows, []string{t.Schema, t.Name, c.Name, strconv.Itoa(i + 1), c.Type})
			}
			return rows
		},
	},
}

// IsSchemaView reports whether a name is that of a view of information_schema which a query may read.
func IsSchemaView(path []string) bool {
	return len(path) == 2 && sqltree.SameName(path[0], "information_schema") && schemaViews[strings.ToLower(path[1])].rows != nil
}

// ReadsSchemaView reports whether a node is a place where a query reads information_schema.
func ReadsSchemaView(node sqltree.Node) bool {
	return node.Is(sqltree.BaseTable) && IsSchemaView(node.Path())
}

// SchemaViewSQL returns a query that stands for the named view of information_schema, as if there were only some tables.
func (s Scope) SchemaViewSQL(name string, tables []Table) string {
	view := schemaViews[strings.ToLower(name)]
	known := [][]string{}
	for _, table := range tables {
		for _, row := range view.rows(table) {
			// The last cell is DuckDB's name for the catalog.
			known = append(known, slices.Concat([]string{table.Catalog}, row, []string{s.All.named(table.Catalog).database}))
		}
	}
	encoded, _ := json.Marshal(known) // only texts
	var filled []string
	for i, column := range slices.Concat(view.keys, view.others) {
		filled = append(filled, fmt.Sprintf("cast_to_type(cells[%d], stored.%s) AS %[2]s", i+1, column))
	}
	matches := []string{"stored." + view.keys[0] + " = cells[-1]"}
	for i, column := range view.keys[1:] {
		matches = append(matches, fmt.Sprintf("stored.%s = cells[%d]", column, i+2))
	}
	// The LIMIT keeps the reader's conditions away from the rows that are left out.
	const query = `SELECT DISTINCT stored.* REPLACE (%s) FROM unnest(from_json(%s, '[["VARCHAR"]]')) AS known(cells)
		LEFT JOIN information_schema.%s AS stored ON %s ORDER BY %s LIMIT %d`
	order := strings.Replace(strings.Join(view.keys, ", "), "column_name", "ordinal_position", 1)
	return fmt.Sprintf(query,
		strings.Join(filled, ", "), sqltext.QuoteValue(string(encoded)), name, strings.Join(matches, " AND "), order, len(known))
}
