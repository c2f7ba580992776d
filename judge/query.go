package judge

import (
	"context"
	"sync"

	"github.com/assay-eval/assay/engine"
)

// query is a statement and what is known from its text. Its rewritings are made once, however many variants it runs on.
type query struct {
	*engine.Statement
	engine.Traits
	readsData bool
	tableRows int64 // in all the tables that it reads
	ranking   func() (*engine.Ranking, error)
	choices   func() (*engine.Choices, error)
}

func newQuery(ctx context.Context, session *engine.Session, statement *engine.Statement) *query {
	q := &query{
		Statement: statement,
		Traits:    session.Traits(statement),
		ranking:   sync.OnceValues(func() (*engine.Ranking, error) { return session.Ranking(ctx, statement) }),
		choices:   sync.OnceValues(func() (*engine.Choices, error) { return session.Choices(ctx, statement) }),
	}
	reading := session.Reading(statement)
	q.readsData = reading.Tables != nil || reading.Partial
	for _, table := range reading.Tables {
		q.tableRows += table.Rows
	}
	return q
}
