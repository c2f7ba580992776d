// Package analysis reads and rewrites prepared queries for the judge: what a query reads, how it sorts,
// where it is free to pick among rows, and which conditions its rows depend on.
package analysis

import (
	"context"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/sqltree"
)

type node = sqltree.Node

// Analyzer works on the statements of one session.
type Analyzer struct{ session *engine.Session }

// In returns the Analyzer of a session.
func In(session *engine.Session) Analyzer { return Analyzer{session} }

// rewritten binds an edited copy of a tree that the sandbox has passed.
func (a Analyzer) rewritten(ctx context.Context, tree sqltree.Node) (*engine.Statement, error) {
	sql, err := a.session.Print(ctx, tree)
	if err != nil {
		return nil, err
	}
	columns, err := a.session.DescribeTrusted(ctx, sql)
	if err != nil {
		return nil, err
	}
	return &engine.Statement{SQL: sql, Columns: columns}, nil
}
