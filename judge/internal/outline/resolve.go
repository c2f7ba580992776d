package outline

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
)

// mostOutputs stops a chain of SELECT *, * from doubling without end.
const mostOutputs = 2000

// resolver leads each name to what it means.
type resolver struct {
	schema Schema
	ctes   []*CTE // those in scope, the nearest last
}

func (r resolver) query(q *Query, outer *Block) {
	for _, cte := range q.With {
		r.query(cte.Query, outer)
		r.ctes = append(slices.Clip(r.ctes), cte)
	}
	for _, block := range q.Arms {
		block.Outer = outer
		r.block(block)
	}
}

func (r resolver) block(b *Block) {
	seen := map[string]int{}
	for _, source := range b.Sources {
		r.source(source)
		if seen[source.Table]++; source.Table != "" && seen[source.Table] > 1 {
			source.Label = fmt.Sprint(source.Table, "_", seen[source.Table])
		}
	}
	for _, item := range b.Select.Items {
		r.expr(item.Expr, false)
		b.Outputs = append(b.Outputs, outputsOf(item)...)
	}
	b.Outputs = b.Outputs[:min(len(b.Outputs), mostOutputs)]
	for _, item := range b.Conditions() {
		r.expr(item.Expr, false)
	}
	for _, item := range slices.Concat(b.Group.Items, b.Order.Items) {
		position, err := strconv.Atoi(item.Expr.Text())
		if err == nil && position >= 1 && position <= len(b.Outputs) {
			item.Expr.Defined = b.Outputs[position-1].Expr
		}
		r.expr(item.Expr, item.List == &b.Order && item.Expr.Kind == Column)
	}
}

func (r resolver) source(s *Source) {
	if s.Query != nil {
		r.query(s.Query, s.Block.Outer)
	}
	for _, cte := range slices.Backward(r.ctes) {
		if s.Query == nil && len(s.Path) == 1 && strings.EqualFold(cte.Name, s.Path[0]) {
			s.Query, s.renames = cte.Query, append(s.renames, cte.Columns[min(len(s.renames), len(cte.Columns)):]...)
		}
	}
	switch {
	case s.Query != nil:
		s.Columns = slices.Clone(s.Query.Arms[0].Outputs)
	case s.Path != nil:
		s.Table = strings.ToLower(s.Path[len(s.Path)-1])
		s.Label = s.Table
		for _, name := range r.schema(s.Path) {
			stored := &Expr{Kind: Column, Path: []string{name}, Block: s.Block, Source: s, Stored: name}
			s.Columns = append(s.Columns, Output{name, stored})
		}
	}
	for i, name := range s.renames[:min(len(s.renames), len(s.Columns))] {
		s.Columns[i].Name = name
	}
}

func outputsOf(item *Item) (outputs []Output) {
	e := item.Expr
	switch {
	case e.Kind == Column:
		return []Output{{cmp.Or(item.Alias, e.Name()), e}}
	case e.Kind != Star:
		return []Output{{item.Alias, e}}
	}
	for _, source := range e.Block.Sources {
		if e.Path == nil || source.IsCalled(e.Name()) {
			outputs = append(outputs, source.Columns...)
		}
	}
	return slices.DeleteFunc(outputs, func(o Output) bool { return hasName(e.except, o.Name) })
}

func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

// IsCalled reports whether a qualifier means this source.
func (s *Source) IsCalled(name string) bool { return strings.EqualFold(s.called, name) }

// Column returns what the source has under a name, or nil.
func (s *Source) Column(name string) *Expr { return named(s.Columns, name) }

func named(outputs []Output, name string) *Expr {
	return lists.Find(outputs, func(o Output) bool { return strings.EqualFold(o.Name, name) }).Expr
}

func (r resolver) expr(e *Expr, aliasFirst bool) {
	for _, arg := range e.Args {
		r.expr(arg, false)
	}
	if e.Query != nil {
		r.query(e.Query, e.Block)
	}
	if e.Kind != Column {
		return
	}
	var alias *Expr
	output := named(e.Block.Outputs, e.Name())
	if len(e.Path) == 1 && output != nil && (!output.IsUnknown() || output.Item.Alias != "") {
		alias = output
	}
	for block := e.Block; block != nil && e.IsUnknown(); block = block.Outer {
		having := block.SourcesWith(e.Path)
		switch {
		case alias != nil && (aliasFirst || len(having) != 1):
			e.Defined = alias
		case len(having) > 1:
			return // it is ambiguous
		case len(having) == 1 && having[0].Query != nil:
			e.Source, e.Defined = having[0], having[0].Column(e.Name())
		case len(having) == 1:
			e.Source, e.Stored = having[0], having[0].Column(e.Name()).Stored
		}
	}
	// SQLite takes "text" for a string if no column has that name.
	if e.IsUnknown() && len(e.Path) == 1 && e.Text()[0] == '"' && e.Block.Outline.syntax.BracketNames {
		e.Kind = Literal
	}
}

// SourcesWith returns those of a block's sources that a column's path can mean.
func (b *Block) SourcesWith(path []string) (found []*Source) {
	name := path[len(path)-1]
	for _, s := range b.Sources {
		isMerged := found != nil && hasName(s.Using, name)
		if s.Column(name) != nil && !isMerged && (len(path) == 1 || s.IsCalled(path[len(path)-2])) {
			found = append(found, s)
		}
	}
	return found
}
