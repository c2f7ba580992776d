package benchmarks

import (
	"fmt"
	"math"

	"github.com/assay-eval/assay/judge"
)

// Summary counts verdicts.
type Summary struct {
	Total       int      `json:"total"`
	Good        int      `json:"good"`
	Bad         int      `json:"bad"`
	NeedsReview int      `json:"needs_review"`
	Pending     int      `json:"pending" doc:"Not graded yet"`
	Accuracy    *float64 `json:"accuracy" doc:"From 0 to 1; null while any result needs review or is pending"`
}

// TagSummary counts the verdicts of the questions that have a tag.
type TagSummary struct {
	Tag string `json:"tag"`
	Summary
}

// Range returns the lowest and the highest accuracy that the run can still end with.
func (s Summary) Range() (low, high float64) {
	total := float64(max(s.Total, 1))
	return float64(s.Good) / total, float64(s.Total-s.Bad) / total
}

func (s *Summary) add(verdict judge.Verdict, n int) {
	switch verdict {
	case judge.Good:
		s.Good += n
	case judge.Bad:
		s.Bad += n
	case judge.NeedsReview:
		s.NeedsReview += n
	default:
		s.Pending += n
	}
	s.Total += n
	s.Accuracy = nil
	if low, high := s.Range(); low == high {
		s.Accuracy = &low
	}
}

func (s *Summary) include(other Summary) {
	s.add(judge.Good, other.Good)
	s.add(judge.Bad, other.Bad)
	s.add(judge.NeedsReview, other.NeedsReview)
	s.add("", other.Pending)
}

// Percent returns some of the answers as a percentage of all.
func (s Summary) Percent(part int) float64 { return 100 * float64(part) / float64(max(s.Total, 1)) }

// Score is the accuracy for people. It is a range while some answers have no verdict to rely on.
func (s Summary) Score() string {
	low, high := s.Range()
	if s.Accuracy != nil {
		return fmt.Sprintf("%g%%", Percentage(low, 0))
	}
	return fmt.Sprintf("%g–%g%%", Percentage(low, 0), Percentage(high, 0))
}

// Until says why the score is a range, or is empty if it is not.
func (s Summary) Until() string {
	switch {
	case s.Pending > 0:
		return "until finished"
	case s.NeedsReview > 0:
		return "until reviewed"
	}
	return ""
}

// Percentage rounds a share to so many decimals. It takes more rather than turn "nearly all" into 100, or "hardly any" into 0.
func Percentage(share float64, decimals int) float64 {
	for scale := math.Pow10(decimals); ; scale *= 10 {
		if rounded := math.Round(100*scale*share) / scale; rounded > 0 && rounded < 100 || scale > 1e4 {
			return rounded
		}
	}
}
