package builtin

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/claims"
	"github.com/assay-eval/assay/engine/model"
)

const (
	mostQueries, shownRows = 4, 12
	planSchema             = `{"type":"object","properties":{"questions":` +
		`{"type":"array","items":{"type":"string"},"minItems":1,"maxItems":4}},"required":["questions"]}`
)

var (
	// severalParts finds the questions that are worth a plan. A small model would split any.
	severalParts = regexp.MustCompile(`(?i)\b(why|compar\w+|versus|vs|analy\w+|explain|overview|summar\w+|report|investigate|` +
		`drivers?|and (how|what|which|who|when|where))\b|[?？].+[?？]|^.{200,}`)
	citation = regexp.MustCompile(` ?\[(\d+(?:, ?\d+)*)\]`)
)

func (t *task) report(ctx context.Context) (spec.Answer, error) {
	questions, err := t.plan(ctx)
	if err != nil {
		return spec.Answer{}, err
	}
	answer := spec.Answer{Status: spec.Failed}
	for _, question := range questions {
		part, err := t.query(ctx, question, len(questions) == 1 && t.isUnclear())
		if err != nil || part.Status == spec.AskedBack {
			return part, err
		}
		cited := spec.CitedQuery{Question: question, SQL: part.SQL, Table: part.Table, Error: part.Error}
		answer.Queries = append(answer.Queries, cited)
		if part.Status == spec.Answered || answer.Status == spec.Failed {
			answer.Status = part.Status
			answer.SQL = part.SQL
			answer.Error = part.Error
		}
	}
	if answer.Status == spec.Answered {
		answer.Text, err = t.putInWords(ctx, answer.Queries)
		answer.Text = cite(answer.Text, answer.Queries)
	}
	return answer, err
}

func (t *task) plan(ctx context.Context) ([]string, error) {
	if !severalParts.MatchString(t.Question) {
		t.Record(spec.Step{Kind: "plan", Output: "One query will do."})
		return []string{t.Question}, nil
	}
	_, tables := t.schema.choose(wordsOf(t.Question), nil, t.model.ContextTokens()/2)
	var reply struct{ Questions []string }
	err := t.ask(ctx, spec.Step{Kind: "plan", Input: t.Question}, model.Request{
		System: "Split the user's question into as few simple questions as will answer it, in plain words, in JSON. " +
			"Each must stand alone and be answerable from these tables.\n\n" + tables + "\n\n" + t.today(),
		Earlier: []model.Turn{{
			User:  "How many visits were there in May, and which clinic had the most?",
			Reply: `{"questions": ["How many visits were there in May?", "Which clinic had the most visits in May?"]}`,
		}},
		User: t.Question, Schema: []byte(planSchema), MaxTokens: 200,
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

// putInWords has the model word some rows. If it says what they do not bear out, the rows themselves are returned.
func (t *task) putInWords(ctx context.Context, queries []spec.CitedQuery) (string, error) {
	var facts []string
	for i, q := range queries {
		if q.Table != nil {
			facts = append(facts, fmt.Sprintf("%s [%d]\n%s", q.Question, i+1, spec.Spell(q.Table, shownRows)))
		}
	}
	data := strings.Join(facts, "\n\n")
	system := "Answer the question from the results, in one or two sentences, in JSON. " +
		"Copy figures and names exactly. Add nothing else."
	sample := "There were 412 visits."
	if len(facts) > 1 {
		sample = "There were 412 visits [1]."
		system = "Answer the question from the results, in a short paragraph, in JSON. " +
			"Copy figures and names exactly. After each fact, cite its result, as in [1]."
	}
	var reply struct{ Answer string }
	err := t.ask(ctx, spec.Step{Kind: "words"}, model.Request{
		System: strings.Join(append([]string{system}, t.definition.Instructions...), "\n"),
		Earlier: []model.Turn{{
			User:  "Results:\nHow many visits were there? [1]\ncount: 412\n\nQuestion: How many visits were there?",
			Reply: textReply("answer", sample),
		}},
		User:      "Results:\n" + data + "\n\n" + asQuestion(t.Question),
		Schema:    json.RawMessage(textSchema("answer")),
		MaxTokens: 400,
	}, &reply)
	if err != nil || strings.TrimSpace(reply.Answer) == "" {
		return "", cmp.Or(err, errUnusable)
	}
	text := strings.TrimSpace(reply.Answer)
	sources := spec.Answer{Queries: queries}.Sources()
	checked := claims.Check(claims.Report{Text: text, Question: t.Question, Sources: sources}).Claims
	if i := slices.IndexFunc(checked, func(c claims.Claim) bool { return !c.Status.Holds() }); i >= 0 {
		why := "the rows are given as they are, since they do not bear out “" + checked[i].Text + "”"
		t.Record(spec.Step{Kind: "check", Error: why})
		text = data
		if !t.Report {
			text = spec.Spell(queries[0].Table, shownRows)
		}
	}
	if !t.Report {
		text = citation.ReplaceAllString(text, "")
	}
	return text, nil
}

// cite drops the citations of queries that failed or do not exist, and cites all the others if none is left.
// It also names each part of the question that no query answered.
func cite(text string, queries []spec.CitedQuery) string {
	var all, gaps string
	for i, q := range queries {
		if q.Table != nil {
			all += fmt.Sprintf(" [%d]", i+1)
		} else {
			gaps += "\n\nNo query could answer this part: " + q.Question
		}
	}
	text = citation.ReplaceAllStringFunc(text, func(cited string) (kept string) {
		for number := range strings.FieldsFuncSeq(cited, func(r rune) bool { return r < '0' || r > '9' }) {
			if one := " [" + number + "]"; strings.Contains(all, one) {
				kept += one
			}
		}
		return kept
	})
	if !citation.MatchString(text) {
		text += all
	}
	return strings.TrimSpace(text) + gaps
}
