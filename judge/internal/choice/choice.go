// Package choice finds the places where a query is free to pick among rows, and adds a last sort key to each.
// Whatever that key is, the result is one that the original query could have given.
package choice

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/sqltree"
)

type node = sqltree.Node

// Key is the macro that the rewritten query calls, with a struct of the values that tell the rows apart.
const Key = "_assay_tie_key"

var (
	// pickers keep one row's value.
	pickers = strings.Fields(`first last any_value arbitrary mode arg_max arg_min argmax argmin max_by min_by
		arg_max_null arg_min_null arg_max_nulls_last arg_min_nulls_last`)
	// listers keep every value, in the order they come.
	listers = strings.Fields("list array_agg string_agg group_concat listagg")
	// placers are window functions that go by a row's place, whatever the frame.
	placers = strings.Fields("row_number ntile lag lead")
	// rankers give peers the same value.
	rankers = strings.Fields("rank dense_rank rank_dense percent_rank cume_dist")
)

// Found says what a query is free to pick, apart from its own top-level ORDER BY and LIMIT.
type Found struct {
	Limits     bool     // under a LIMIT
	Others     bool     // anywhere else
	Separators []string // with which it may join a list
}

type rewriter struct {
	Found
	root    node
	aliases int
}

// Rewrite edits the query in place.
func Rewrite(query node) Found {
	r := &rewriter{root: query}
	var queries []node
	query.Walk(func(n node) bool {
		if n.Text("type") == "SELECT_NODE" || n.Text("type") == "SET_OPERATION_NODE" {
			queries = append(queries, n)
		}
		return true
	})
	// Inner ones first, as an outer key may hold a copy of them.
	for i, q := range slices.Backward(queries) {
		r.aggregates(q)
		r.windows(q)
		r.rows(q, i == 0)
	}
	return r.Found
}

// InheritsOrder reports whether the rows of a query without ORDER BY come in the order of a sorted subquery.
func InheritsOrder(root, query node) bool {
	regroups := len(query.Nodes("group_expressions")) > 0 || query.Text("aggregate_handling") == "FORCE_AGGREGATES"
	return !regroups && readsSorted(root, query)
}

// readsSorted reports whether a query reads a sorted subquery. SQL does not promise to keep that order, but its author meant it.
func readsSorted(root, query node) bool {
	const deepest = 20 // a WITH clause can read a table of its own name
	for range deepest {
		query = sourceOf(root, query.Node("from_table"))
		if query.Modifier("ORDER_MODIFIER") != nil {
			return true
		}
		if query == nil || len(query.Nodes("group_expressions")) > 0 {
			break
		}
	}
	return false
}

// sourceOf returns the query behind a subquery or the name of a WITH clause, or nil.
func sourceOf(root, from node) (source node) {
	if len(from.Path()) != 1 {
		return from.Node("subquery").Node("node")
	}
	root.Walk(func(n node) bool {
		for _, clause := range n.Node("cte_map").Nodes("map") {
			if sqltree.SameName(clause.Text("key"), from.Path()[0]) {
				source = firstQuery(clause.Node("value"))
			}
		}
		return source == nil
	})
	return source
}

func firstQuery(n node) (query node) {
	n.Walk(func(part node) bool {
		if query == nil && isQuery(part) {
			query = part
		}
		return query == nil
	})
	return query
}

func isQuery(n node) bool { return strings.HasSuffix(n.Text("type"), "_NODE") }

// own returns the expressions of a class that belong to a query itself, not to its subqueries.
func own(query node, class string) (found []node) {
	for _, child := range query.Children() {
		child.Walk(func(n node) bool {
			if n.Text("class") == class {
				found = append(found, n)
			}
			return !isQuery(n)
		})
	}
	return found
}

func isOneOf(call node, names []string) bool {
	return slices.Contains(names, strings.ToLower(call.Text("function_name")))
}

func argumentsOf(call node) (arguments []node) {
	for _, argument := range call.Nodes("arguments") {
		arguments = append(arguments, argument.Node("expression"))
	}
	return arguments
}

// breakTies adds the key to the orders of a window, an aggregate or a query.
func breakTies(sorter node, values []node) {
	copies := []node{sqltree.Integer(0)} // a struct cannot be empty
	for _, value := range values {
		copied := value.Clone()
		delete(copied, "alias")
		copies = append(copies, copied)
	}
	orders, _ := sorter["orders"].([]any)
	key := sqltree.Call(Key, sqltree.Call("row", copies...))
	sorter["orders"] = append(orders, node{"type": "ASCENDING", "null_order": "NULLS LAST", "expression": key})
}

func (r *rewriter) aggregates(query node) {
	var picking []node
	var picked []node // one key for all, so that they take their values from the same row
	for _, call := range own(query, "FUNCTION") {
		arguments := argumentsOf(call)
		order := call.Node("order_bys")
		switch {
		case len(arguments) == 0, !isOneOf(call, pickers) && !isOneOf(call, listers):
		case len(order.Nodes("orders")) == 0 && readsSorted(r.root, query):
		case isOneOf(call, pickers):
			picking = append(picking, order)
			picked = append(picked, arguments[0])
		default:
			r.Others = true
			r.Separators = separatorsIn(r.root)
			breakTies(order, arguments[:1])
		}
	}
	for _, order := range picking {
		r.Others = true
		breakTies(order, picked)
	}
}

// separatorsIn takes the comma and the first short texts of a query for what it may join a list with.
func separatorsIn(query node) []string {
	const longest, most = 5, 6
	separators := []string{","}
	query.Walk(func(n node) bool {
		text := n.Text("text")
		if n.Text("kind") == "STRING" && text != "" && len(text) <= longest && !slices.Contains(separators, text) {
			separators = append(separators, text)
		}
		return true
	})
	return separators[:min(len(separators), most)]
}

func (r *rewriter) windows(query node) {
	var values []node
	for _, window := range own(query, "WINDOW") {
		unsorted := len(window.Nodes("orders")) == 0
		if !goesByPlace(window) || unsorted && InheritsOrder(r.root, query) {
			continue
		}
		if unsorted && window.Text("end") == "CURRENT_ROW_RANGE" {
			window["end"] = "UNBOUNDED_FOLLOWING" // which is what it meant while all rows were peers
		}
		if values == nil {
			values = r.valuesOf(query)
		}
		r.Others = true
		breakTies(window, values)
	}
}

// goesByPlace reports whether a window's value depends on the order of peers, and its frame stays as it is with another key.
func goesByPlace(window node) bool {
	start, end := window.Text("start"), window.Text("end")
	countsRows := strings.HasSuffix(start, "_ROWS") || strings.HasSuffix(end, "_ROWS")
	takesAll := start == "UNBOUNDED_PRECEDING" && (end == "UNBOUNDED_FOLLOWING" || len(window.Nodes("orders")) == 0)
	switch {
	case isOneOf(window, placers):
		return true
	case isOneOf(window, rankers):
		return false
	case isOneOf(window, []string{"first_value", "first"}) && start == "UNBOUNDED_PRECEDING" && end == "CURRENT_ROW_RANGE":
		return true
	}
	picks := isOneOf(window, pickers) || isOneOf(window, listers) || strings.HasSuffix(window.Text("function_name"), "_value")
	return countsRows || takesAll && picks
}

// rows breaks the ties of a query's ORDER BY, LIMIT and DISTINCT ON.
func (r *rewriter) rows(query node, top bool) {
	sorted := query.Modifier("ORDER_MODIFIER") != nil
	limited := query.Modifier("LIMIT_MODIFIER") != nil
	keepsOne := len(query.Modifier("DISTINCT_MODIFIER").Nodes("distinct_on_targets")) > 0
	if !sorted && (!limited && !keepsOne || InheritsOrder(r.root, query)) {
		return
	}
	r.Limits = r.Limits || limited && !top
	r.Others = r.Others || keepsOne || !limited && !top
	if query.Text("type") == "SET_OPERATION_NODE" {
		wrap(query)
	}
	if !sorted {
		modifiers, _ := query["modifiers"].([]any)
		at := slices.IndexFunc(query.Nodes("modifiers"), func(m node) bool { return m.Text("type") == "LIMIT_MODIFIER" })
		if at < 0 {
			at = len(modifiers)
		}
		query["modifiers"] = slices.Insert(modifiers, at, any(node{"type": "ORDER_MODIFIER"}))
	}
	order := query.Modifier("ORDER_MODIFIER")
	if !slices.ContainsFunc(order.Nodes("orders"), func(o node) bool { return o.Node("expression").Text("class") == "STAR" }) {
		breakTies(order, r.valuesOf(query))
	}
}

// wrap moves a set operation into a subquery, as its own ORDER BY takes no expressions.
func wrap(query node) {
	inner := query.Clone()
	delete(inner, "modifiers")
	outer := sqltree.Select(node{"type": "SUBQUERY", "subquery": node{"node": inner}}, node{"class": "STAR", "type": "STAR"})
	outer["modifiers"] = query["modifiers"]
	for _, order := range outer.Modifier("ORDER_MODIFIER").Nodes("orders") {
		if path := order.Node("expression").Texts("column_names"); len(path) > 1 {
			order["expression"] = sqltree.Column(path[len(path)-1])
		}
	}
	query.Become(outer)
}
