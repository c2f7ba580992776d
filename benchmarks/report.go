package benchmarks

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/assay-eval/assay/benchmarks/internal/report"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state/runs"
	"github.com/assay-eval/assay/judge"
)

// reportOf gathers what a report says of a run, with at most so many of its failures. diff may be nil.
func reportOf(ctx context.Context, workspace *engine.Workspace, run *Run, diff *RunDiff, most int) (*report.Report, error) {
	r := &report.Report{
		Run: run.ID, Name: run.Name, Score: scoreOf(run.Summary), Times: run.Timing.Times(), Tokens: run.Timing.TokensUsed(),
		Facts: factsOf(run), Notes: notesOf(run),
	}
	if s := run.Statistics; s != nil {
		r.Interval = &report.Interval{Low: s.Interval.Low, High: s.Interval.High, Questions: s.Clusters}
	}
	for _, tag := range run.Tags {
		r.Tags = append(r.Tags, report.Tag{Name: tag.Tag, Score: scoreOf(tag.Summary)})
	}
	slices.SortStableFunc(r.Tags, func(a, b report.Tag) int { return cmp.Compare(a.Percent(a.Good), b.Percent(b.Good)) })
	var regressions []Shift
	if diff != nil {
		r.Baseline = baselineOf(diff)
		regressions = diff.Regressions()
	}
	var err error
	r.Failures, err = failuresOf(ctx, workspace, run.Header, regressions, most)
	return r, err
}

func scoreOf(s Summary) report.Score {
	return report.Score{Good: s.Good, Bad: s.Bad, Review: s.NeedsReview, Pending: s.Pending}
}

func factsOf(run *Run) (facts []report.Fact) {
	for _, detail := range detailsOf(run) {
		facts = append(facts, report.Fact{Name: detail.item, Value: detail.detail})
	}
	for _, row := range trustRows(run) {
		facts = append(facts, report.Fact{Name: row.item, Value: fmt.Sprintf("%v · %s", row.value, row.detail)})
	}
	return facts
}

// notesOf starts with what bears on the score, as Markdown has room for only a few.
func notesOf(run *Run) (notes []string) {
	if run.Message != "" {
		notes = append(notes, fmt.Sprintf("The run is %s: %s", run.Status, run.Message))
	}
	for _, doubt := range run.Doubts {
		answers := english.Plural(doubt.Count, "good answer", "")
		notes = append(notes, fmt.Sprintf("%s in doubt (%s). %s", answers, doubt.Code, doubt.Message))
	}
	return append(notes, run.Notes...)
}

func baselineOf(d *RunDiff) *report.Baseline {
	b := &report.Baseline{
		Name: d.BeforeName(), Before: scoreOf(d.SharedBefore), After: scoreOf(d.SharedAfter), Conclusion: d.Conclusion,
		Fixed: len(d.Fixed), Broken: len(d.Broken), Undecided: len(d.Undecided), Unchanged: d.Unchanged,
		Times: d.Timing.Times(), Tokens: d.Timing.TokensUsed(),
	}
	for _, change := range d.Changes {
		b.Changes = append(b.Changes, change.Message)
	}
	return b
}

// failuresOf returns the regressions, then the other bad answers, and then those to review.
func failuresOf(
	ctx context.Context, workspace *engine.Workspace, run Header, regressions []Shift, most int,
) (failures []report.Failure, err error) {
	var filters []runs.ResultFilter
	regressed := map[int]bool{}
	for _, shift := range regressions[:min(len(regressions), most)] {
		regressed[shift.After.Number] = true
		filters = append(filters, runs.ResultFilter{Number: shift.After.Number})
	}
	filters = append(filters, runs.ResultFilter{Verdict: string(judge.Bad)})
	filters = append(filters, runs.ResultFilter{Verdict: string(judge.NeedsReview)})
	for _, filter := range filters {
		for result, err := range eachResult(ctx, workspace, run.ID, runs.Selection{ResultFilter: filter, WithDiff: true}) {
			if err != nil || len(failures) == most {
				return failures, err
			}
			listedAlready := regressed[result.Number] && filter.Number == 0
			if !listedAlready {
				failures = append(failures, failureOf(result, run.Mode, regressed[result.Number]))
			}
		}
	}
	return failures, nil
}

func failureOf(result Result, mode string, regressed bool) report.Failure {
	f := report.Failure{
		Grade: result.Grade, Number: result.Number, Question: result.Question.Question,
		Review: result.Relabelled(), Regressed: regressed,
	}
	if result.Repeat > 0 {
		f.Question += fmt.Sprintf(" (repeat %d)", result.Repeat)
	}
	f.Expected, f.Actual = result.sides(mode)
	return f
}

// sides returns the ground truth and the answer as people read them: queries or words, or else what stood in for them.
func (r Result) sides(mode string) (expected, actual string) {
	expected = cmp.Or(r.ExpectedSQL, r.ExpectedAnswer)
	actual = cmp.Or(r.ActualSQL, r.ActualAnswer)
	if mode == AgentMode {
		expected = cmp.Or(r.ExpectedAnswer, r.ExpectedSQL)
		actual = r.ActualAnswer
	}
	switch {
	case r.Expect != "":
		expected = "A " + r.Expect
	case r.Against != nil && r.Against.SQL != "":
		expected = fmt.Sprintf("-- The nearest of %d right answers\n%s", r.Against.Of, r.Against.SQL)
	case expected == "" && r.ExpectedResult != nil:
		expected = "Rows, with no query"
	}
	if actual == "" && r.ActualResult != nil {
		actual = "Rows, with no query"
	}
	return expected, actual
}
