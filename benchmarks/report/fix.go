package report

import (
	"slices"

	"github.com/assay-eval/assay/judge/edit"
)

// piece is a stretch of a fix's query. One that is marked and empty is where something was removed.
type piece struct {
	Text     string
	IsMarked bool
}

func piecesOf(fix *edit.Fix) (pieces []piece) {
	var marks []edit.Mark
	for _, e := range fix.Edits {
		marks = append(marks, e.Marks...)
	}
	slices.SortFunc(marks, func(a, b edit.Mark) int { return a.Start - b.Start })
	sql, done := []rune(fix.SQL), 0
	for _, mark := range marks {
		start := min(max(mark.Start, done), len(sql))
		end := min(max(mark.End, start), len(sql))
		pieces = append(pieces, piece{string(sql[done:start]), false}, piece{string(sql[start:end]), true})
		done = end
	}
	return append(pieces, piece{string(sql[done:]), false})
}
