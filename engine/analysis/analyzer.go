// Package analysis reads and rewrites prepared queries for the judge: what a query reads, how it sorts,
// where it is free to pick among rows, and which conditions its rows depend on.
//
// It is not an API. It is importable only because judge cannot import engine/internal, and it may change in any release.
package analysis

import (
	"context"

	"github.com/assay-eval/assay/engine/internal/prepared"
	"github.com/assay-eval/assay/engine/internal/sandbox"
	"github.com/assay-eval/assay/engine/internal/sqltext"
	"github.com/assay-eval/assay/engine/internal/sqltree"
	"github.com/assay-eval/assay/engine/result"
)

// Statement is engine.Statement.
type Statement = prepared.Statement

// Host is the session in which the statements were prepared.
type Host interface {
	// Trusted is engine.Session.Trusted.
	Trusted(ctx context.Context, sql string) ([][]result.Cell, error)
	// Print writes a query's tree as SQL.
	Print(ctx context.Context, query sqltree.Node) (string, error)
	// DescribeTrusted returns the columns of a query, without the sandbox's check.
	DescribeTrusted(ctx context.Context, sql string) ([]result.Column, error)
	// Lex splits untrusted text into tokens, and refuses it if it is past the limits.
	Lex(syntax sqltext.Syntax, sql string) ([]sqltext.Token, error)
}

// Analyzer works on the statements of one session. engine.Session.Analyzer returns one.
type Analyzer struct {
	host       Host
	scope      sandbox.Scope
	fixedClock bool
}

// New returns an Analyzer. With fixedClock, the clock gives the same instant in every session.
func New(host Host, scope sandbox.Scope, fixedClock bool) Analyzer {
	return Analyzer{host: host, scope: scope, fixedClock: fixedClock}
}

// rewritten binds an edited copy of a tree that the sandbox has passed.
func (a Analyzer) rewritten(ctx context.Context, tree sqltree.Node) (*Statement, error) {
	sql, err := a.host.Print(ctx, tree)
	if err != nil {
		return nil, err
	}
	columns, err := a.host.DescribeTrusted(ctx, sql)
	if err != nil {
		return nil, err
	}
	return &Statement{SQL: sql, Columns: columns}, nil
}

func treeOf(statement *Statement) sqltree.Node { return prepared.SourceOf(statement).Tree }

func tokensOf(statement *Statement) []sqltext.Token { return prepared.SourceOf(statement).AllTokens() }

// isStandIn reports whether the statement's tree cannot be printed back, as for a PIVOT that finds its own columns.
func isStandIn(statement *Statement) bool { return prepared.SourceOf(statement).StandIn }
