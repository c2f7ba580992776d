package dialect

import (
	"slices"
)

func (t *translator) setOperation(n node, s *scope) (node, []*column) {
	var queries []node
	var results [][]*column
	for _, part := range n.Nodes("children") {
		query, columns := t.query(part, s)
		queries = append(queries, query)
		results = append(results, columns)
	}
	columns := results[0]
	if !slices.ContainsFunc(results, func(other []*column) bool { return len(other) != len(columns) }) {
		columns = t.alignColumns(n.Text("setop_type"), queries, results)
	}
	output := &scope{parent: s, sources: []*source{newSource("", columns, nil)}}
	return with(n, node{"children": anys(queries), "modifiers": t.modifiers(n, output, func(key node) any {
		if i := matchingColumn(key, results); i >= 0 {
			return t.integer(i + 1)
		}
		return t.expr(key, output)
	})}), columns
}

// alignColumns converts the parts of a set operation, in place, so that their columns agree in type.
func (t *translator) alignColumns(operation string, queries []node, results [][]*column) []*column {
	samples := make([][]*expr, len(results[0]))
	for i := range samples {
		samples[i] = t.oneOfEachKind(mapped(results, func(part []*column) *expr { return part[i].value }))
	}
	for part := range queries {
		queries[part], results[part] = t.project(queries[part], results[part], func(i int, e *expr) *expr {
			if operation == "UNION" || !t.setsMatchByAffinity {
				return t.unifyWith(e, samples[i])
			}
			return t.applyIfAny("_matched", e, results[0][i].value)
		})
	}
	var columns []*column
	for i, first := range results[0] {
		values := mapped(results, func(part []*column) *expr { return part[i].value })
		value := t.commonTyped(values[0], values)
		if slices.ContainsFunc(values, func(e *expr) bool { return e.tag == "mixed" }) {
			value = value.tagged("mixed")
		}
		columns = append(columns, &column{name: first.name, value: value})
	}
	return columns
}

// matchingColumn returns the position of the column that a sort key of a set operation names.
func matchingColumn(key node, results [][]*column) int {
	names := key.Texts("column_names")
	for _, columns := range results {
		sameItem := slices.IndexFunc(columns, func(c *column) bool { return sameNode(c.origin, key) })
		if sameItem >= 0 && len(names) != 1 {
			return sameItem
		}
		if len(names) > 0 {
			if i := columnNamed(columns, names[len(names)-1]); i >= 0 {
				return i
			}
		}
	}
	return -1
}
