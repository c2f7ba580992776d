package judge

import (
	"context"
	"sync"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge/internal/analysis"
)

// query is a statement and what is known from its text. Its rewritings are made once, however many variants it runs on.
type query struct {
	*engine.Statement
	analysis.Traits
	readsData bool
	tableRows int64 // in all the tables that it reads
	ranking   func() (*analysis.Ranking, error)
	choices   func() (*analysis.Choices, error)
}

func newQuery(ctx context.Context, session *engine.Session, statement *engine.Statement) *query {
	q := &query{
		Statement: statement,
		Traits:    analysis.In(session).Traits(statement),
		ranking:   sync.OnceValues(func() (*analysis.Ranking, error) { return analysis.In(session).Ranking(ctx, statement) }),
		choices:   sync.OnceValues(func() (*analysis.Choices, error) { return analysis.In(session).Choices(ctx, statement) }),
	}
	inputs := analysis.In(session).Inputs(statement)
	q.readsData = inputs.Tables != nil || inputs.Partial
	for _, table := range inputs.Tables {
		q.tableRows += table.Rows
	}
	return q
}

// as returns the query after an edit that reads the same data. With no statement it returns q itself.
func (q *query) as(ctx context.Context, session *engine.Session, statement *engine.Statement) *query {
	if statement == nil {
		return q
	}
	edited := newQuery(ctx, session, statement)
	edited.readsData = q.readsData
	return edited
}
