package engine

import (
	"context"

	"github.com/assay-eval/assay/engine/internal/sandbox"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// These methods make a Session a dialect.Host, which says what each does.

func (s *Session) Parse(ctx context.Context, sql string) (sqltree.Node, error) {
	serialized, err := s.call(ctx, "SELECT json_serialize_sql(?::VARCHAR, skip_null := true)::VARCHAR", sql)
	if err != nil {
		return nil, err
	}
	return sqltree.Decode(serialized, sql)
}

func (s *Session) Print(ctx context.Context, query sqltree.Node) (string, error) {
	if s.scope.Within != nil {
		query = sandbox.Enclose(query)
	}
	encoded, err := sqltree.Encode(query)
	if err != nil {
		return "", err
	}
	return s.call(ctx, "SELECT json_deserialize_sql(?::VARCHAR)", encoded)
}

func (s *Session) call(ctx context.Context, function, argument string) (string, error) {
	return s.box.Call(ctx, s.workspace.options.Timeout, function, argument)
}

func (s *Session) Describe(ctx context.Context, sql string) ([]result.Column, error) {
	statement, err := s.bind(ctx, sql)
	if err != nil {
		return nil, err
	}
	return statement.Columns, nil
}

func (s *Session) Columns(ctx context.Context, table []string) ([]result.Column, error) {
	found, _ := s.scope.Table(table) // an unknown table has no columns
	if !s.scope.Within.HasTable(found) {
		return nil, nil
	}
	if found.Kind != "" {
		compiled, err := s.compileView(ctx, found)
		if err != nil {
			return nil, err
		}
		found.Columns = compiled.Columns
	}
	return s.scope.Within.Narrow(found).Columns, nil
}

func (s *Session) IsSaved(function string) bool { return s.scope.Macros[function] }

func (s *Session) PlanInSQLite(ctx context.Context, schema, sql string) (complaint string, planned bool, err error) {
	return s.box.PlanInSQLite(ctx, s.workspace.options.Timeout, schema, sql)
}

func (s *Session) IgnoresCase() bool { return s.settings.IgnoresCase() }

func (s *Session) IsNumeric(table []string, column string) bool {
	found, err := s.scope.Table(table)
	return err == nil && s.scope.IsNumeric(found, column)
}

// Lex splits untrusted text into tokens, and refuses it if it is past the limits.
func (s *Session) Lex(syntax sqltext.Syntax, sql string) ([]sqltext.Token, error) {
	return s.workspace.options.lex(syntax, sql)
}
