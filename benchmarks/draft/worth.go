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

// isFarFetched holds for what can be asked, but seldom is. Such a question only serves to cover a table or a join.
func (d *drafter) isFarFetched(i *idea) bool {
	subject, tables := d.stocks[i.From], len(i.tables())
	if len(i.Measures) == 0 { // a list is of rows that mean something by themselves
		return !subject.isEvent() && (subject.isDetail() || !subject.self().isNamed() && i.trap != trapEmpty)
	}
	isElaborate := i.Rank != nil && i.Rank.Within > 0 || len(i.Measures) > 1
	return slices.ContainsFunc(i.Measures, func(m plan.Measure) bool {
		if m.Below != nil {
			subject = d.stocks[m.Below.From]
		}
		switch m.Func {
		case plan.Count, plan.Share:
			isDistant := tables > 2 && i.trap != trapRepeats && !subject.isEvent()
			return subject.isDetail() && m.Column == nil || isDistant
		case plan.Average:
			isPlain := tables == 1 && i.Rank == nil && i.trap != trapPeriod
			return !isPlain && !subject.isWatched(m.Column)
		case plan.Sum:
			return isElaborate && !headline.MatchString(m.Column.Words) && i.trap != trapRepeats
		}
		return false
	})
}

var verdict = regexp.MustCompile(`\b(rating|score|salary)\b`)

// isWatched reports whether the average of a column is a figure that people follow, as that of an order's value is.
func (s *stock) isWatched(c *plan.Column) bool {
	return verdict.MatchString(c.Words) || headline.MatchString(c.Words) && (!s.isDetail() || c.Role == plan.Amount)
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
