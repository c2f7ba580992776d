package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltree"
)

// Use is a place where a query reads a view.
type Use struct {
	Table sqltree.Node
	View  *Compiled
}

// Expand puts each view in the place of its name, and each measure in the place of its MEASURE().
func Expand(query sqltree.Node, uses []Use) error {
	selects := selectsOf(query)
	// The measures go in first, while the tree holds only what the query's author wrote.
	for _, use := range uses {
		if use.View.metric == nil {
			continue
		}
		at := slices.IndexFunc(selects, func(node sqltree.Node) bool { return node.Node("from_table").Is(use.Table) })
		if at < 0 {
			return use.unsupported("joined to another table or pivoted")
		}
		if err := use.check(selects[at]); err != nil {
			return err
		}
	}
	for _, node := range selects {
		from := node.Node("from_table")
		at := slices.IndexFunc(uses, func(use Use) bool { return use.View.metric != nil && from.Is(use.Table) })
		for _, call := range measuresOf(node) {
			if at < 0 {
				return fault.Errorf(fault.Unsupported, "assay can run MEASURE() only in a SELECT whose FROM is one metric view")
			}
			if err := uses[at].fillIn(call); err != nil {
				return err
			}
		}
	}
	for _, use := range uses {
		use.inline()
	}
	return nil
}

func (u Use) alias() string { return cmp.Or(u.Table.Text("alias"), u.View.Name) }

func (u Use) unsupported(how string) error {
	return fault.Errorf(fault.Unsupported, "assay cannot run metric view %s %s", u.View.Name, how)
}

func (u Use) inline() {
	columns := u.Table.Texts("column_name_alias")
	if own := names(u.View.Columns); u.View.metric == nil && len(columns) < len(own) {
		columns = append(columns, own[len(columns):]...)
	}
	subquery := sqltree.Node{
		"type": "SUBQUERY", "alias": u.alias(), "subquery": sqltree.Node{"node": u.View.rows.Clone()},
		"column_name_alias": sqltree.List(columns),
	}
	for _, key := range []string{"sample", sqltree.Enclosed} {
		if kept := u.Table.Node(key); kept != nil {
			subquery[key] = kept
		}
	}
	u.Table.Become(subquery)
}

func selectsOf(query sqltree.Node) (selects []sqltree.Node) {
	query.Walk(func(node sqltree.Node) bool {
		if strings.HasSuffix(node.Text("type"), "_NODE") {
			selects = append(selects, node)
		}
		return true
	})
	return selects
}

// walkOwn visits the parts of a query that are not in a query within it.
func walkOwn(query sqltree.Node, visit func(sqltree.Node) bool) {
	for _, part := range query.Children() {
		part.Walk(func(node sqltree.Node) bool { return !strings.HasSuffix(node.Text("type"), "_NODE") && visit(node) })
	}
}

func isMeasureCall(node sqltree.Node) bool {
	return strings.EqualFold(node.Text("function_name"), "measure")
}

func measuresOf(query sqltree.Node) (calls []sqltree.Node) {
	for _, item := range query.Nodes("select_list") {
		if name := measureNamed(item); name != "" && item.Text("alias") == "" {
			item["alias"] = "measure(" + name + ")"
		}
	}
	walkOwn(query, func(node sqltree.Node) bool {
		if isMeasureCall(node) {
			calls = append(calls, node)
		}
		return true
	})
	return calls
}

// measureNamed returns x for MEASURE(x), else "".
func measureNamed(call sqltree.Node) string {
	arguments := call.Nodes("arguments")
	if !isMeasureCall(call) || len(arguments) != 1 {
		return ""
	}
	return lastName(arguments[0].Node("expression"))
}

func lastName(column sqltree.Node) string {
	if path := column.Texts("column_names"); len(path) > 0 {
		return path[len(path)-1]
	}
	return ""
}

func (u Use) fillIn(call sqltree.Node) error {
	if call.Text("class") == "WINDOW" || call["distinct"] == true || call.Node("filter") != nil {
		return u.unsupported("with DISTINCT, FILTER or OVER on MEASURE()")
	}
	aggregate := u.View.metric.measures[strings.ToLower(measureNamed(call))].Clone()
	if len(aggregate) == 0 {
		return fault.Errorf(fault.Query, "MEASURE() takes the name of one measure of %s: %s",
			u.View.Name, strings.Join(u.View.Measures, ", "))
	}
	aggregate.Walk(func(node sqltree.Node) bool {
		if path := node.Texts("column_names"); len(path) > 0 && path[0] == ownRows {
			path[0] = u.alias()
			node["column_names"] = sqltree.List(path)
		}
		return true
	})
	aggregate["alias"] = call.Text("alias")
	call.Become(aggregate)
	return nil
}
