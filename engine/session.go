package engine

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/dialect"
	"github.com/assay-eval/assay/engine/internal/sandbox"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// ErrNoSQL means that a query's text holds nothing but spacing and comments.
var ErrNoSQL = fault.Errorf(fault.Query, "there is no query, only spacing or comments")

// ErrNoTable is part of the error of a query that names a table which is not loaded.
var ErrNoTable = sandbox.ErrNoTable

// Statement is a query that the sandbox has passed.
type Statement = sandbox.Statement

// Session is the sole use of one worker, on the data as it was at the start.
// Its temporary tables go when it closes. It is not safe for concurrent use.
type Session struct {
	workspace *Workspace
	box       *sandbox.Box
	scope     sandbox.Scope
	settings  QuerySettings
	givenRows int     // how many results PrepareRows has stored
	dialect   string  // of the last Statement, whose failures may be its translation's
	reads     *Access // collects what the body of a view or function names

	// These are shared with the copies that atHome makes.
	clockStopped *bool
	views        map[any]any        // a boundView for each viewKey
	macroReads   map[string]*Access // what each saved function names
}

// Session waits for a free worker. With no catalog it uses the only one, else "local".
func (w *Workspace) Session(ctx context.Context, catalog string, settings QuerySettings) (*Session, error) {
	return w.session(ctx, catalog, settings, claimOf(ctx))
}

// listing returns a session that only looks up names, and so does not wait for others' queries.
func (w *Workspace) listing(ctx context.Context, catalog string) (*Session, error) {
	return w.session(ctx, catalog, QuerySettings{}, sandbox.Claim{Listing: true})
}

func (w *Workspace) session(ctx context.Context, catalog string, settings QuerySettings, claim sandbox.Claim) (*Session, error) {
	access, err := AccessOf(ctx)
	if err == nil {
		catalog, err = access.Catalog(catalog)
	}
	if err != nil {
		return nil, err
	}
	if settings.AsOf != "" {
		if _, err := w.Instant(settings.AsOf); err != nil {
			return nil, err
		}
	}
	box, current, err := w.boxes.Take(ctx, catalog, claim)
	if err != nil {
		return nil, err
	}
	scope := sandbox.Scope{All: box.Catalogs, Current: current, Within: access, Macros: map[string]bool{}}
	session := &Session{
		workspace: w, box: box, scope: scope, settings: settings,
		clockStopped: new(false), views: box.Known, macroReads: map[string]*Access{},
	}
	if settings.IgnoresCase() {
		if err := session.ignoreCase(ctx); err != nil {
			session.Close()
			return nil, err
		}
	}
	return session, nil
}

// Close frees the worker.
func (s *Session) Close() { s.workspace.boxes.Release(s.box) }

// IsSound reports whether the worker is fit for more: it was not stopped, and has not grown large.
func (s *Session) IsSound() bool { return s.box.IsSound() }

// UseOneThread makes groups and ties come out in the same order each time. It slows only a query of many rows.
func (s *Session) UseOneThread(ctx context.Context, one bool) error {
	return s.box.UseOneThread(ctx, one)
}

// atHome works on the body of a saved function or view, which is in its own catalog and may read any table.
func (s *Session) atHome(ctx context.Context, catalog string, work func(inside *Session) error) error {
	inside := *s
	inside.scope.Within = nil
	inside.reads = &Access{}
	home, err := s.scope.All.Find(catalog)
	if err != nil || home == s.scope.Current { // the first function of a workspace has no catalog yet
		return work(&inside)
	}
	inside.scope.Current = home
	if err := s.box.Use(ctx, home); err != nil {
		return err
	}
	return cmp.Or(work(&inside), s.box.Use(ctx, s.scope.Current))
}

// Scope returns what the session's queries can name.
func (s *Session) Scope() *sandbox.Scope { return &s.scope }

// Settings returns what decides the rows of the session's queries.
func (s *Session) Settings() QuerySettings { return s.settings }

// Trusted runs SQL without checking it, and returns the rows of its last
// statement. Other people's text may enter it only as the SQL of a Statement.
// Select only text, integers, doubles and booleans.
func (s *Session) Trusted(ctx context.Context, sql string) ([][]result.Cell, error) {
	rows, err := s.run(ctx, sql)
	return rows, dialect.Blame(s.dialect, err)
}

func (s *Session) run(ctx context.Context, sql string) ([][]result.Cell, error) {
	return s.box.Query(ctx, s.workspace.options.Timeout, sql)
}

// Prepare translates an untrusted query from its dialect, checks it and binds it.
func (s *Session) Prepare(ctx context.Context, sql, dialectName string) (*Statement, error) {
	syntax, err := dialect.Syntax(dialectName)
	if err != nil {
		return nil, err
	}
	tokens, err := s.workspace.options.lex(syntax, sql)
	if err != nil {
		return nil, err
	}
	query, err := s.withParameters(dialectName, syntax, sqltext.TextOf(sql, tokens))
	if err != nil {
		return nil, err
	}
	statement, err := s.translateAndBind(ctx, syntax, dialectName, query)
	if err != nil {
		return nil, withLine(blameParameter(err, syntax.Lex(query)), sql, tokens[0].Start)
	}
	statement.Syntax = syntax
	statement.Tokens = tokens
	s.dialect = dialectName
	return statement, nil
}

// withLine adds its line to a syntax error in a query of several lines. The parser saw sql only from start on.
func withLine(err error, sql string, start int) error {
	line := sqltext.LineOf(err)
	if line == 0 || !strings.Contains(strings.TrimSpace(sql), "\n") {
		return err
	}
	return fault.Errorf(fault.CodeOf(err), "%s (line %d)", err.Error(), line+strings.Count(sql[:start], "\n"))
}

func (s *Session) translateAndBind(ctx context.Context, syntax sqltext.Syntax, dialectName, sql string) (*Statement, error) {
	translation, err := s.translate(ctx, syntax, dialectName, sql)
	if err != nil {
		return nil, err
	}
	statement, err := s.bind(ctx, translation.SQL)
	if err != nil {
		return nil, translation.Blame(err)
	}
	return statement, nil
}

func (s *Session) translate(ctx context.Context, syntax sqltext.Syntax, dialectName, sql string) (dialect.Translation, error) {
	sql, err := s.callMacros(ctx, syntax, sql)
	if err != nil {
		return dialect.Translation{}, err
	}
	translation, err := dialect.Translate(ctx, s, dialectName, sql)
	if err != nil {
		return translation, err
	}
	return translation, s.stopClock(ctx, translation.SQL)
}

// lex refuses text past the limits before any parser sees it.
func (o Options) lex(syntax sqltext.Syntax, sql string) ([]sqltext.Token, error) {
	if int64(len(sql)) > o.MaxSQLBytes {
		limit := humanize.Bytes(uint64(o.MaxSQLBytes))
		return nil, fault.Refuse("the SQL text is over the limit of %s (%s)", limit, fault.Option("max-sql"))
	}
	if !utf8.ValidString(sql) || strings.ContainsRune(sql, 0) {
		return nil, fault.Refuse("the SQL text has a NUL or bytes that are not UTF-8")
	}
	tokens := sqltext.TrimSemicolons(syntax.Lex(sql))
	depth := 0
	for _, token := range tokens {
		depth += token.Nesting()
		if depth > o.MaxNesting {
			return nil, fault.Refuse("the SQL is nested past the limit of %d levels (%s)",
				o.MaxNesting, fault.Option("max-nesting"))
		}
	}
	if len(tokens) == 0 {
		return nil, ErrNoSQL
	}
	return tokens, nil
}

// bind is the one way from DuckDB SQL to a Statement.
func (s *Session) bind(ctx context.Context, sql string) (*Statement, error) {
	statement := &Statement{SQL: s.scope.Qualify(sql)}
	var err error
	statement.Tree, err = s.Parse(ctx, statement.SQL)
	if errors.Is(err, sqltree.ErrNotQuery) {
		// It may be a PIVOT, for which DuckDB gives no tree.
		statement.StandIn = true
		statement.Tree, err = s.Parse(ctx, sandbox.PivotStandIn(statement.SQL))
		if fault.CodeOf(err) == fault.Query {
			err = sqltree.ErrNotQuery
		}
	}
	if err != nil {
		return nil, err
	}
	if err := s.scope.Check(statement.Tree); err != nil {
		return nil, err
	}
	if err := s.expand(ctx, statement); err != nil {
		return nil, err
	}
	statement.Columns, err = s.DescribeTrusted(ctx, statement.SQL)
	if err != nil {
		return nil, withoutCandidates(err, statement)
	}
	return statement, nil
}

// DescribeTrusted returns the columns of a query, without the sandbox's check.
func (s *Session) DescribeTrusted(ctx context.Context, sql string) ([]result.Column, error) {
	rows, err := s.run(ctx, "DESCRIBE (\n"+sql+"\n)")
	if err != nil {
		return nil, err
	}
	columnOf := func(row []result.Cell) result.Column { return result.Column{Name: row[0].Text, Type: row[1].Text} }
	return lists.Map(rows, columnOf), nil
}
