package sandbox

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// Statement is a query that the sandbox has passed, with what it was made from.
type Statement struct {
	SQL     string // as DuckDB runs it
	Columns []result.Column

	Syntax     sqltext.Syntax
	Tokens     []sqltext.Token // as the author wrote them, before any translation
	ViewTokens []sqltext.Token // of the views that it reads
	Views      []Table         // those that it names, each once
	Tree       sqltree.Node    // of the statement's SQL
	StandIn    bool            // the tree is that of PivotStandIn: good for reading, not for printing
}

// AllTokens returns all that people wrote of the statement: its own tokens, and then those of its views.
func (s *Statement) AllTokens() []sqltext.Token {
	return append(slices.Clip(s.Tokens), s.ViewTokens...)
}

// Relation returns the query as an item for FROM, with its columns named c0, c1 and so on.
func (s *Statement) Relation() string {
	return "(\n" + s.SQL + "\n) AS query(" + strings.Join(s.Positions(), ", ") + ")"
}

// Positions returns those names.
func (s *Statement) Positions() []string {
	return lists.Times(len(s.Columns), func(i int) string { return fmt.Sprint("c", i) })
}
