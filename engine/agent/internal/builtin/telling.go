package builtin

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/claims"
	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/result"
)

var citation = regexp.MustCompile(` ?\[(\d+(?:, ?\d+)*)\]`)

// hasFacts reports whether a part's rows say anything. No rows, or a sum of none, may as well be the query's fault,
// and so may a count of none if the model wrote the query.
func (p part) hasFacts() bool {
	isValue := func(cell any) bool { return cell != nil && (p.plan != nil || result.CellOf(cell).Text != "0") }
	hasValue := func(row []any) bool { return slices.ContainsFunc(row, isValue) }
	return p.Table != nil && (len(p.Table.Rows) > 1 || slices.ContainsFunc(p.Table.Rows, hasValue))
}

// spelled writes a part's question, its number and its first rows.
func (p part) spelled(number int) string {
	return fmt.Sprintf("%s [%d]\n%s", p.question, number, spec.Spell(p.Table, shownRows))
}

// wordsFor says what the parts found, and then which found nothing. If the rows do not bear the words out, they are
// given as they are.
func (t *task) wordsFor(ctx context.Context, parts []part) (text string, err error) {
	var told, rows, gaps []string
	for i, p := range parts {
		switch {
		case p.hasFacts() && t.Report:
			rows = append(rows, p.spelled(i+1))
		case p.hasFacts():
			rows = append(rows, spec.Spell(p.Table, shownRows))
		case p.Table != nil:
			gaps = append(gaps, "The query for “"+p.question+"” found nothing. That may be the query's fault, so check it.")
		default:
			gaps = append(gaps, "No query could answer this part: "+p.question)
		}
		if p.hasFacts() && p.plan != nil {
			end := fmt.Sprintf(" [%d].", i+1)
			told = append(told, strings.Join(p.plan.Tell(p.Table), end+" ")+end)
		}
	}
	if text = strings.Join(told, "\n\n"); len(told) < len(rows) {
		if text, err = t.putInWords(ctx, parts); err != nil {
			return "", err
		}
	}
	if text = cite(text, parts); !t.Report {
		text = citation.ReplaceAllString(text, "")
	}
	if !t.isBorneOut(text, parts) {
		text = strings.Join(rows, "\n\n")
	}
	return strings.TrimSpace(strings.Join(append([]string{text}, gaps...), "\n\n")), nil
}

func (t *task) isBorneOut(text string, parts []part) bool {
	sources := spec.Answer{Queries: citedOf(parts)}.Sources()
	checked := claims.Check(claims.Report{Text: text, Question: t.Question, Sources: sources}).Claims
	at := slices.IndexFunc(checked, func(c claims.Claim) bool { return !c.Status.Holds() })
	if at >= 0 {
		why := "the rows are given as they are, since they do not bear out “" + checked[at].Text + "”"
		t.Record(spec.Step{Kind: "check", Input: text, Error: why})
	}
	return at < 0
}

// putInWords has the model word the parts that found something.
func (t *task) putInWords(ctx context.Context, parts []part) (string, error) {
	var facts []string
	for i, p := range parts {
		if p.hasFacts() {
			facts = append(facts, p.spelled(i+1))
		}
	}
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
		User:      "Results:\n" + strings.Join(facts, "\n\n") + "\n\n" + asQuestion(t.Question),
		Schema:    json.RawMessage(textSchema("answer")),
		MaxTokens: 400,
	}, &reply)
	if err != nil || strings.TrimSpace(reply.Answer) == "" {
		return "", cmp.Or(err, errUnusable)
	}
	return strings.TrimSpace(reply.Answer), nil
}

// cite drops the citations of parts that found nothing or do not exist, and cites all the others if none is left.
func cite(text string, parts []part) string {
	all := strings.Join(lists.Times(len(parts), func(i int) string {
		if !parts[i].hasFacts() {
			return ""
		}
		return fmt.Sprintf(" [%d]", i+1)
	}), "")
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
	return strings.TrimSpace(text)
}
