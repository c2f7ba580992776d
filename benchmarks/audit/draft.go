package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/result"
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

// draftColumns start with what a person has to check. Those that no question has a value for are left out.
var draftColumns = []struct {
	name, kind string
	value      func(datasets.Question) any
}{
	{"question", "VARCHAR", func(q datasets.Question) any { return q.Question }},
	{"expected_sql", "VARCHAR", func(q datasets.Question) any { return q.ExpectedSQL }},
	{"unconfirmed", "BOOLEAN", func(q datasets.Question) any { return q.Unconfirmed }},
	{"tags", "VARCHAR", func(q datasets.Question) any { return strings.Join(q.Tags, ", ") }},
	{"actual_sql", "VARCHAR", func(q datasets.Question) any { return q.ActualSQL }},
	{"catalog", "VARCHAR", func(q datasets.Question) any { return q.Catalog }},
	{"expected_result", "VARCHAR", func(q datasets.Question) any { return q.ExpectedResult.String() }},
	{"actual_result", "VARCHAR", func(q datasets.Question) any { return q.ActualResult.String() }},
}

// WriteDraft writes a report's draft as a benchmark file, with the log's last answers as its recorded ones.
func WriteDraft(workspace *engine.Workspace, draft []datasets.Question, target export.Target) (*export.Report, error) {
	const alwaysWritten = 5
	sheet := export.Sheet{Name: "Questions"}
	rows := make([][]any, len(draft))
	for i, column := range draftColumns {
		if i >= alwaysWritten && !slices.ContainsFunc(draft, func(q datasets.Question) bool { return column.value(q) != "" }) {
			continue
		}
		sheet.Columns = append(sheet.Columns, result.Column{Name: column.name, Type: column.kind})
		for r, q := range draft {
			rows[r] = append(rows[r], column.value(q))
		}
	}
	sheet.Rows = func(yield func([]result.Cell, error) bool) {
		for _, row := range rows {
			if !yield(export.Row(row...), nil) {
				return
			}
		}
	}
	return workspace.ExportJob(target).Write(sheet)
}
