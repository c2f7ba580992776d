package audit

import (
	"cmp"
	"slices"

	"github.com/assay-eval/assay/benchmarks/report"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
)

// draft proposes a ground truth for the most asked questions. Being common does not make it right, so none is confirmed.
func (a *auditor) draft(questions []*question, contests []*contest) []datasets.Question {
	unsteady := map[*question]bool{}
	for _, c := range contests {
		unsteady[c.question] = c.differs()
	}
	draft := []datasets.Question{}
	for _, q := range questions[:min(len(questions), cmp.Or(a.DraftSize, DefaultDraftSize))] {
		drafted := datasets.Question{
			Question: q.text, Catalog: cmp.Or(q.catalog, a.Catalog), Unconfirmed: true, ActualSQL: q.last.sql,
		}
		if !q.last.ran() {
			drafted.ActualResult = q.last.loggedResult()
		}
		proposeTruth(&drafted, q)
		if unsteady[q] {
			drafted.Tags = append(drafted.Tags, "answers differ")
		}
		draft = append(draft, drafted)
	}
	return draft
}

// proposeTruth takes the commonest result that has rows. A question that never got one is still worth asking.
func proposeTruth(drafted *datasets.Question, q *question) {
	here := campsOf(q, (*answer).fingerprintHere)
	logged := campsOf(q, (*answer).fingerprintInLog)
	withRows := slices.IndexFunc(here, func(c *camp) bool { return c.outcome == gaveRows })
	switch {
	case withRows >= 0:
		drafted.ExpectedSQL = here[withRows].sql
	case len(logged) > 0:
		drafted.ExpectedResult = datasets.Results{*logged[0].loggedResult()}
		drafted.Tags = []string{"logged rows"}
	case len(here) > 0:
		drafted.ExpectedSQL = here[0].sql
		drafted.Tags = []string{"returns nothing"}
	default:
		drafted.Tags = []string{"no query runs"}
	}
}

// WriteDraft writes a report's draft as a benchmark file, with the log's last answers as its recorded ones.
// It starts with what a person has to check, and leaves out the other columns that no question has a value for.
func WriteDraft(workspace *engine.Workspace, draft []datasets.Question, target export.Target) (*export.Report, error) {
	fields := lists.Map([]string{"question", "expected_sql", "unconfirmed", "tags", "actual_sql"}, datasets.FieldNamed)
	for _, name := range []string{"catalog", "expected_result", "actual_result"} {
		field := datasets.FieldNamed(name)
		if slices.ContainsFunc(draft, func(q datasets.Question) bool { return field.Text(&q) != "" }) {
			fields = append(fields, field)
		}
	}
	return report.Questions(workspace, draft, fields, target)
}
