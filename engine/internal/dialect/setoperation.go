package dialect

import (
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltree"
)

func (t *translator) setOperation(n node, s *scope) (node, []*column) {
	var queries []node
	var results [][]*column
	for _, part := range n.Operands() {
		query, columns := t.query(part, s)
		queries = append(queries, query)
		results = append(results, columns)
	}
	columns := results[0]
	if lists.All(results, func(other []*column) bool { return len(other) == len(columns) }) {
		columns = t.alignColumns(n.IsUnion(), queries, results)
	}
	output := &scope{parent: s, sources: []*source{newSource("", columns, nil)}}
	modifiers := t.modifiers(n, output, func(key node) any {
		if i := matchingColumn(key, results); i >= 0 {
			return t.integer(i + 1)
		}
		return t.expr(key, output)
	})
	return n.Copy().SetOperands(sqltree.List(queries)).SetModifiers(modifiers), columns
}

// alignColumns converts the parts of a set operation, in place, so that their columns agree in type.
func (t *translator) alignColumns(isUnion bool, queries []node, results [][]*column) []*column {
	valuesAt := func(i int) []*expr { return lists.Map(results, func(part []*column) *expr { return part[i].value }) }
	samples := lists.Times(len(results[0]), func(i int) []*expr { return t.oneOfEachKind(valuesAt(i)) })
	for part := range queries {
		queries[part], results[part] = project(queries[part], results[part], func(i int, e *expr) *expr {
			if isUnion || !t.setsMatchByAffinity {
				return t.unifyWith(e, samples[i])
			}
			return t.applyIfAny("_matched", e, results[0][i].value)
		})
	}
	var columns []*column
	for i, first := range results[0] {
		values := valuesAt(i)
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
	shape := key.Shape()
	for _, columns := range results {
		sameItem := slices.IndexFunc(columns, func(c *column) bool { return c.origin != nil && c.origin.Shape() == shape })
		if sameItem >= 0 && key.BareName() == "" {
			return sameItem
		}
		if i := columnNamed(columns, key.ColumnName()); i >= 0 && key.Is(sqltree.ColumnRef) {
			return i
		}
	}
	return -1
}
