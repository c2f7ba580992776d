package engine

import (
	"context"

	"github.com/assay-eval/assay/engine/internal/sandbox"
	"github.com/assay-eval/assay/engine/internal/sqltext"
	"github.com/assay-eval/assay/engine/internal/sqltree"
	"github.com/assay-eval/assay/engine/result"
)

// host is a Session as a dialect.Host and an analysis.Host, which keeps these methods out of the exported API.
type host struct{ session *Session }

func (h host) Parse(ctx context.Context, sql string) (sqltree.Node, error) {
	serialized, err := h.call(ctx, "SELECT json_serialize_sql(?::VARCHAR, skip_null := true)::VARCHAR", sql)
	if err != nil {
		return nil, err
	}
	return sqltree.Decode(serialized, sql)
}

func (h host) Print(ctx context.Context, query sqltree.Node) (string, error) {
	if h.session.scope.Within != nil {
		query = sandbox.Enclose(query)
	}
	encoded, err := sqltree.Encode(query)
	if err != nil {
		return "", err
	}
	return h.call(ctx, "SELECT json_deserialize_sql(?::VARCHAR)", encoded)
}

func (h host) call(ctx context.Context, function, argument string) (string, error) {
	return h.session.box.Call(ctx, h.session.workspace.options.Timeout, function, argument)
}

func (h host) Describe(ctx context.Context, sql string) ([]result.Column, error) {
	statement, err := h.session.bind(ctx, sql)
	if err != nil {
		return nil, err
	}
	return statement.Columns, nil
}

func (h host) Columns(ctx context.Context, table []string) ([]result.Column, error) {
	found, _ := h.session.scope.Table(table) // an unknown table has no columns
	if !h.session.scope.Within.HasTable(found) {
		return nil, nil
	}
	if found.Kind != "" {
		compiled, err := h.session.compileView(ctx, found)
		if err != nil {
			return nil, err
		}
		found.Columns = compiled.Columns
	}
	return h.session.scope.Within.Narrow(found).Columns, nil
}

func (h host) IsSaved(function string) bool { return h.session.scope.Macros[function] }

func (h host) PlanInSQLite(ctx context.Context, schema, sql string) (complaint string, planned bool, err error) {
	return h.session.box.PlanInSQLite(ctx, h.session.workspace.options.Timeout, schema, sql)
}

func (h host) IgnoresCase() bool { return h.session.settings.IgnoreCase }

func (h host) IsNumeric(table []string, column string) bool {
	found, err := h.session.scope.Table(table)
	return err == nil && h.session.scope.IsNumeric(found, column)
}

func (h host) Trusted(ctx context.Context, sql string) ([][]result.Cell, error) {
	return h.session.Trusted(ctx, sql)
}

func (h host) DescribeTrusted(ctx context.Context, sql string) ([]result.Column, error) {
	return h.session.describe(ctx, sql)
}

func (h host) Lex(syntax sqltext.Syntax, sql string) ([]sqltext.Token, error) {
	return h.session.workspace.options.lex(syntax, sql)
}
