package engine

import (
	"context"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/datasets/fence"
	"github.com/assay-eval/assay/engine/internal/dialect"
	"github.com/assay-eval/assay/engine/internal/script"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
)

// Query is untrusted SQL and where to run it.
type Query struct {
	SQL     string `json:"sql" doc:"A query, or text that has one in a Markdown fence"`
	Catalog string `json:"catalog,omitempty" doc:"Defaults to the only catalog, else local"`
	Dialect string `json:"dialect,omitempty"`
	QuerySettings
	// Within, if set, limits the query as the function of that name does.
	Within func() (*Access, error) `json:"-"`
}

// Dialect is a kind of SQL that queries can be written in.
type Dialect = dialect.Info

// Dialects lists them, the default first.
func Dialects() []Dialect { return dialect.All() }

// DialectChoices lists their names for a sentence, parted by commas and a last "or".
func DialectChoices() string { return dialect.Choices() }

// SyntaxOf returns how a dialect writes names, strings and comments.
func SyntaxOf(name string) (sqltext.Syntax, error) { return dialect.Syntax(name) }

// CheckDialect returns an error that lists the dialects, unless name is one of them.
func CheckDialect(name string) error {
	_, err := dialect.Syntax(name)
	return err
}

// Query runs a query and returns its first Options.MaxRows rows.
func (w *Workspace) Query(ctx context.Context, query Query) (table *result.Table, err error) {
	err = w.withStatement(ctx, query, func(s *Session, statement *Statement) error {
		limit := w.options.MaxRows
		sql := fmt.Sprintf("SELECT %s FROM %s LIMIT %d", result.SelectList(statement.Columns), statement.Relation(), limit+1)
		rows, err := s.Trusted(ctx, sql)
		if err != nil {
			return err
		}
		table = &result.Table{Columns: statement.Columns, Rows: rows[:min(len(rows), limit)], Truncated: len(rows) > limit}
		table.StaleData, err = s.StaleData(ctx, statement)
		return err
	})
	return table, err
}

// Translate returns the DuckDB SQL that Query would run.
func (w *Workspace) Translate(ctx context.Context, query Query) (sql string, err error) {
	err = w.withStatement(ctx, query, func(_ *Session, statement *Statement) error {
		sql = statement.SQL
		return nil
	})
	return sql, err
}

func (w *Workspace) withStatement(ctx context.Context, query Query, use func(*Session, *Statement) error) error {
	if query.Within != nil {
		ctx = Within(ctx, query.Within)
	}
	session, err := w.Session(ctx, query.Catalog, query.QuerySettings)
	if err != nil {
		return err
	}
	defer session.Close()
	statement, err := session.Prepare(ctx, QueryIn(query.SQL), query.Dialect)
	if err != nil {
		return err
	}
	return use(session, statement)
}

// QueryIn returns the query in an answer's text: its fenced block if it has exactly one, else the text itself.
func QueryIn(text string) string { return fence.Query(text) }

// QueriesIn returns all the queries of a report: those in fenced blocks, and those parted by semicolons.
func (w *Workspace) QueriesIn(text, dialectName string) (queries []string) {
	blocks := fence.Queries(text)
	if len(blocks) < 2 {
		blocks = []string{text}
	}
	for _, block := range blocks {
		if several, err := w.RightQueries(block, dialectName); err == nil && strings.TrimSpace(block) != "" {
			queries = append(queries, several...)
		}
	}
	return queries
}

// RightQueries returns the queries that a question's expected SQL stands for. It has several if they are
// parted by semicolons, or if it has a choice of columns, written {a, b}. Any other text is one query.
func (w *Workspace) RightQueries(expected, dialectName string) ([]string, error) {
	syntax, err := dialect.Syntax(dialectName)
	if err != nil {
		return nil, err
	}
	sql := QueryIn(expected)
	if int64(len(sql)) > w.options.MaxSQLBytes {
		return []string{sql}, nil // and is refused as any long query is
	}
	return script.Alternatives(syntax, sql)
}
