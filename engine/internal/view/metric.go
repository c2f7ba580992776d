package view

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/sandbox"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// A metric view compiles to a query with one row for each row of its source, and an aggregate for each measure.
// Those rows have the dimensions, and the source's columns under long names that only the measures may use.
type metric struct {
	dimensions []string
	hidden     []string
	measures   map[string]sqltree.Node // by name in lower case
}

// ownRows qualifies the columns in a measure, until a query gives the view its alias.
const ownRows = "rows of the metric view"

// longestMeasure bounds a measure that doubles with each one that it builds on.
const longestMeasure = 100_000

type compiler struct {
	*Compiled
	*sources
	doc document
}

func (c *Compiled) compileMetric(ctx context.Context, prepare Prepare, d Definition) error {
	doc, err := readDocument(d.Body)
	if err != nil {
		return err
	}
	from, err := readSources(ctx, prepare, doc)
	if err != nil {
		return err
	}
	c.Comment = cmp.Or(doc.Comment, c.Comment)
	c.Joins = from.joins
	c.Measures = namesOf(doc.Measures)
	c.metric = &metric{hidden: from.longNames, measures: map[string]sqltree.Node{}}
	m := compiler{c, from, doc}
	dimensions, err := m.compileRows(ctx)
	if err != nil {
		return err
	}
	if err := m.compileMeasures(ctx, dimensions); err != nil {
		return err
	}
	for _, left := range c.LeftOut {
		// It stays a column, so that a query which uses it is not called wrong.
		c.Columns = append(c.Columns, result.Column{Name: left.Name, Type: `"NULL"`})
	}
	for _, f := range doc.fields() {
		c.comment(f.Name, f.about())
	}
	return c.checkColumnList(d.Columns, doc.fields())
}

// checkColumnList takes the list that SHOW CREATE TABLE writes, which repeats the fields' names.
func (c *Compiled) checkColumnList(columns []Column, fields []field) error {
	for i, column := range columns {
		if i >= len(fields) || !strings.EqualFold(column.Name, fields[i].Name) {
			return fault.Errorf(fault.Unsupported, "its list of columns renames a field to %s: give that name in the YAML",
				column.Name)
		}
		c.comment(fields[i].Name, column.Comment)
	}
	return nil
}

// rowsSQL selects the dimensions and some columns of the sources. A dimension can use an earlier one by its alias.
func (m compiler) rowsSQL(dimensions []field, columns []string) string {
	item := func(f field) string { return bracket(rewrite(f.Expr, m.tables, nil)) + " AS " + quote(f.Name) }
	items := append(lists.Map(dimensions, item), lists.Map(columns, quote)...)
	sql := "SELECT " + cmp.Or(strings.Join(items, ", "), "1") + " FROM " + m.from
	if strings.TrimSpace(m.doc.Filter) != "" {
		sql += " WHERE " + bracket(rewrite(m.doc.Filter, m.tables, nil))
	}
	return sql
}

func (m compiler) compileRows(ctx context.Context) ([]field, error) {
	kept, statement, err := m.working(ctx, m.doc.Dimensions, func(fields []field) (string, error) {
		return m.rowsSQL(fields, m.longNames), nil
	})
	if err != nil {
		return nil, err
	}
	m.rows = statement.Tree
	m.include(statement)
	for i, f := range kept {
		m.Columns = append(m.Columns, result.Column{Name: f.Name, Type: statement.Columns[i].Type})
	}
	m.metric.dimensions = result.Names(m.Columns)
	return kept, nil
}

func (m compiler) compileMeasures(ctx context.Context, dimensions []field) error {
	// In a measure, a dimension hides a column of the same name.
	bare := slices.DeleteFunc(slices.Sorted(maps.Keys(m.owners)), func(name string) bool {
		return slices.ContainsFunc(m.doc.Dimensions, func(f field) bool { return strings.EqualFold(f.Name, name) })
	})
	rows := m.rowsSQL(dimensions, slices.Concat(m.longNames, bare))
	kept, statement, err := m.working(ctx, m.doc.Measures, func(fields []field) (string, error) {
		var items []string
		for _, f := range fields {
			expression, err := m.spellOut(f, nil)
			if err != nil {
				return "", err
			}
			items = append(items, expression)
		}
		// The count makes a measure that is no aggregate fail.
		return "SELECT " + strings.Join(append(items, "count(*)"), ", ") + " FROM (" + rows + ")", nil
	})
	if err != nil {
		return err
	}
	m.include(statement)
	for i, f := range kept {
		aggregate := statement.Tree.SelectList()[i]
		m.qualify(aggregate, nil)
		m.metric.measures[strings.ToLower(f.Name)] = aggregate
		m.Columns = append(m.Columns, result.Column{Name: f.Name, Type: statement.Columns[i].Type})
	}
	return nil
}

// working prepares the query of as many of the fields as work, and leaves the others out.
func (m compiler) working(
	ctx context.Context, fields []field, queryOf func([]field) (string, error),
) (kept []field, statement *sandbox.Statement, err error) {
	try := func(fields []field) (*sandbox.Statement, error) {
		for _, f := range fields {
			if err := unknownKey(f.Other, "format"); err != nil {
				return nil, err
			}
		}
		sql, err := queryOf(fields)
		if err != nil {
			return nil, err
		}
		return m.prepare(ctx, sql, databricks)
	}
	if statement, err = try(fields); !isFaultOfSQL(err) {
		return fields, statement, err
	}
	if statement, err = try(nil); err != nil {
		return nil, nil, err
	}
	for _, f := range fields {
		with, err := try(append(slices.Clip(kept), f))
		switch {
		case err == nil:
			kept = append(kept, f)
			statement = with
		case isFaultOfSQL(err):
			m.LeftOut = append(m.LeftOut, LeftOut{f.Name, m.causeOf(f, err)})
		default:
			return nil, nil, err
		}
	}
	return kept, statement, nil
}

func isFaultOfSQL(err error) bool {
	return fault.CodeOf(err) == fault.Query || fault.CodeOf(err) == fault.Unsupported
}

// causeOf does not call a field wrong that only builds on what assay lacks.
func (m compiler) causeOf(f field, err error) error {
	tokens := syntax.Lex(f.Expr)
	for _, left := range m.LeftOut {
		if slices.ContainsFunc(tokens, func(token sqltext.Token) bool { return strings.EqualFold(token.Name(), left.Name) }) {
			return fault.Errorf(fault.CodeOf(left.Err), "it uses %s", left.Name)
		}
	}
	if sqltext.Has(tokens, "OVER") && fault.CodeOf(err) == fault.Query {
		return fault.Errorf(fault.Unsupported, "assay cannot work out its window: %w", err)
	}
	return err
}

// spellOut returns a measure's expression with those of the measures that it uses in their places.
func (m compiler) spellOut(f field, within []string) (string, error) {
	if contains(within, f.Name) {
		return "", fault.Errorf(fault.Query, "measure %s uses itself", f.Name)
	}
	if err := unknownKey(f.Other, "format"); err != nil {
		return "", err
	}
	expression := rewrite(f.Expr, m.tables, nil)
	tokens := syntax.Lex(expression)
	var edits []sqltext.Edit
	size := len(expression)
	for at := 0; at+3 < len(tokens); at++ {
		if !tokens[at].Is("MEASURE", "AGG") || !tokens[at+1].Is("(") || !tokens[at+3].Is(")") {
			continue
		}
		name := tokens[at+2].Name()
		used := slices.IndexFunc(m.doc.Measures, func(other field) bool { return strings.EqualFold(other.Name, name) })
		if used < 0 {
			return "", fault.Errorf(fault.Query, "there is no measure %s", name)
		}
		inner, err := m.spellOut(m.doc.Measures[used], append(slices.Clip(within), f.Name))
		if err != nil {
			return "", fmt.Errorf("in %s: %w", name, err)
		}
		if size += len(inner); size > longestMeasure {
			return "", fault.Errorf(fault.Unsupported, "written out, it is over %d characters long", longestMeasure)
		}
		edits = append(edits, sqltext.Replace(tokens[at], tokens[at+3], inner))
	}
	return bracket(sqltext.Apply(expression, edits)), nil
}

// qualify ties the columns of a translated measure to the view's rows, so that no alias of a query can capture them.
func (m compiler) qualify(aggregate sqltree.Node, variables []string) {
	aggregate.Walk(func(node sqltree.Node) bool {
		path := node.ColumnPath()
		switch {
		case node.Is(sqltree.Lambda):
			m.qualify(node.Body(), append(node.Variables(), variables...))
			return false
		case node.Is(sqltree.SelectQuery):
			return !node.From().Has(sqltree.OfKind(sqltree.BaseTable)) // its names are those of its own tables
		case len(path) == 0 || contains(variables, path[0]):
			return true
		}
		if !contains(m.metric.dimensions, path[0]) && !contains(m.longNames, path[0]) {
			path[0] = m.owners[strings.ToLower(path[0])]
		}
		if path[0] != "" {
			node.SetColumnPath(append([]string{ownRows}, path...))
		}
		return true
	})
}
