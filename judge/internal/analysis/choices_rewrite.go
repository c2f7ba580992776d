package analysis

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/sqltree"
)

// This file finds the places where a query is free to pick among rows, and adds a last sort key to each.
// Whatever that key is, the result is one that the original query could have given.

// tieKey is the macro that the rewritten query calls, with a struct of the values that tell the rows apart.
const tieKey = "_assay_tie_key"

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

type rewriter struct {
	limits     bool // it is free to pick under a LIMIT other than its top-level one
	others     bool // or anywhere else
	separators []string
	root       node
	aliases    int
}

// breakAllTies edits the query in place.
func breakAllTies(query node) *rewriter {
	r := &rewriter{root: query}
	queries := query.Find(sqltree.OfKind(sqltree.SelectQuery, sqltree.SetOperation))
	// Inner ones first, as an outer key may hold a copy of them.
	for i, q := range slices.Backward(queries) {
		r.aggregates(q)
		r.windows(q)
		r.rows(q, i == 0)
	}
	return r
}

// inheritsOrder reports whether the rows of a query without ORDER BY come in the order of a sorted subquery.
func inheritsOrder(root, query node) bool {
	regroups := query.HasGroupKeys() || query.GroupsByAll()
	return !regroups && readsSorted(root, query)
}

// readsSorted reports whether a query reads a sorted subquery. SQL does not promise to keep that order, but its author meant it.
func readsSorted(root, query node) bool {
	const deepest = 20 // a WITH clause can read a table of its own name
	for range deepest {
		query = sourceOf(root, query.From())
		if query.IsSorted() {
			return true
		}
		if query == nil || query.HasGroupKeys() {
			break
		}
	}
	return false
}

// sourceOf returns the query behind a subquery or the name of a WITH clause, or nil.
func sourceOf(root, from node) (source node) {
	if len(from.Path()) != 1 {
		return from.Query()
	}
	root.Walk(func(n node) bool {
		for _, clause := range n.CTEs() {
			if sqltree.SameName(clause.CTEName(), from.Path()[0]) {
				source = clause.CTEQuery()
			}
		}
		return source == nil
	})
	return source
}

func isOneOf(call node, names []string) bool {
	return slices.Contains(names, strings.ToLower(call.FunctionName()))
}

// breakTies adds the key to the orders of a window, an aggregate or a query.
func breakTies(sorter node, values []node) {
	copies := []any{sqltree.Integer(0)} // a struct cannot be empty
	for _, value := range values {
		copies = append(copies, value.Clone().SetAlias(""))
	}
	key := sqltree.Ascending(sqltree.Call(tieKey, sqltree.Call("row", copies...)), sqltree.NullsLast)
	sorter.SetSortKeys(sqltree.List(append(sorter.SortKeys(), key)))
}

func (r *rewriter) aggregates(query node) {
	var picking []node
	var picked []node // one key for all, so that they take their values from the same row
	for _, call := range query.FindOwn(sqltree.OfKind(sqltree.Function)) {
		arguments := call.Arguments()
		order := call.OrderClause()
		switch {
		case len(arguments) == 0, !isOneOf(call, pickers) && !isOneOf(call, listers):
		case len(order.SortKeys()) == 0 && readsSorted(r.root, query):
		case isOneOf(call, pickers):
			picking = append(picking, order)
			picked = append(picked, arguments[0])
		default:
			r.others = true
			r.separators = separatorsIn(r.root)
			breakTies(order, arguments[:1])
		}
	}
	for _, order := range picking {
		r.others = true
		breakTies(order, picked)
	}
}

// separatorsIn takes the comma and the first short texts of a query for what it may join a list with.
func separatorsIn(query node) []string {
	const longest, most = 5, 6
	separators := []string{","}
	for _, text := range query.Strings() {
		if text != "" && len(text) <= longest && !slices.Contains(separators, text) {
			separators = append(separators, text)
		}
	}
	return separators[:min(len(separators), most)]
}

func (r *rewriter) windows(query node) {
	var values []node
	for _, window := range query.FindOwn(sqltree.OfKind(sqltree.Window)) {
		unsorted := len(window.SortKeys()) == 0
		if !goesByPlace(window) || unsorted && inheritsOrder(r.root, query) {
			continue
		}
		if _, end := window.Frame(); unsorted && end == sqltree.LastPeer {
			window.SetFrameEnd(sqltree.LastRow) // which is what it meant while all rows were peers
		}
		if values == nil {
			values = r.valuesOf(query)
		}
		r.others = true
		breakTies(window, values)
	}
}

// goesByPlace reports whether a window's value depends on the order of peers, and its frame stays as it is with another key.
func goesByPlace(window node) bool {
	start, end := window.Frame()
	takesAll := start == sqltree.FirstRow && (end == sqltree.LastRow || len(window.SortKeys()) == 0)
	switch {
	case isOneOf(window, placers):
		return true
	case isOneOf(window, rankers):
		return false
	case isOneOf(window, []string{"first_value", "first"}) && start == sqltree.FirstRow && end == sqltree.LastPeer:
		return true
	}
	picks := isOneOf(window, pickers) || isOneOf(window, listers) || strings.HasSuffix(window.FunctionName(), "_value")
	return start.CountsRows() || end.CountsRows() || takesAll && picks
}

// rows breaks the ties of a query's ORDER BY, LIMIT and DISTINCT ON.
func (r *rewriter) rows(query node, top bool) {
	sorted, limited := query.IsSorted(), query.IsLimited()
	keepsOne := len(query.DistinctOn()) > 0
	if !sorted && (!limited && !keepsOne || inheritsOrder(r.root, query)) {
		return
	}
	r.limits = r.limits || limited && !top
	r.others = r.others || keepsOne || !limited && !top
	if query.Is(sqltree.SetOperation) {
		wrap(query)
	}
	if !sorted {
		query.AddModifier(sqltree.Order())
	}
	order := query.Modifier(sqltree.OrderClause)
	if !slices.ContainsFunc(order.SortKeys(), func(o node) bool { return o.SortedBy().Is(sqltree.Star) }) {
		breakTies(order, r.valuesOf(query))
	}
}

// wrap moves a set operation into a subquery, as its own ORDER BY takes no expressions.
func wrap(query node) {
	inner := query.Clone().SetModifiers(nil)
	query.Become(sqltree.SelectAll(sqltree.Derived(inner, "")).SetModifiers(query.Modifiers()))
	for _, order := range query.OrderBy() {
		if len(order.SortedBy().ColumnPath()) > 1 {
			order.SetSortedBy(sqltree.Column(order.SortedBy().ColumnName()))
		}
	}
}
