package report

import (
	"fmt"
	"strings"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets/phrase"
)

// The size of the chart, and the room around its line for labels.
const (
	chartWidth, chartHeight = 960, 190
	chartSide, chartTop     = 60, 25
	chartBottom             = 30
)

// chart is a history as a line in SVG.
type chart struct {
	Points []point
	Line   string
	Words  string
}

type point struct {
	X, Y         float64
	Score, Label string // empty where they would cover their neighbours'
	Title        string
}

func chartOf(h *benchmarks.History) chart {
	const mostLabels = 10
	var c chart
	last := len(h.Steps) - 1
	for i, step := range h.Steps {
		accuracy, _ := step.Shared.Range()
		day := step.Run.CreatedAt.Local().Format("2 Jan")
		p := point{
			X:     chartSide + (chartWidth-2*chartSide)*float64(i)/float64(last),
			Y:     chartTop + (chartHeight-chartTop-chartBottom)*(1-accuracy),
			Title: fmt.Sprintf("Run %d, %s: %s", step.Run.ID, day, step.Shared.Score()),
		}
		if (last-i)%(last/mostLabels+1) == 0 {
			p.Score, p.Label = step.Shared.Score(), fmt.Sprintf("Run %d · %s", step.Run.ID, day)
		}
		c.Points = append(c.Points, p)
		c.Line = strings.TrimSpace(fmt.Sprintf("%s %.1f,%.1f", c.Line, p.X, p.Y))
	}
	first, now := h.Steps[0], h.Steps[last]
	c.Words = fmt.Sprintf("Over %d runs, accuracy went from %s to %s on the %s that all of them have. "+
		"Since the run before, %d fixed and %d broken.",
		len(h.Steps), first.Shared.Score(), now.Shared.Score(), phrase.Count(h.Shared, "question"), now.Fixed, now.Broken)
	return c
}
