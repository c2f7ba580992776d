package builtin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/result"
)

const (
	tries, sqlTokens = 3, 400
	offerToAskBack   = `If the question is too unclear for a query, reply {"ask": "a short question to the user"}.`
)

// vague are words that rank without saying by what.
var vague = splitWords("best worst good bad better worse important loyal successful performing valuable interesting")

// isUnclear decides whether the model may ask back. Offered that every time, a small one takes it too often.
func (t *task) isUnclear() bool {
	if len(t.history()) > 0 {
		return false
	}
	texts := slices.Clone(t.definition.Instructions)
	for _, e := range t.schema.examples {
		texts = append(texts, e.Question)
	}
	for _, e := range t.schema.expressions {
		texts = append(append(texts, e.Name), e.Synonyms...)
	}
	for _, table := range t.schema.tables {
		texts = append(append(texts, table.Name, table.about.Description), table.about.Synonyms...)
		for _, c := range table.columns {
			texts = append(append(texts, c.name, c.about.Description), c.about.Synonyms...)
		}
	}
	known := wordsOf(texts...)
	asked := splitWords(t.Question)
	for _, word := range vague {
		if slices.Contains(asked, word) && !known[naming.Stem(word)] && !slices.Contains(asked, "by") {
			return true
		}
	}
	return wordsOf(t.Question).shared(known) == 0 && t.schema.mentions(t.Question) == nil
}

// query gets the rows that answer a question, with a briefing that shrinks once if it overflows the context.
func (t *task) query(ctx context.Context, question string, mayAskBack bool) (spec.Answer, error) {
	// At some three bytes to a token, tables get a third of the context.
	answer, err := t.write(ctx, question, mayAskBack, t.model.ContextTokens())
	if errors.Is(err, model.ErrTooLong) {
		return t.write(ctx, question, mayAskBack, t.model.ContextTokens()/3)
	}
	return answer, err
}

// write has the model write a query, and repair it while it fails and there are tries left.
func (t *task) write(ctx context.Context, question string, mayAskBack bool, budget int) (spec.Answer, error) {
	b := t.brief(question, budget)
	t.Record(spec.Step{Kind: "context", Input: b.system, Output: b.summary})
	for _, turn := range t.history() {
		if turn.Status == spec.AskedBack {
			b.examples = append(b.examples, model.Turn{User: asQuestion(turn.Question), Reply: textReply("ask", turn.Text)})
		} else {
			b.examples = append(b.examples, sqlTurn(asQuestion(turn.Question), turn.SQL))
		}
	}
	request := b.request(question)
	if mayAskBack {
		request = b.request(question, offerToAskBack)
		request.Schema = []byte(`{"anyOf":[` + textSchema("sql") + "," + textSchema("ask") + "]}")
	}
	kind := "write"
	for try := 1; ; try++ {
		var reply struct{ SQL, Ask string }
		err := t.ask(ctx, spec.Step{Kind: kind, Input: request.User}, request, &reply)
		reply.SQL = engine.QueryIn(reply.SQL)
		switch {
		case err != nil:
			return spec.Answer{}, err
		case reply.SQL == "" && reply.Ask != "":
			return spec.Answer{Status: spec.AskedBack, Text: reply.Ask}, nil
		case strings.TrimSpace(reply.SQL) == "", strings.Contains(reply.SQL, "```"):
			return spec.Answer{}, errUnusable
		}
		sql := t.withDefaults(strings.TrimSpace(reply.SQL), b.defaults)
		sql, table, err := t.runMended(ctx, sql)
		if !fault.IsOfQuery(err) {
			return spec.Answer{Status: spec.Answered, SQL: sql, Table: table}, err
		}
		if try == tries {
			return failed(sql, err), nil
		}
		kind = "repair"
		advice := t.schema.advise(sql, t.Dialect)
		if try == 1 {
			request = b.repairRequest(question, sql, err, advice)
		} else {
			// Shown its own query, a small model tends to repeat it. So the last try starts afresh.
			request = b.request(question, append(advice, "Keep the query simple.")...)
		}
	}
}

// request asks for a query, with the notes between the hints and the question.
func (b briefing) request(question string, notes ...string) model.Request {
	lines := slices.Concat(b.hints, notes, []string{asQuestion(question)})
	return model.Request{
		System:    b.system,
		Earlier:   b.examples,
		User:      strings.TrimSpace(strings.Join(lines, "\n")),
		Schema:    []byte(textSchema("sql")),
		MaxTokens: sqlTokens,
	}
}

// repairRequest shows the model its failed query, and asks for a better one.
func (b briefing) repairRequest(question, sql string, failure error, advice []string) model.Request {
	request := b.request(question)
	request.Earlier = append(slices.Clone(b.examples), sqlTurn(request.User, sql))
	lines := append([]string{"That query failed: " + firstLine(failure)}, advice...)
	lines = append(lines, "Write a corrected query.", asQuestion(question))
	request.User = strings.Join(lines, "\n")
	return request
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return phrase.Excerpt(line, 200)
}

// failed leaves a refused query out of the answer, so that nobody runs or grades it without the agent's limits.
func failed(sql string, err error) spec.Answer {
	if fault.IsRefusal(err) {
		sql = ""
	}
	if fault.CodeOf(err) == fault.Unsupported {
		return spec.Answer{Status: spec.Unusable, SQL: sql, Error: firstLine(err)} // assay's shortcoming, not the model's
	}
	return spec.Answer{Status: spec.Failed, SQL: sql, Error: firstLine(err)}
}

// runMended runs a query, and then the query with the slips mended that code can mend.
func (t *task) runMended(ctx context.Context, sql string) (string, *result.Document, error) {
	mended := func(better string) string {
		if better != sql {
			t.Record(spec.Step{Kind: "mend", Input: sql, Output: better})
		}
		return better
	}
	sql = mended(t.schema.respell(sql, t.Dialect))
	table, err := t.run(ctx, sql)
	if better := t.schema.mend(sql, t.Dialect); fault.CodeOf(err) == fault.Query && better != sql {
		sql = mended(t.schema.respell(better, t.Dialect))
		table, err = t.run(ctx, sql)
	}
	return sql, table, err
}

func (t *task) run(ctx context.Context, sql string) (*result.Document, error) {
	start := time.Now()
	step := spec.Step{Kind: "query", Input: sql}
	query := t.schema.query(sql, t.Dialect)
	query.QuerySettings = t.Settings
	found, err := t.workspace.Query(ctx, query)
	if err != nil {
		t.record(step, "", start, err)
		return nil, err
	}
	table := spec.Shown(found)
	count := fmt.Sprint("Rows: ", len(table.Rows))
	if table.Truncated {
		count += " and more"
	}
	t.record(step, count, start, nil)
	return table, nil
}
