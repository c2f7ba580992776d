package engine

import (
	"context"

	"github.com/assay-eval/assay/engine/analysis"
	"github.com/assay-eval/assay/engine/result"
)

// These released names forward to package analysis, and keep working.

// Traits are what a query's text says about its rows.
//
// Deprecated: this serves only the judge; use judge.Compare.
type Traits = analysis.Traits

// Ranking is a sorted query without its LIMIT and OFFSET, and with its sort keys as columns.
//
// Deprecated: this serves only the judge; use judge.Compare.
type Ranking = analysis.Ranking

// Reading is what a query takes from the data.
//
// Deprecated: this serves only the judge; use judge.Compare.
type Reading = analysis.Inputs

// Comparison is a place where a query sets columns against each other, or against constants.
//
// Deprecated: this serves only the judge; use judge.Compare.
type Comparison = analysis.Comparison

// Traits reads a statement's traits.
//
// Deprecated: this serves only the judge; use judge.Compare.
func (s *Session) Traits(statement *Statement) Traits { return s.Analyzer().Traits(statement) }

// Ranking rewrites a statement that has a top-level ORDER BY or LIMIT.
//
// Deprecated: this serves only the judge; use judge.Compare.
func (s *Session) Ranking(ctx context.Context, statement *Statement) (*Ranking, error) {
	return s.Analyzer().Ranking(ctx, statement)
}

// TieBroken returns the statement with its ties broken towards the lowest values, or the highest,
// until the next call. It returns nil if the statement is not free to pick among rows.
//
// Deprecated: this serves only the judge; use judge.Compare.
func (s *Session) TieBroken(ctx context.Context, statement *Statement, highest bool) (*Statement, error) {
	choices, err := s.Analyzer().Choices(ctx, statement)
	if choices == nil {
		return nil, err
	}
	if highest {
		return s.Analyzer().Pick(ctx, choices, "create_sort_key(tied, 'DESC NULLS LAST')")
	}
	return s.Analyzer().Pick(ctx, choices, "tied")
}

// Reading returns what the statements read, together.
//
// Deprecated: this serves only the judge; use judge.Compare.
func (s *Session) Reading(statements ...*Statement) Reading {
	return s.Analyzer().Inputs(statements...)
}

// SameSQL reports whether sql is written as a statement was, but for spacing, comments and harmless letter case.
//
// Deprecated: this serves only the judge; use judge.Compare.
func (s *Session) SameSQL(statement *Statement, sql string) bool {
	return s.Analyzer().SameSQL(statement, sql)
}

// Source returns a table as an item for FROM, with its columns named c0, c1 and so on, and the version of its data.
//
// Deprecated: this serves only the judge; use judge.Compare.
func (s *Session) Source(table Table) (from, version string) { return s.Analyzer().Source(table) }

// Substitute sets the rows of a temporary table that stands in for a loaded one.
//
// Deprecated: this serves only the judge; use judge.Compare.
func (s *Session) Substitute(ctx context.Context, table Table, rows [][]result.Cell) error {
	return s.Analyzer().Substitute(ctx, table, rows)
}

// OnSubstitutes returns a statement that reads the substitute of each of its tables.
//
// Deprecated: this serves only the judge; use judge.Compare.
func (s *Session) OnSubstitutes(ctx context.Context, statement *Statement) (*Statement, error) {
	return s.Analyzer().OnSubstitutes(ctx, statement)
}
