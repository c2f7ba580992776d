package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge"
)

// reportOf gathers what a report says of a run, with at most so many of its failures. diff may be nil.
func reportOf(ctx context.Context, workspace *engine.Workspace, run *benchmarks.Run, diff *benchmarks.RunDiff, most int) (*Report, error) {
	r := &Report{
		Run: run.ID, Name: run.Name, Score: scoreOf(run.Summary), Times: run.Timing.Times(), Tokens: run.Timing.TokensUsed(),
		Facts: factsOf(run), Notes: notesOf(run),
	}
	if s := run.Statistics; s != nil {
		r.Interval = &Interval{Low: s.Interval.Low, High: s.Interval.High, Questions: s.Clusters}
	}
	for _, tag := range run.Tags {
		r.Tags = append(r.Tags, Tag{Name: tag.Tag, Score: scoreOf(tag.Summary)})
	}
	slices.SortStableFunc(r.Tags, func(a, b Tag) int { return cmp.Compare(a.Percent(a.Good), b.Percent(b.Good)) })
	var regressions []benchmarks.Shift
	if diff != nil {
		r.Baseline = baselineOf(diff)
		regressions = diff.Regressions()
	}
	var err error
	r.Failures, err = failuresOf(ctx, workspace, run.Header, regressions, most)
	return r, err
}

func scoreOf(s benchmarks.Summary) Score {
	return Score{Good: s.Good, Bad: s.Bad, Review: s.NeedsReview, Pending: s.Pending}
}

func factsOf(run *benchmarks.Run) (facts []Fact) {
	for _, detail := range detailsOf(run) {
		facts = append(facts, Fact{Name: detail.item, Value: detail.detail})
	}
	for _, row := range trustRows(run) {
		facts = append(facts, Fact{Name: row.item, Value: fmt.Sprintf("%v · %s", row.value, row.detail)})
	}
	return facts
}

// notesOf starts with what bears on the score, as Markdown has room for only a few.
func notesOf(run *benchmarks.Run) (notes []string) {
	if run.Message != "" {
		notes = append(notes, fmt.Sprintf("The run is %s: %s", run.Status, run.Message))
	}
	for _, doubt := range run.Doubts {
		answers := english.Plural(doubt.Count, "good answer", "")
		notes = append(notes, fmt.Sprintf("%s in doubt (%s). %s", answers, doubt.Code, doubt.Message))
	}
	return append(notes, run.Notes.Texts()...)
}

func baselineOf(d *benchmarks.RunDiff) *Baseline {
	b := &Baseline{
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
	ctx context.Context, workspace *engine.Workspace, run benchmarks.Header, regressions []benchmarks.Shift, most int,
) (failures []Failure, err error) {
	var filters []benchmarks.ResultFilter
	regressed := map[int]bool{}
	for _, shift := range regressions[:min(len(regressions), most)] {
		regressed[shift.After.Number] = true
		filters = append(filters, benchmarks.ResultFilter{Number: shift.After.Number})
	}
	filters = append(filters, benchmarks.ResultFilter{Verdict: judge.Bad})
	filters = append(filters, benchmarks.ResultFilter{Verdict: judge.NeedsReview})
	for _, filter := range filters {
		for result, err := range benchmarks.Results(ctx, workspace, run.ID, benchmarks.Selection{ResultFilter: filter, WithDiff: true}) {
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

func failureOf(result benchmarks.Result, mode string, regressed bool) Failure {
	f := Failure{
		Grade: result.Grade, Number: result.Number, Question: result.Question.Question,
		Review: result.Relabelled(), Regressed: regressed,
	}
	if result.Repeat > 0 {
		f.Question += fmt.Sprintf(" (repeat %d)", result.Repeat)
	}
	f.Expected, f.Actual = sidesOf(result, mode)
	return f
}

// sidesOf returns the ground truth and the answer as people read them: queries or words, or else what stood in for them.
func sidesOf(r benchmarks.Result, mode string) (expected, actual string) {
	expected = cmp.Or(r.ExpectedSQL, r.ExpectedAnswer)
	actual = cmp.Or(r.ActualSQL, r.ActualAnswer)
	if mode == benchmarks.AgentMode {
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
