// Package report writes a run for people and programs that do not have assay: as a sheet, as JSON, as JUnit for CI,
// as one HTML file, or as Markdown for a pull request.
//
// Any text in a Report may be a user's or an agent's, so both forms show it as text and never as markup.
package report

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge"
)

// Report is what is said of a run.
type Report struct {
	*benchmarks.Run
	Past
	Failures []Failure           // the first few of the bad answers, and then of those to review
	Reviewed []benchmarks.Result // the first few whose verdict is a person's
}

// Past is what a report sets a run against. Either may be nil.
type Past struct {
	Baseline *benchmarks.RunDiff
	Trend    *benchmarks.History // that ends in the run
}

// Failure is an answer that is not good.
type Failure struct {
	benchmarks.Result
	Expected, Actual string // queries, or words
	Regressed        bool   // it fared better in the baseline
}

// Outlook says why the accuracy is a range, or else what it is a share of.
func (r *Report) Outlook() string {
	return cmp.Or(r.Summary.Until(), "over "+phrase.Count(r.Summary.Total, "answer"))
}

// Unlisted is the number of answers that are not good, beyond the first so many.
func (r *Report) Unlisted(listed int) int { return r.Summary.Bad + r.Summary.NeedsReview - listed }

// WeakestTags returns the run's tags, the lowest score first.
func (r *Report) WeakestTags() []benchmarks.TagSummary {
	return slices.SortedStableFunc(slices.Values(r.Tags), func(a, b benchmarks.TagSummary) int {
		return cmp.Compare(a.Percent(a.Good), b.Percent(b.Good))
	})
}

// Facts are the run's settings and what it recorded, each as a name and a value.
func (r *Report) Facts() [][2]string {
	facts := detailsOf(r.Run)
	for _, row := range trustRows(r.Run) {
		facts = append(facts, [2]string{row.item, fmt.Sprintf("%v · %s", row.value, row.detail)})
	}
	return facts
}

// Remarks start with what bears on the score, as Markdown has room for only a few.
func (r *Report) Remarks() (notes []string) {
	if r.Message != "" {
		notes = append(notes, fmt.Sprintf("The run is %s: %s", r.Status, r.Message))
	}
	if s := r.Statistics; s != nil && s.ExtraColumns != nil {
		notes = append(notes, s.ExtraColumns.Cost()+".")
	}
	return append(notes, r.Notes.Texts()...)
}

// listFailures takes at most so many: the regressions, then the other bad answers, and then those to review.
func (r *Report) listFailures(ctx context.Context, workspace *engine.Workspace, most int) error {
	var filters []benchmarks.ResultFilter
	regressed := map[int]bool{}
	if r.Baseline != nil {
		for _, shift := range r.Baseline.Regressions() {
			regressed[shift.After.Number] = true
			filters = append(filters, benchmarks.ResultFilter{Number: shift.After.Number})
		}
	}
	filters = append(filters, benchmarks.ResultFilter{Verdict: judge.Bad}, benchmarks.ResultFilter{Verdict: judge.NeedsReview})
	for _, filter := range filters {
		selection := benchmarks.Selection{ResultFilter: filter, WithDiff: true}
		for result, err := range benchmarks.Results(ctx, workspace, r.ID, selection) {
			if err != nil || len(r.Failures) == most {
				return err
			}
			if listedAlready := regressed[result.Number] && filter.Number == 0; !listedAlready {
				expected, actual := result.Sides(r.Mode)
				r.Failures = append(r.Failures, Failure{result, expected, actual, regressed[result.Number]})
			}
		}
	}
	return nil
}

func (r *Report) listReviewed(ctx context.Context, workspace *engine.Workspace, most int) error {
	for result, err := range benchmarks.Results(ctx, workspace, r.ID, benchmarks.Selection{}) {
		if err != nil || len(r.Reviewed) == most {
			return err
		}
		if result.Graded != "" {
			r.Reviewed = append(r.Reviewed, result)
		}
	}
	return nil
}

// FurtherWarnings leaves out the warning that is also the grade's reason, as the explanation has said it.
func FurtherWarnings(grade judge.Grade) []judge.Warning {
	return lists.Filter(grade.Warnings, func(w judge.Warning) bool { return string(w.Code) != string(grade.Reason) })
}

func figure(n int) string { return humanize.Comma(int64(n)) }

// verdictWord is a verdict as a heading.
func verdictWord(verdict judge.Verdict) string {
	if verdict == judge.Bad {
		return "Bad"
	}
	return "To review"
}

const mostCausesInFull = 20

// MainCauses are the causes that a report has room for.
func (r *Report) MainCauses() benchmarks.Overview { return r.Overview(mostCausesInFull) }

// Links returns the first few of a cause's results that the report has.
func (r *Report) Links(c benchmarks.Cause) (numbers []int) {
	const most = 10
	for _, f := range r.Failures {
		if _, has := slices.BinarySearch(c.Results, f.Number); has && len(numbers) < most {
			numbers = append(numbers, f.Number)
		}
	}
	return numbers
}

// MostInHTML is how many failures a browser still opens at once.
const MostInHTML = 2000

var (
	//go:embed report.html
	layout string
	//go:embed report.css
	styles string
)

var page = template.Must(template.New("report").Funcs(template.FuncMap{
	"styles":  func() template.CSS { return template.CSS(styles) },
	"figure":  figure,
	"counted": phrase.Count[int],
	"verdict": verdictWord,
	"tables":  tablesOf,
	"checks":  Checks,
	"pieces":  piecesOf,
	"chart":   chartOf,
	"further": FurtherWarnings,
	"words":   func(code any) string { return strings.ReplaceAll(fmt.Sprint(code), "_", " ") },
	"percent": func(share float64) float64 { return 100 * share },
}).Parse(layout))

// HTML writes a page that has no script and asks for no other file.
func (r *Report) HTML(out io.Writer) error { return page.Execute(out, r) }
