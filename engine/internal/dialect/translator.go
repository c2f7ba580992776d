package dialect

import (
	"context"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

type node = sqltree.Node

// translator translates one query. It goes on after a fault, with an unknown in the place of
// what failed, because a query that is both wrong and unsupported must be called wrong.
type translator struct {
	*dialect
	ctx       context.Context
	host      Host
	written   string
	rewritten string // by the token rules

	clauses clauses
	depth   int // of lambdas
	nesting int // of templates
	steps   int
	probes  int
	budget  int // the most steps, and the most nodes in one expression

	err         error
	missing     missingName
	measures    bool // it calls MEASURE, as on a metric view
	timeWindows bool // it calls window, which adds a column of that name
	guessed     bool // a choice rested on an unknown type
	selects     []writtenSelect
}

// missingName is the first column or table that a query names and that does not exist. The zero value is none.
type missingName struct{ kind, name string }

func (m missingName) found() bool { return m.kind != "" }

func (m missingName) String() string { return "there is no " + m.kind + " " + m.name }

func (t *translator) noteMissing(kind, name string) {
	if !t.missing.found() {
		t.missing = missingName{kind, name}
	}
}

func (t *translator) translate(tokens []sqltext.Token) (string, error) {
	t.budget = 50_000 + 50*len(tokens)
	items := t.read(tokens)
	if t.err == nil {
		t.rewritten = t.rewrite(items)
	}
	if t.err != nil {
		return "", t.err
	}
	tree, err := t.host.Parse(t.ctx, t.rewritten)
	if err != nil {
		return "", t.parseError(err)
	}
	query, _ := t.query(tree, nil)
	return t.conclude(query)
}

// parseError words the parser's complaint in terms of the query as it was written.
func (t *translator) parseError(err error) error {
	switch {
	case fault.CodeOf(err) != fault.Query:
		return err
	case strings.Contains(err.Error(), "Chained comparisons"):
		t.unsupported("a comparison of a comparison without brackets")
	default:
		asWritten := strings.NewReplacer(`""`+mark, `"`, `""`, `"`).Replace(err.Error())
		t.fail(fault.InheritRefusal(t.cannotRun(asWritten), err))
	}
	return t.err
}

// conclude prints the translated query, or picks the fault to report.
func (t *translator) conclude(query node) (string, error) {
	whole := t.finish(query)
	if whole.doubtful {
		t.unsupported("division or text of a subquery's column that holds both integers and reals")
	}
	if t.measures && t.missing.kind == "table" {
		return "", fault.Errorf(fault.Unsupported, "%s: add that metric view with assay view add", t.missing)
	}
	if fault.CodeOf(t.err) == fault.Unsupported && t.missing.found() && !t.timeWindows {
		return "", fault.Errorf(fault.Query, "%s", t.missing)
	}
	if t.err != nil {
		return "", t.err
	}
	sql, err := t.print(whole.node)
	if err != nil || !t.guessed && !t.missing.found() {
		return sql, t.blame(err)
	}
	return "", t.explain(sql)
}

// explain says what is wrong with a translation that has unknown parts, in DuckDB's words if it has any.
func (t *translator) explain(sql string) error {
	_, err := t.host.Describe(t.ctx, sql)
	name := t.missing.name[strings.LastIndex(t.missing.name, ".")+1:]
	switch {
	case t.missing.found() && fault.CodeOf(err) == fault.Query && strings.Contains(err.Error(), name):
		return err // which lists the likely names
	case t.missing.found() && (err == nil || fault.CodeOf(err) == fault.Query):
		return fault.Errorf(fault.Query, "%s", t.missing)
	case err != nil:
		return t.blameBinding(err)
	}
	return fault.Errorf(fault.Unsupported, "the query's rows in %s depend on a type that assay cannot work out", t.title)
}

// print writes a tree as SQL. The host gets plain nodes only.
func (t *translator) print(query node) (string, error) {
	return t.host.Print(t.ctx, sqltree.Resolve(query, func(e *expr) node { return e.node }))
}

// describe returns the columns of a query. from is SQL for its FROM clause, if the tree has none.
func (t *translator) describe(query node, from string) ([]result.Column, error) {
	sql, err := t.print(query)
	if err != nil {
		return nil, err
	}
	return t.host.Describe(t.ctx, sql+from)
}
