package view

import (
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/sandbox"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// Prepare puts a query through the sandbox, and gives every table in its tree its full name.
type Prepare func(ctx context.Context, sql, dialect string) (*sandbox.Statement, error)

// Compiled is a view on the tables as they are now.
type Compiled struct {
	Name     string
	Columns  []result.Column // of a metric view, its dimensions and then its measures
	Comment  string
	Comments map[string]string // by column
	SQL      string            // all that DuckDB may get of it
	Tokens   []sqltext.Token   // as its author wrote them, with those of the views that it reads

	Measures []string  // nil for a plain view
	LeftOut  []LeftOut // the dimensions and measures that cannot be worked out here
	Joins    []Join    // not yet known to match at most one row

	rows   sqltree.Node
	metric *metric // nil for a plain view
}

// ErrAskAnAdmin stands for why a view or function does not work, where that could name what its reader may not see.
var ErrAskAnAdmin = fault.Errorf(fault.Unsupported, "an admin can run it to see why")

// LeftOut is a field of a metric view that no query can use, and why.
type LeftOut struct {
	Name string
	Err  error
}

// Compile binds a view that is written in a dialect.
func Compile(ctx context.Context, prepare Prepare, name string, d Definition, dialect string) (*Compiled, error) {
	c := &Compiled{Name: name, Comment: d.Comment, Comments: map[string]string{}}
	if d.IsMetric {
		return c, c.compileMetric(ctx, prepare, d)
	}
	statement, err := prepare(ctx, d.Body, dialect)
	if err != nil {
		return nil, err
	}
	c.rows = statement.Tree
	c.include(statement)
	c.Columns = slices.Clone(statement.Columns)
	if len(d.Columns) > len(c.Columns) {
		return nil, fault.Errorf(fault.Query, "it names %d columns, but its query gives %d", len(d.Columns), len(c.Columns))
	}
	for i, given := range d.Columns {
		c.Columns[i].Name = given.Name
		c.comment(given.Name, given.Comment)
	}
	return c, distinct(result.Names(c.Columns))
}

// WholeQuery returns a query of all the view's columns that work, and their names. from is the view's name in SQL.
func (c *Compiled) WholeQuery(from string) (columns []string, query string) {
	var items []string
	for _, name := range result.Names(c.Columns) {
		item := sqltext.QuoteName(name)
		if slices.ContainsFunc(c.LeftOut, func(left LeftOut) bool { return left.Name == name }) {
			continue
		}
		if contains(c.Measures, name) {
			item = "MEASURE(" + item + ")"
		}
		columns = append(columns, name)
		items = append(items, item)
	}
	query = "SELECT " + strings.Join(items, ", ") + " FROM " + from
	if c.metric != nil {
		query += " GROUP BY ALL"
	}
	return columns, query
}

// include notes a query that is a part of the view.
func (c *Compiled) include(statement *sandbox.Statement) {
	c.SQL += statement.SQL + "\n"
	c.Tokens = append(c.Tokens, statement.AllTokens()...)
}

func (c *Compiled) comment(column, text string) {
	if text != "" {
		c.Comments[column] = text
	}
}

func distinct(names []string) error {
	seen := map[string]bool{}
	for _, name := range names {
		if seen[strings.ToLower(name)] {
			return fault.Errorf(fault.Query, "it has two columns named %s: rename one", name)
		}
		seen[strings.ToLower(name)] = true
	}
	return nil
}

func contains(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}
