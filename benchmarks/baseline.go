package benchmarks

import (
	"context"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge"
)

// Baseline is a run to compare others with: a stored one, or one that ReadBaseline has read.
type Baseline struct {
	Header

	file   string // empty for a stored run
	timing *Timing
	sides  []*Side
}

// GetBaseline returns a stored run as a baseline.
func GetBaseline(ctx context.Context, workspace *engine.Workspace, id int64) (*Baseline, error) {
	header, err := GetHeader(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	asked, err := Entries(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	timing, err := timingOf(ctx, workspace, id)
	return &Baseline{Header: header, timing: timing, sides: sidesOf(header, asked)}, err
}

// sidesOf puts the repeats of each question together.
func sidesOf(run Header, asked []Entry) (sides []*Side) {
	for _, q := range asked {
		if q.Position%run.repeats() == 0 {
			sides = append(sides, &Side{question: q.Question, Verdict: judge.Good})
		}
		side := sides[len(sides)-1]
		side.summary.add(q.Verdict, 1)
		if side.Verdict == judge.Good {
			side.Number = q.Position + 1
			side.Verdict = q.Verdict
			side.Explanation = q.Explanation
		}
	}
	return sides
}
