// Package report writes a run for people and programs that do not have assay: as a sheet, as JSON, as JUnit for CI,
// as one HTML file, or as Markdown for a pull request.
//
// Any text in a Report may be a user's or an agent's, so both forms show it as text and never as markup.
package report

import (
	"fmt"
	"math"
	"strconv"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/judge"
)

// Report is what is said of a run.
type Report struct {
	Run      int64
	Name     string
	Score    Score
	Interval *Interval // nil until every question is graded
	Times    string    // of the agent's answers, if it was asked
	Tokens   string
	Facts    []Fact
	Notes    []string
	Baseline *Baseline
	Tags     []Tag     // the weakest first
	Failures []Failure // the first few of the bad answers, and then of those to review
}

// Score counts verdicts.
type Score struct{ Good, Bad, Review, Pending int }

// Interval is the 95% interval of the accuracy, in shares from 0 to 1.
type Interval struct {
	Low, High float64
	Questions int // that are distinct
}

// Fact is a setting of the run, or something that it recorded.
type Fact struct{ Name, Value string }

// Tag is the score of the questions that have a tag.
type Tag struct {
	Name string
	Score
}

// Baseline is how the run differs from an earlier one.
type Baseline struct {
	Name                                string
	Before, After                       Score // on the questions that both runs have
	Fixed, Broken, Undecided, Unchanged int
	Conclusion                          string
	Times, Tokens                       string // before and after
	Changes                             []string
}

// Failure is an answer that is not good.
type Failure struct {
	judge.Grade
	Number           int
	Question         string
	Expected, Actual string // queries, or words
	Review           string // what a person said of it
	Regressed        bool   // it fared better in the baseline
}

// Total is the number of answers.
func (s Score) Total() int { return s.Good + s.Bad + s.Review + s.Pending }

// Percent returns some of the answers as a percentage of all.
func (s Score) Percent(part int) float64 { return 100 * float64(part) / float64(max(s.Total(), 1)) }

// Accuracy is a range while some answers have no verdict to rely on.
func (s Score) Accuracy() string {
	low := rounded(s.Percent(s.Good))
	if s.Review+s.Pending == 0 {
		return low + "%"
	}
	return low + "–" + rounded(s.Percent(s.Total()-s.Bad)) + "%"
}

// Outlook says why the accuracy is a range, or else what it is a share of.
func (s Score) Outlook() string {
	switch {
	case s.Pending > 0:
		return "until finished"
	case s.Review > 0:
		return "until reviewed"
	}
	return "over " + counted(s.Total(), "answer")
}

// rounded never turns "nearly all" into 100, or "hardly any" into 0.
func rounded(percent float64) string {
	whole := math.Round(percent)
	if percent > 0 && percent < 100 {
		whole = min(max(whole, 1), 99)
	}
	return strconv.Itoa(int(whole))
}

// String rounds outwards.
func (i Interval) String() string {
	low, high := math.Floor(100*i.Low), math.Ceil(100*i.High)
	return fmt.Sprintf("%.0f–%.0f%%, over %s", low, high, counted(i.Questions, "distinct question"))
}

// Unlisted is the number of answers that are not good, beyond the first so many.
func (r *Report) Unlisted(listed int) int { return r.Score.Bad + r.Score.Review - listed }

func figure(n int) string { return humanize.Comma(int64(n)) }

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return figure(n) + " " + noun
}

// verdictWord is a verdict as a heading.
func verdictWord(verdict judge.Verdict) string {
	if verdict == judge.Bad {
		return "Bad"
	}
	return "To review"
}
