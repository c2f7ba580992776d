package builtin

import (
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/planner"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/plan"
)

// load reads the data's values, how its tables belong together, and what the agent calls them.
func (s *Schema) load(ctx context.Context, workspace *engine.Workspace, dialect string) error {
	d := s.definition
	d.Dialect, d.Expressions, d.Examples = dialect, s.expressions, s.examples
	if err := s.sample(ctx, workspace); err != nil {
		return err
	}
	ctx = engine.Within(ctx, func() (*engine.Access, error) { return &s.Access, nil })
	model, err := plan.Learn(ctx, workspace, s.Data(d))
	if err != nil {
		return err
	}
	if len(d.Joins) == 0 {
		s.takeJoins(model.Joins)
	}
	s.planner = planner.New(model, d, func(c *plan.Column) []string {
		if t := s.tableOf(c.Table); t != nil && t.column(c.Name) != nil {
			return t.column(c.Name).values
		}
		return nil
	})
	return nil
}

func (s *Schema) tableOf(learnt *plan.Table) *table {
	source := learnt.Source
	return first(s.tables, func(t *table) bool {
		return t.Catalog == source.Catalog && t.Schema == source.Schema && t.Name == source.Name
	})
}

// asked returns the prompt as a question for the planner. The last plan is not stored: each earlier question is read
// again, and the plan that gives its query is the one that it had.
func (t *task) asked() planner.Question {
	q := planner.Question{Now: t.Now, IsReport: t.Report}
	var unclear string // a question that the next turn completes
	for _, turn := range t.Earlier {
		q.Text, unclear = completed(unclear, turn.Question), ""
		if turn.Status == spec.AskedBack {
			unclear = q.Text
			continue
		}
		gives := func(r planner.Reading) bool {
			return r.SQL == turn.SQL || len(turn.Queries) > 0 && r.SQL == turn.Queries[0].SQL
		}
		readings := t.schema.planner.Read(q)
		q.IsLater, q.Last = true, nil
		if at := slices.IndexFunc(readings, gives); at >= 0 {
			q.Last = &readings[at]
		}
	}
	q.Text = completed(unclear, t.Question)
	return q
}

// completed joins "Who is our best customer?" and the "Revenue" that replies to "By what?".
func completed(unclear, reply string) string {
	if unclear == "" {
		return reply
	}
	return strings.TrimRight(unclear, "?. ") + " by " + strings.TrimPrefix(strings.TrimPrefix(reply, "By "), "by ")
}

// planFor returns the plan for a question, or nil if it needs a query of the model's own.
func (t *task) planFor(ctx context.Context, q planner.Question) (*planner.Reading, error) {
	readings := t.schema.planner.Read(q)
	if readings == nil {
		return nil, nil
	}
	choice := planner.ChoiceOf(readings)
	if choice == nil {
		return &readings[0], nil
	}
	var reply map[string]string
	request := choice.Request(q.Text, t.definition.Instructions)
	if err := t.ask(ctx, spec.Step{Kind: "choose", Input: request.User}, request, &reply); isUnusable(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if chosen, has := choice.Chosen(reply); has {
		return &chosen, nil
	}
	return nil, nil
}

// part is a query of an answer, with the plan that it has, if any.
type part struct {
	spec.Answer
	question string
	plan     *planner.Reading
}

// runPlan returns a part with no status if the query fails.
func (t *task) runPlan(ctx context.Context, r *planner.Reading) (part, error) {
	words := r.Plan.Words()
	t.Record(spec.Step{Kind: "plan", Output: words})
	table, err := t.run(ctx, r.SQL)
	if fault.IsOfQuery(err) {
		return part{}, nil
	}
	answer := spec.Answer{Status: spec.Answered, SQL: r.SQL, Table: table}
	return part{answer, strings.ToUpper(words[:1]) + words[1:], r}, err
}

// solve answers by a plan where there is one, and else has the model write the query.
func (t *task) solve(ctx context.Context, question string, q planner.Question, mayAskBack bool) (part, error) {
	r, err := t.planFor(ctx, q)
	if err != nil {
		return part{}, err
	}
	if r != nil {
		if planned, err := t.runPlan(ctx, r); err != nil || planned.Status != "" {
			return planned, err
		}
	}
	answer, err := t.query(ctx, question, mayAskBack && t.isUnclear())
	return part{Answer: answer, question: question}, err
}
