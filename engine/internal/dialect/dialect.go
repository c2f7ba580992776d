// Package dialect turns a query in another SQL dialect into DuckDB's.
//
// Token rules first rewrite what DuckDB's parser would refuse or misread. The
// tree that it then gives is translated from the leaves up, each function and
// operator by a template from the dialect's table, chosen by its arguments' types.
package dialect

import (
	"context"
	"sync"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// Host is the DuckDB that a query is translated for.
type Host interface {
	// Parse returns the root node of one query in DuckDB's syntax.
	Parse(ctx context.Context, sql string) (sqltree.Node, error)
	// Print is the reverse of Parse.
	Print(ctx context.Context, query sqltree.Node) (string, error)
	// Describe puts a query through the sandbox and binds it without running it.
	Describe(ctx context.Context, sql string) ([]result.Column, error)
	// Columns returns those of a table or view, or nil. For a table it costs no round trip.
	Columns(ctx context.Context, table []string) ([]result.Column, error)
	// IsSaved reports whether a function is saved in a catalog. It costs no round trip.
	IsSaved(function string) bool
	// IsNumeric reports whether a column has SQLite's numeric affinity. It costs no round trip.
	IsNumeric(table []string, column string) bool
	// IgnoresCase reports whether DuckDB is set to compare text without case.
	IgnoresCase() bool
	// PlanInSQLite returns what SQLite has against a query over a schema, or "". It plans nothing if it cannot make the schema.
	PlanInSQLite(ctx context.Context, schema, sql string) (complaint string, planned bool, err error)
}

// dialect is what sets a dialect apart, beyond its table.
type dialect struct {
	name      string
	title     string
	native    bool // DuckDB runs it as it is written
	syntax    sqltext.Syntax
	spellings map[string]string // of constants that it lacks
	rules     []tokenRule
	calls     map[string]callRule
	treeRules []treeRule
	behaviours
	// verdict asks the real engine, where it is at hand, and returns the fault to report in place of the translator's.
	verdict func(t *translator, own error) error

	load  sync.Once
	table *table
}

// Translation is DuckDB SQL that gives the rows of a query in another dialect.
type Translation struct {
	SQL string
	// Blame says whose fault it is that DuckDB cannot bind the SQL.
	Blame func(error) error
}

// Translate takes a query that is within the size and nesting limits and has no outer semicolons.
func Translate(ctx context.Context, host Host, name, sql string) (Translation, error) {
	d := named(name)
	if d.native {
		return Translation{sql, d.blame}, nil
	}
	d.load.Do(func() { d.table = readTable(name) })
	tokens := d.syntax.Lex(sql)
	if err := onlyQuery(tokens); err != nil {
		return Translation{}, err
	}
	t := &translator{dialect: d, ctx: ctx, host: host, written: sql}
	translated, err := t.translate(tokens)
	blameLater := func(err error) error { return t.askEngine(t.blameBinding(err)) }
	return Translation{SQL: translated, Blame: blameLater}, t.askEngine(err)
}

// askEngine lets the real engine have the last word on a fault of the query, or on there being none.
func (t *translator) askEngine(err error) error {
	code := fault.CodeOf(err)
	if t.verdict == nil || code != "" && code != fault.Query && code != fault.Unsupported {
		return err
	}
	return t.verdict(t, err)
}
