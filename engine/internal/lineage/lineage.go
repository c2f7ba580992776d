// Package lineage says from which stored columns the values of a query come. It reads DuckDB's plan before
// that is optimised, in which every name is bound, and an expression refers to its operator's input by position.
package lineage

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
)

// Origin is a stored column, under DuckDB's name for its table. The zero Origin stands for a value
// that comes from no column, such as a constant or count(*).
type Origin struct{ Table, Column string }

// Origins are those of one column of a result. A column that only picks its rows, in a filter or a join, is none of them.
type Origins map[Origin]bool

// Meet reports whether two sets share an origin.
func (o Origins) Meet(other Origins) bool {
	for origin := range o {
		if other[origin] {
			return true
		}
	}
	return false
}

func union(all ...Origins) Origins {
	joined := Origins{}
	for _, origins := range all {
		maps.Copy(joined, origins)
	}
	return joined
}

// PlanSQL returns the statement that gives a query's plan, for Trace.
func PlanSQL(query string) string {
	return fmt.Sprintf("SELECT json_serialize_plan(%s, optimize := false, skip_null := true)::VARCHAR", sqltext.QuoteValue(query))
}

// Trace returns the origins of each column of a plan's result, and all the stored columns that it reads for any purpose.
// It returns nothing if it cannot follow every part of the plan, as any value may then come from anywhere.
func Trace(plan string) (columns []Origins, read Origins) {
	var reply struct{ Plans []operator }
	if json.Unmarshal([]byte(plan), &reply) != nil || len(reply.Plans) != 1 {
		return nil, nil
	}
	t := &tracer{clauses: map[int][]Origins{}, read: Origins{{}: true}}
	columns = t.output(reply.Plans[0])
	if t.lost {
		return nil, nil
	}
	return columns, t.read
}

// operator has the fields of every kind of operator that say what it puts out.
type operator struct {
	Type        string
	Children    []operator
	Expressions []any
	Groups      []any
	Conditions  []any
	Groupings   []any  `json:"grouping_functions"`
	JoinType    string `json:"join_type"`
	Index       int    `json:"table_index"`
	Clause      int    `json:"cte_index"`

	Kept      []int `json:"projection_map"`
	KeptLeft  []int `json:"left_projection_map"`
	KeptRight []int `json:"right_projection_map"`

	Names   []string
	Scanned []struct{ Index uint64 } `json:"column_indexes"`
	Passed  []int                    `json:"projected_input"`
	Source  json.RawMessage          `json:"function_data"`

	ValueTypes []any `json:"expr_types"`
	ChunkTypes []any `json:"chunk_types"`
	EmptyTypes []any `json:"return_types"`
}

type tracer struct {
	clauses map[int][]Origins // the output of each WITH clause
	read    Origins
	lost    bool // the plan has a part that it does not know
}

func (t *tracer) output(o operator) []Origins {
	kind := strings.TrimPrefix(o.Type, "LOGICAL_")
	if kind == "MATERIALIZED_CTE" || kind == "RECURSIVE_CTE" {
		return t.withClause(o)
	}
	inputs := make([][]Origins, max(len(o.Children), 2))
	for i, child := range o.Children {
		inputs[i] = t.output(child)
	}
	input := inputs[0]
	switch kind {
	case "GET":
		return t.scan(o, input)
	case "CTE_REF":
		return t.clauses[o.Clause]
	case "PROJECTION":
		return t.each(o.Expressions, input)
	case "AGGREGATE_AND_GROUP_BY":
		return slices.Concat(t.each(o.Groups, input), t.each(o.Expressions, input), t.each(o.Groupings, input))
	case "WINDOW", "UNNEST":
		return slices.Concat(input, t.each(o.Expressions, input))
	case "FILTER", "ORDER_BY", "LIMIT", "DISTINCT", "SAMPLE":
		return t.keep(input, o.Kept)
	case "UNION", "EXCEPT", "INTERSECT":
		return t.merge(inputs...)
	case "CROSS_PRODUCT", "POSITIONAL_JOIN", "COMPARISON_JOIN", "ANY_JOIN", "ASOF_JOIN":
		return t.join(o, input, inputs[1])
	case "EXPRESSION_GET":
		return slices.Repeat([]Origins{t.of(o.Expressions, input)}, len(o.ValueTypes))
	case "DUMMY_SCAN", "CHUNK_GET", "EMPTY_RESULT":
		return slices.Repeat([]Origins{{{}: true}}, max(len(o.ChunkTypes)+len(o.EmptyTypes), 1))
	}
	t.lost = true
	return nil
}

func (t *tracer) withClause(o operator) []Origins {
	t.clauses[o.Index] = t.output(o.Children[0])
	if o.Type == "LOGICAL_MATERIALIZED_CTE" {
		return t.output(o.Children[1])
	}
	// With each round of a recursion, a value can move on to another column.
	for !t.lost {
		before := t.clauses[o.Index]
		t.clauses[o.Index] = t.merge(before, t.output(o.Children[1]))
		if slices.EqualFunc(before, t.clauses[o.Index], maps.Equal) {
			break
		}
	}
	return t.clauses[o.Index]
}

// scan reads a table, or calls a table function, whose rows come from all of its input.
func (t *tracer) scan(o operator, input []Origins) (output []Origins) {
	var stored struct{ Catalog, Schema, Table string }
	_ = json.Unmarshal(o.Source, &stored) // only a table has these
	for _, column := range o.Scanned {
		origins := union(input...)
		if stored.Table != "" && column.Index < uint64(len(o.Names)) {
			origins[Origin{sqltext.QuoteName(stored.Catalog, stored.Schema, stored.Table), o.Names[column.Index]}] = true
		}
		maps.Copy(t.read, origins)
		output = append(output, origins)
	}
	if len(o.Passed) > 0 {
		output = append(output, t.keep(input, o.Passed)...)
	}
	return output
}

func (t *tracer) join(o operator, left, right []Origins) []Origins {
	kept := t.keep(left, o.KeptLeft)
	switch o.JoinType {
	case "SEMI", "ANTI":
		return kept
	case "MARK": // the value of IN or EXISTS
		mark := union(right...)
		for _, condition := range o.Conditions {
			sides, _ := condition.(map[string]any)
			maps.Copy(mark, t.of(sides["left"], left))
		}
		return append(slices.Clip(kept), mark)
	case "", "INNER", "LEFT", "RIGHT", "FULL", "SINGLE":
		return slices.Concat(kept, t.keep(right, o.KeptRight))
	}
	t.lost = true
	return nil
}

// keep returns the columns at some positions, or with none all.
func (t *tracer) keep(input []Origins, positions []int) []Origins {
	if len(positions) == 0 {
		return input
	}
	return lists.Map(positions, func(position int) Origins { return t.at(input, position) })
}

func (t *tracer) at(input []Origins, position int) Origins {
	if position >= len(input) {
		t.lost = true
		return nil
	}
	return input[position]
}

// merge puts results of one width on top of each other.
func (t *tracer) merge(results ...[]Origins) []Origins {
	return lists.Times(len(results[0]), func(i int) Origins {
		return union(lists.Map(results, func(result []Origins) Origins { return t.at(result, i) })...)
	})
}

func (t *tracer) each(expressions []any, input []Origins) []Origins {
	output := make([]Origins, len(expressions))
	for i, expression := range expressions {
		output[i] = t.of(expression, input)
		if len(output[i]) == 0 {
			output[i] = Origins{{}: true}
		}
	}
	return output
}

// of returns the origins of all the columns that an expression refers to.
func (t *tracer) of(expression any, input []Origins) Origins {
	origins := Origins{}
	switch e := expression.(type) {
	case []any:
		for _, part := range e {
			maps.Copy(origins, t.of(part, input))
		}
	case map[string]any:
		switch position, _ := e["index"].(float64); e["type"] {
		case "BOUND_REF":
			return union(t.at(input, int(position)))
		case "BOUND_COLUMN_REF": // below a table function, DuckDB gives no position
			return union(input...)
		}
		for key, part := range e {
			// The positions in a lambda's body are its own. The columns that it uses are among the call's arguments.
			if key != "lambda_expr" {
				maps.Copy(origins, t.of(part, input))
			}
		}
	}
	return origins
}
