package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltree"
)

// Use is a place where a query reads a view.
type Use struct {
	Table sqltree.Node
	View  *Compiled
}

// Expand puts each view in the place of its name, and each measure in the place of its MEASURE().
func Expand(query sqltree.Node, uses []Use) error {
	selects := query.Find(sqltree.Node.IsQuery)
	// The measures go in first, while the tree holds only what the query's author wrote.
	for _, use := range uses {
		if use.View.metric == nil {
			continue
		}
		at := slices.IndexFunc(selects, func(node sqltree.Node) bool { return node.From().Same(use.Table) })
		if at < 0 {
			return use.unsupported("joined to another table or pivoted")
		}
		if err := use.check(selects[at]); err != nil {
			return err
		}
	}
	for _, node := range selects {
		at := slices.IndexFunc(uses, func(use Use) bool { return use.View.metric != nil && node.From().Same(use.Table) })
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

func (u Use) alias() string { return cmp.Or(u.Table.Alias(), u.View.Name) }

func (u Use) unsupported(how string) error {
	return fault.Errorf(fault.Unsupported, "assay cannot run metric view %s %s", u.View.Name, how)
}

func (u Use) inline() {
	columns := u.Table.ColumnAliases()
	if own := result.Names(u.View.Columns); u.View.metric == nil && len(columns) < len(own) {
		columns = append(columns, own[len(columns):]...)
	}
	u.Table.Inline(u.View.rows.Clone(), u.alias(), columns)
}

func isMeasureCall(node sqltree.Node) bool {
	return strings.EqualFold(node.FunctionName(), "measure")
}

func measuresOf(query sqltree.Node) []sqltree.Node {
	for _, item := range query.SelectList() {
		if name := measureNamed(item); name != "" && item.Alias() == "" {
			item.SetAlias("measure(" + name + ")")
		}
	}
	return query.FindOwn(isMeasureCall)
}

// measureNamed returns x for MEASURE(x), else "".
func measureNamed(call sqltree.Node) string {
	arguments := call.Arguments()
	if !isMeasureCall(call) || len(arguments) != 1 {
		return ""
	}
	return arguments[0].ColumnName()
}

func (u Use) fillIn(call sqltree.Node) error {
	if call.Is(sqltree.Window) || call.IsDistinct() || call.Filter() != nil {
		return u.unsupported("with DISTINCT, FILTER or OVER on MEASURE()")
	}
	aggregate := u.View.metric.measures[strings.ToLower(measureNamed(call))].Clone()
	if len(aggregate) == 0 {
		return fault.Errorf(fault.Query, "MEASURE() takes the name of one measure of %s: %s",
			u.View.Name, strings.Join(u.View.Measures, ", "))
	}
	for node := range aggregate.All() {
		if path := node.ColumnPath(); len(path) > 0 && path[0] == ownRows {
			path[0] = u.alias()
			node.SetColumnPath(path)
		}
	}
	call.Become(aggregate.SetAlias(call.Alias()))
	return nil
}
