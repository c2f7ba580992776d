package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge"
)

// WrongFigure is the number in which a bad answer is furthest off.
type WrongFigure struct {
	Failure
	Where        string // its row, if the result has several
	Right, Given string
	Off          string

	size float64 // the gap as a share of the larger number
}

// LargestErrors returns the answers whose figures are furthest from the right ones.
func (r *Report) LargestErrors() (all []WrongFigure) {
	const most = 5
	for _, f := range r.Failures {
		if worst := worstFigure(f); worst.size > 0 {
			all = append(all, worst)
		}
	}
	slices.SortStableFunc(all, func(a, b WrongFigure) int { return cmp.Compare(b.size, a.size) })
	return all[:min(len(all), most)]
}

func worstFigure(f Failure) (worst WrongFigure) {
	if f.Verdict != judge.Bad || f.Diff == nil {
		return worst
	}
	columns := comparedColumns(f.Diff)
	for _, change := range f.Diff.Changed {
		for _, at := range change.Cells {
			right, isRight := numberIn(change.Expected[at])
			given, isGiven := numberIn(change.Actual[at])
			size := math.Abs(given-right) / max(math.Abs(given), math.Abs(right))
			if !isRight || !isGiven || !columns[at].Kind().IsNumber() || given == right || size <= worst.size {
				continue
			}
			var where []string
			for i, column := range columns {
				if slices.Contains(f.Diff.Key, column.Name) {
					where = append(where, shown(change.Expected[i]))
				}
			}
			worst = WrongFigure{f, strings.Join(where, ", "), inDigits(right), inDigits(given), offBy(right, given), size}
		}
	}
	return worst
}

func numberIn(value any) (float64, bool) {
	number, err := strconv.ParseFloat(result.CellOf(value).Text, 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}

// inDigits keeps the cents of an amount, and four digits of a share.
func inDigits(number float64) string {
	if math.Abs(number) < 100 {
		return strconv.FormatFloat(number, 'g', 4, 64)
	}
	return humanize.CommafWithDigits(math.Round(100*number)/100, 2)
}

func offBy(right, given float64) string {
	way := "too high"
	if given < right {
		way = "too low"
	}
	switch ratio := given / right; {
	case right == 0 || ratio < 0:
		return way
	case ratio >= 2 && right > 0:
		return fmt.Sprintf("%s times %s", humanize.Commaf(math.Round(10*ratio)/10), way)
	default:
		return fmt.Sprintf("%g%% %s", benchmarks.Percentage(math.Abs(ratio-1), 1), way)
	}
}
