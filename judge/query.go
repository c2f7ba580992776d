package judge

import (
	"context"
	"sync"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/forms"
)

// query is a statement and what is known from its text. Its rewritings are made once, however many variants it runs on.
type query struct {
	*engine.Statement
	analysis.Traits
	readsData bool
	tableRows int64 // in all the tables that it reads
	ranking   func() (*analysis.Ranking, error)
	choices   func() (*analysis.Choices, error)

	// If the query converts the forms of another, it has that one's sort, LIMIT and ranking.
	source  *query
	through func(from, carried string) string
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

// converted returns the query that gives a side's converted rows.
func (q *query) converted(ctx context.Context, session *engine.Session, side *forms.Side) *query {
	if side.Base != q.Statement {
		q = q.as(ctx, session, side.Base)
	}
	if side.Statement == q.Statement {
		return q
	}
	outer := q.as(ctx, session, side.Statement)
	if q.Limited && !side.KeepsRows() {
		return outer // its LIMIT counts other rows, so it is left as a free pick in a subquery
	}
	return outer.over(q, side.Through)
}

func (q *query) over(source *query, through func(from, carried string) string) *query {
	outer := *q
	outer.source, outer.through = source, through
	outer.Sorted, outer.Limited, outer.ranking = source.Sorted, source.Limited, source.ranking
	outer.choices = func() (*analysis.Choices, error) {
		if choices, err := source.choices(); choices == nil {
			return nil, err
		}
		return q.choices()
	}
	return &outer
}

// edited is as, for an edit that the query's source needs too.
func (q *query) edited(
	ctx context.Context, session *engine.Session, edit func(*engine.Statement) (*engine.Statement, error),
) (*query, error) {
	statement, err := edit(q.Statement)
	if err != nil || q.source == nil {
		return q.as(ctx, session, statement), err
	}
	source, err := q.source.edited(ctx, session, edit)
	return q.as(ctx, session, statement).over(source, q.through), err
}

// ranked returns an item for FROM with all the rows of a ranking as the query gives them, and their tie as _tie.
func (q *query) ranked(ranking *analysis.Ranking) string {
	if q.source != nil {
		return q.through(q.source.ranked(ranking), "_tie")
	}
	return "(SELECT *, " + tieOf(ranking) + " AS _tie FROM " + ranking.Statement.Relation() + ")"
}
