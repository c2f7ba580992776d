package judge

import (
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge/internal/outline"
)

// PlainSQL returns the same text for queries that differ only in layout, comments, letter case and aliases.
func PlainSQL(sql, dialect string) string {
	syntax, _ := engine.SyntaxOf(dialect) // a file of another release may name one that this lacks
	return outline.Plain(engine.QueryIn(sql), syntax)
}
