package builtin

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/agent/internal/planner"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/model"
)

const (
	mostQueries, shownRows = 4, 12
	splitSchema            = `{"type":"object","properties":{"questions":` +
		`{"type":"array","items":{"type":"string"},"minItems":1,"maxItems":4}},"required":["questions"]}`
)

var (
	// severalParts finds the questions that are worth splitting. A small model would split any.
	severalParts = regexp.MustCompile(`(?i)\b(why|compar\w+|versus|vs|analy\w+|explain|overview|summar\w+|report|investigate|` +
		`drivers?|and (how|what|which|who|when|where))\b|[?？].+[?？]|^.{200,}`)
	nextClause = regexp.MustCompile(`(?i)(,? and|[?.;])\s+(?:and )?((?:how|what|which|who)\b)`)
)

func (t *task) report(ctx context.Context) (spec.Answer, error) {
	parts, err := t.planParts(ctx)
	if err == nil && parts == nil {
		parts, err = t.writeParts(ctx)
	}
	if err != nil {
		return spec.Answer{}, err
	}
	answer := spec.Answer{Status: spec.Failed, Queries: citedOf(parts)}
	for _, p := range parts {
		if p.Status == spec.AskedBack {
			return p.Answer, nil
		}
		if p.Status == spec.Answered || answer.Status == spec.Failed {
			answer.Status, answer.SQL, answer.Error = p.Status, p.SQL, p.Error
		}
	}
	if answer.Status == spec.Answered {
		answer.Text, err = t.wordsFor(ctx, parts)
	}
	return answer, err
}

func citedOf(parts []part) []spec.CitedQuery {
	return lists.Map(parts, func(p part) spec.CitedQuery {
		return spec.CitedQuery{Question: p.question, SQL: p.SQL, Table: p.Table, Error: p.Error}
	})
}

// planParts runs a plan for each clause of the question, and then those around the first. It returns nil unless
// every clause has a plan.
func (t *task) planParts(ctx context.Context) (parts []part, err error) {
	q := t.asked()
	clauses := strings.Split(nextClause.ReplaceAllString(q.Text, "\x00and $2"), "\x00")
	var plans []planner.Reading
	for _, q.Text = range clauses {
		if q.Last, err = t.planFor(ctx, q); err != nil || q.Last == nil {
			return nil, err
		}
		q.IsLater, plans = true, append(plans, *q.Last)
	}
	for i, r := range append(plans, t.schema.planner.Around(plans[0], t.Now)...) {
		isAgain := slices.ContainsFunc(parts, func(p part) bool { return p.SQL == r.SQL })
		if isAgain || i >= len(plans) && (len(parts) >= mostQueries || !parts[0].hasFacts()) {
			continue
		}
		p, err := t.runPlan(ctx, &r)
		if err != nil || p.Status == "" && i < len(plans) {
			return nil, err
		}
		// A change with a gap in it is from a period that has no rows.
		if i < len(plans) || p.hasFacts() && (r.Plan.By != nil || !slices.Contains(p.Table.Rows[0], nil)) {
			parts = append(parts, p)
		}
	}
	return parts, nil
}

// writeParts has the model split the question, and answers each piece.
func (t *task) writeParts(ctx context.Context) (parts []part, err error) {
	questions, err := t.split(ctx)
	if err != nil {
		return nil, err
	}
	for _, question := range questions {
		p := part{question: question}
		if question == t.Question {
			p.Answer, err = t.query(ctx, question, len(questions) == 1 && t.isUnclear())
		} else {
			p, err = t.solve(ctx, question, planner.Question{Text: question, Now: t.Now, IsReport: true}, false)
		}
		if parts = append(parts, p); err != nil {
			return nil, err
		}
	}
	return parts, nil
}

func (t *task) split(ctx context.Context) ([]string, error) {
	if !severalParts.MatchString(t.Question) {
		t.Record(spec.Step{Kind: "split", Output: "One query will do."})
		return []string{t.Question}, nil
	}
	_, tables := t.schema.choose(wordsOf(t.Question), nil, t.model.ContextTokens()/2)
	var reply struct{ Questions []string }
	err := t.ask(ctx, spec.Step{Kind: "split", Input: t.Question}, model.Request{
		System: "Split the user's question into as few simple questions as will answer it, in plain words, in JSON. " +
			"Each must stand alone and be answerable from these tables.\n\n" + tables + "\n\n" + t.today(),
		Earlier: []model.Turn{{
			User:  "How many visits were there in May, and which clinic had the most?",
			Reply: `{"questions": ["How many visits were there in May?", "Which clinic had the most visits in May?"]}`,
		}},
		User: t.Question, Schema: []byte(splitSchema), MaxTokens: 200,
	}, &reply)
	var questions []string
	for _, question := range reply.Questions {
		question = strings.TrimSpace(question)
		if question != "" && !slices.Contains(questions, question) && len(questions) < mostQueries {
			questions = append(questions, question)
		}
	}
	if err == nil && questions == nil {
		err = errUnusable
	}
	return questions, err
}
