package view

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltree"
)

// check refuses a SELECT from a metric view that would reach past its dimensions and measures.
// The view's rows also hold columns of its source, which its reader may have no right to.
func (u Use) check(query sqltree.Node) (err error) {
	if len(u.Table.ColumnAliases()) > 0 {
		return u.unsupported("with its columns renamed")
	}
	for node := range query.All() {
		err = cmp.Or(err, u.checkReach(node))
	}
	aliases := lists.Map(query.SelectList(), sqltree.Node.Alias)
	query.WalkOwn(func(node sqltree.Node) bool {
		name := cmp.Or(measureNamed(node), node.ColumnName())
		left := slices.IndexFunc(u.View.LeftOut, func(left LeftOut) bool { return strings.EqualFold(left.Name, name) })
		switch {
		case err != nil:
		case node.Is(sqltree.Star) && !isOrderByAll(query, node):
			err = u.unsupported("with *: name its dimensions, and its measures in MEASURE()")
		case left >= 0:
			err = fault.Errorf(fault.Unsupported, "%s of metric view %s does not work here: %w",
				name, u.View.Name, u.View.LeftOut[left].Err)
		case !isMeasureCall(node) && contains(u.View.Measures, name) && !contains(aliases, name):
			err = fault.Errorf(fault.Query, "%s is a measure of %s: write it inside MEASURE()", name, u.View.Name)
		}
		return !isMeasureCall(node)
	})
	return err
}

// checkReach looks at any part of the SELECT, its subqueries too, for a way to a whole row or a hidden column.
func (u Use) checkReach(node sqltree.Node) error {
	path := node.ColumnPath()
	if call := node.Path(); node.Is(sqltree.Function) && len(call) > 1 {
		path = call[:len(call)-1] // DuckDB reads sales.to_json() as to_json(sales)
	}
	if len(path) == 0 {
		isOwnStar := node.Is(sqltree.Star) && strings.EqualFold(node.StarTable(), u.alias())
		if isOwnStar || node.Is(sqltree.Position) {
			return u.unsupported(wholeRow)
		}
		return nil
	}
	last := path[len(path)-1]
	switch {
	case slices.ContainsFunc(path, func(name string) bool { return contains(u.View.metric.hidden, name) }):
		return fault.Errorf(fault.Query, "metric view %s has no column %s", u.View.Name, strings.Join(path, "."))
	case strings.EqualFold(last, u.alias()) && (len(path) == 1 && !contains(u.View.metric.dimensions, last) ||
		len(path) > 1 && !contains(result.Names(u.View.Columns), last)):
		return u.unsupported(wholeRow)
	}
	return nil
}

const wholeRow = "with a whole row or a column by its position"

// Showing returns a metric view for a reader who may not look into it: with only some of its fields,
// or for nil with all, and without the reasons why some do not work.
func (c *Compiled) Showing(fields []string) *Compiled {
	if c.metric == nil {
		return c
	}
	isShown := func(name string) bool { return fields == nil || contains(fields, name) }
	gone := lists.Filter(c.metric.dimensions, func(name string) bool { return !isShown(name) })
	shown := *c
	shown.Columns = lists.Filter(c.Columns, func(c result.Column) bool { return isShown(c.Name) })
	shown.Measures = lists.Filter(c.Measures, isShown)
	shown.metric = &metric{
		dimensions: lists.Filter(c.metric.dimensions, isShown),
		hidden:     slices.Concat(c.metric.hidden, gone),
		measures:   maps.Clone(c.metric.measures),
	}
	maps.DeleteFunc(shown.metric.measures, func(name string, _ sqltree.Node) bool { return !contains(shown.Measures, name) })
	leftOut := lists.Filter(c.LeftOut, func(left LeftOut) bool { return isShown(left.Name) })
	shown.LeftOut = lists.Map(leftOut, func(left LeftOut) LeftOut { return LeftOut{left.Name, ErrAskAnAdmin} })
	return &shown
}

// isOrderByAll reports whether a star is how the parser writes ORDER BY ALL, which sorts by the select list alone.
func isOrderByAll(query, star sqltree.Node) bool {
	orders := query.OrderBy()
	isPlain := star.IsColumns() && !star.HasPattern() && len(star.Excluded()) == 0 && !star.Replaces()
	return len(orders) == 1 && orders[0].SortedBy().Same(star) && isPlain
}
