package claims

import (
	"context"
	"fmt"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
)

// WithRows runs the SQL of each source that has no rows, where and how a query says. SQL may be several queries.
// One that does not run, or that filters old data by the clock, says nothing of the words and is left out.
func WithRows(ctx context.Context, workspace *engine.Workspace, how engine.Query, sources []Source) (all []Source, _ error) {
	const mostQueries = 20
	for _, source := range sources {
		if source.Rows != nil {
			all = append(all, source)
			continue
		}
		queries := workspace.QueriesIn(source.SQL, how.Dialect)
		for i, sql := range queries[:min(len(queries), mostQueries)] {
			how.SQL = sql
			table, err := workspace.Query(ctx, how)
			if ctx.Err() != nil || fault.CodeOf(err) == fault.Internal {
				return nil, err
			}
			if len(queries) > 1 {
				source.Name = fmt.Sprint("query ", i+1)
			}
			if err == nil && table.StaleData == "" {
				all = append(all, Source{Name: source.Name, SQL: sql, Rows: table.Document().AsRows()})
			}
		}
	}
	return all, nil
}
