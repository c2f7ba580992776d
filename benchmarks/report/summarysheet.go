package report

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/result"
)

// summaryRow has figures and words in columns of their own, so that the figures are real numbers.
type summaryRow struct {
	item   string
	value  any
	detail string
}

func summarySheet(run *benchmarks.Run) export.Sheet {
	s := run.Summary
	low, high := s.Range()
	rows := []summaryRow{
		{"Run", run.ID, run.Name},
		{"Questions", s.Total, ""},
		{"Good", s.Good, ""},
		{"Bad", s.Bad, ""},
		{"Needs review", s.NeedsReview, ""},
	}
	if s.Pending > 0 {
		rows = append(rows, summaryRow{"Not graded yet", s.Pending, run.Message})
	}
	if s.Accuracy != nil {
		rows = append(rows, summaryRow{"Accuracy (%)", percent(low), ""})
	} else {
		rows = append(rows, summaryRow{"Lowest accuracy (%)", percent(low), "if all the open questions are bad"})
		rows = append(rows, summaryRow{"Highest accuracy (%)", percent(high), "if they are all good"})
	}
	if s := run.Statistics; s != nil {
		over := fmt.Sprintf("Wilson's, over %d distinct questions", s.Clusters)
		rows = append(rows, summaryRow{"95% interval, from (%)", percent(s.Interval.Low), over})
		rows = append(rows, summaryRow{"95% interval, to (%)", percent(s.Interval.High), ""})
	}
	rows = append(rows, causeRows(run)...)
	rows = append(rows, trustRows(run)...)
	if s := run.Statistics; s != nil && s.ExtraColumns != nil {
		rows = append(rows, summaryRow{"Bad for extra columns alone", s.ExtraColumns.Count, s.ExtraColumns.Cost()})
	}
	if run.Timing != nil {
		rows = append(rows, timingRows(run.Timing)...)
	}
	for _, tag := range run.Tags {
		low, _ := tag.Range()
		counts := fmt.Sprintf("%d good, %d bad, %d to review", tag.Good, tag.Bad, tag.NeedsReview)
		rows = append(rows, summaryRow{"Good (%) with tag " + tag.Tag, percent(low), counts})
	}
	for _, detail := range detailsOf(run) {
		rows = append(rows, summaryRow{detail[0], "", detail[1]})
	}
	for _, note := range run.Notes {
		rows = append(rows, summaryRow{"Note", "", note.Text})
	}
	return export.Sheet{
		Name: "Summary",
		Columns: []result.Column{
			{Name: "item", Type: "VARCHAR"}, {Name: "value", Type: "DOUBLE"}, {Name: "detail", Type: "VARCHAR"},
		},
		Rows: export.RowsOf(rows, func(row summaryRow) []result.Cell { return export.Row(row.item, row.value, row.detail) }),
	}
}

// detailsOf returns the settings that a run has, and what produced it.
func detailsOf(run *benchmarks.Run) [][2]string {
	details := [][2]string{
		{"Status", run.Status}, {"Started", run.CreatedAt.Format(time.RFC3339)}, {"Author", run.Author},
		{"Mode", run.Mode}, {"Agent", run.Agent}, {"Stage", run.Stage},
		{"Version of the agent", strings.TrimPrefix(fmt.Sprint(run.AgentVersion), "0")},
		{"Model of the agent", strings.TrimSpace(run.AgentModel + " " + run.AgentModelDigest)},
		{"Model", strings.TrimSpace(run.Model + " " + run.ModelDigest)}, {"Version of assay", run.AssayVersion},
	}
	for _, option := range run.All() {
		title := strings.ToUpper(option.Name[:1]) + strings.ReplaceAll(option.Name[1:], "_", " ")
		details = append(details, [2]string{title, option.String()})
	}
	for _, catalog := range slices.Sorted(maps.Keys(run.DataVersions)) {
		details = append(details, [2]string{"Version of catalog " + catalog, run.DataVersions[catalog]})
	}
	return slices.DeleteFunc(details, func(detail [2]string) bool { return detail[1] == "" })
}

func causeRows(run *benchmarks.Run) (rows []summaryRow) {
	overview := run.Overview(mostCausesInFull)
	for _, c := range overview.Listed {
		mended := strings.TrimSpace(c.IfMended.Score() + " " + c.IfMended.Until())
		rows = append(rows, summaryRow{"Cause", len(c.Results), c.Summary + ". Accuracy if mended: " + mended})
	}
	if overview.Rest != "" {
		rows = append(rows, summaryRow{"Other causes", "", overview.Rest})
	}
	return rows
}

func timingRows(t *benchmarks.Timing) []summaryRow {
	rows := []summaryRow{
		{"Seconds to answer, median", t.Median, fmt.Sprintf("over %d answers", t.Answers)},
		{"Seconds to answer, 95th percentile", t.P95, ""},
	}
	if used := t.Tokens; used != nil {
		rows = append(rows, summaryRow{"Tokens in", used.Input, fmt.Sprintf("over %d answers", used.Answers)})
		rows = append(rows, summaryRow{"Tokens out", used.Output, ""})
	}
	return rows
}

// trustRows say how far the verdicts can be relied on.
func trustRows(run *benchmarks.Run) (rows []summaryRow) {
	if run.Statistics != nil {
		rows = statisticsRows(run.Statistics)
	}
	if run.Agreement != nil {
		rows = append(rows, agreementRows(run.Agreement)...)
	}
	return rows
}

func percent(share float64) float64 { return benchmarks.Percentage(share, 1) }

func statisticsRows(s *benchmarks.Statistics) (rows []summaryRow) {
	add := func(item string, c *benchmarks.Consistency) {
		if c != nil {
			rows = append(rows, summaryRow{item, percent(c.Rate), fmt.Sprintf("%d of %d questions", c.Consistent, c.Questions)})
		}
	}
	add("One verdict for all phrasings (%)", s.Phrasings)
	add("One verdict for all repeats (%)", s.Repeats)
	if s.Luck != nil {
		tried := fmt.Sprintf("of %d matching answers tried; %d not tried", s.Luck.Tried, s.Luck.Untried)
		rows = append(rows, summaryRow{"Lucky passes", s.Luck.Lucky, tried})
	}
	return rows
}

func agreementRows(a *benchmarks.Agreement) (rows []summaryRow) {
	add := func(item string, share *float64, part, whole int, of string) {
		if share != nil {
			rows = append(rows, summaryRow{item, percent(*share), fmt.Sprintf("%d of %d %s", part, whole, of)})
		}
	}
	add("Agreement with labels (%)", a.Rate, a.Agreed, a.Decided, "decided")
	add("False goods (%)", a.FalseGoodRate, a.FalseGoods, a.LabelledBad, "labelled bad")
	add("False bads (%)", a.FalseBadRate, a.FalseBads, a.LabelledGood, "labelled good")
	add("Left for review (%)", a.ReviewRate, a.Labelled-a.Decided, a.Labelled, "labelled")
	if a.Kappa != nil {
		rows = append(rows, summaryRow{"Cohen's kappa", math.Round(1000**a.Kappa) / 1000, "over the decided"})
	}
	return rows
}
