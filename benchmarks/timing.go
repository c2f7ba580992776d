package benchmarks

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/benchmarks/internal/stats"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/conversations"
)

// Timing is how long an agent took over a run's answers, and what they cost.
type Timing struct {
	Answers int       `json:"answers"`
	Median  float64   `json:"median_seconds"`
	P95     float64   `json:"p95_seconds" doc:"The least time within which 95% of the answers came"`
	Tokens  *TokenUse `json:"tokens,omitempty" doc:"Absent unless the agent or its model says"`
}

// TokenUse is the sum over the answers that have a count of tokens.
type TokenUse struct {
	Answers int   `json:"answers"`
	Input   int64 `json:"input"`
	Output  int64 `json:"output"`
}

// TimingDiff is the timing of two runs, each over all its answers.
type TimingDiff struct {
	Before Timing `json:"before"`
	After  Timing `json:"after"`
}

// timingOf returns nil for a run of recorded answers.
func timingOf(ctx context.Context, workspace *engine.Workspace, id int64) (*Timing, error) {
	const graded = "SELECT message_id FROM results WHERE run_id = ? AND message_id IS NOT NULL AND verdict IS NOT NULL"
	messages, err := state.Values[int64](ctx, workspace, graded, id)
	if err != nil {
		return nil, err
	}
	costs, err := conversations.Costs(ctx, workspace, messages)
	if err != nil || len(costs) == 0 {
		return nil, err
	}
	seconds := lists.Map(costs, func(cost conversations.Cost) float64 { return cost.Seconds })
	var tokens TokenUse
	for _, cost := range costs {
		if cost.HasTokens {
			tokens.Answers++
			tokens.Input += cost.Input
			tokens.Output += cost.Output
		}
	}
	slices.Sort(seconds)
	timing := &Timing{Answers: len(costs), Median: stats.Median(seconds), P95: stats.Percentile(seconds, 95)}
	if tokens.Answers > 0 {
		timing.Tokens = &tokens
	}
	return timing, nil
}

// Times words the answer times. It is empty for nil.
func (t *Timing) Times() string {
	if t == nil {
		return ""
	}
	return fmt.Sprintf("median %s, 95th percentile %s", duration(t.Median), duration(t.P95))
}

// TokensUsed words the tokens. It is empty if none were counted.
func (t *Timing) TokensUsed() string {
	if t == nil || t.Tokens == nil {
		return ""
	}
	used := t.Tokens
	words := fmt.Sprintf("%s in, %s out, %s an answer", humanize.Comma(used.Input), humanize.Comma(used.Output), used.mean())
	if used.Answers < t.Answers {
		words += fmt.Sprintf(" (given for %d of %d answers)", used.Answers, t.Answers)
	}
	return words
}

// Times words the change in answer times. It is empty for nil.
func (d *TimingDiff) Times() string {
	if d == nil {
		return ""
	}
	return fmt.Sprintf("median %s → %s, 95th percentile %s → %s",
		duration(d.Before.Median), duration(d.After.Median), duration(d.Before.P95), duration(d.After.P95))
}

// TokensUsed words the change by the answer, as the runs may differ in size. It is empty unless both have tokens.
func (d *TimingDiff) TokensUsed() string {
	if d == nil || d.Before.Tokens == nil || d.After.Tokens == nil {
		return ""
	}
	return fmt.Sprintf("%s → %s an answer", d.Before.Tokens.mean(), d.After.Tokens.mean())
}

func (u *TokenUse) mean() string {
	return humanize.Comma(int64(math.Round(float64(u.Input+u.Output) / float64(max(u.Answers, 1)))))
}

func duration(seconds float64) string {
	if seconds < 1 {
		return fmt.Sprintf("%.0f ms", 1000*seconds)
	}
	return fmt.Sprintf("%.1f s", seconds)
}
