package engine

import (
	"github.com/assay-eval/assay/engine/internal/dialect"
	"github.com/assay-eval/assay/engine/internal/script"
)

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
