package draft

import (
	"math"
	"regexp"
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

// gain is how many tables and joins an idea would be the first to read.
func (d *drafter) gain(i *idea) int {
	return lists.Count(i.parts(), func(part any) bool {
		_, isTable := part.(*plan.Table)
		_, isJoin := part.(*plan.Join)
		return (isTable || isJoin) && d.uses[part] == 0
	})
}

// worth favours what a business measures, what has not been asked yet, and what is short to say and quick to run.
func (d *drafter) worth(i *idea) float64 {
	slowness := math.Log1p(float64(i.rows()) / rowsPerQuestion)
	return d.interest(i) + float64(min(d.gain(i), 2)) - d.staleness(i) - slowness + 0.5*d.random.Float64()
}

var headline = regexp.MustCompile(`\b(amount|total|revenue|sales?|price|cost|quantity|volume|close)\b`)

func (d *drafter) interest(i *idea) float64 {
	interest := d.stocks[i.From].weight - 0.15*float64(len(i.Reads()))
	for _, part := range i.parts() {
		switch part := part.(type) {
		case *plan.Term:
			interest += 3
		case *plan.Column:
			if part.Role == plan.Amount || part.Role == plan.Metric {
				interest += 0.5
			}
			if part.Kind().IsNumber() && headline.MatchString(part.Words) {
				interest += 0.5
			}
		}
	}
	if d.isFarFetched(i) {
		interest -= 2
	}
	return interest
}

// isFarFetched holds for a count of rows whose number means little, or of rows by what a distant table says.
// Such a question is asked only to cover a table or a join.
func (d *drafter) isFarFetched(i *idea) bool {
	return slices.ContainsFunc(i.Measures, func(m plan.Measure) bool {
		counted := i.From
		if m.Below != nil {
			counted = m.Below.From
		}
		isDistant := len(i.tables()) > 2 && i.trap != trapRepeats && !d.stocks[counted].isEvent()
		return (m.Func == plan.Count || m.Func == plan.Share) && (d.stocks[counted].isDetail() || isDistant)
	})
}

func (d *drafter) staleness(i *idea) float64 {
	staleness := 0.15*float64(d.uses[subjectOf{i.From, ""}]) + 0.4*float64(d.uses[subjectOf{i.From, i.trap}])
	for _, part := range i.parts() {
		switch part.(type) {
		case *plan.Column:
			staleness += 0.3 * float64(d.uses[part])
		case *plan.Term:
			staleness += 0.1 * float64(d.uses[part])
		}
	}
	return staleness
}
