package claims

import (
	"fmt"
	"math"
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
)

// operand is a number that a report may reckon with: a figure of its own that holds, one of the question, or a lone cell.
type operand struct {
	value float64
	table *table // nil for the question
}

// explainByOtherFigures bears out a figure that no one table explains, such as revenue from one query per order from another.
func (d *document) explainByOtherFigures(verdicts []verdict, tables []*table) {
	const reach = 12 // claims
	var always []operand
	for _, f := range d.Read(d.question[:min(len(d.question), Longest)]) {
		if f.Numbers != nil && !f.IsYear() && len(always) < reach {
			always = append(always, operand{value: f.Value()})
		}
	}
	for _, t := range tables {
		for _, m := range t.measures {
			if len(t.rows) == 1 && len(always) < reach {
				always = append(always, operand{m.values[0], t})
			}
		}
	}
	for i, v := range verdicts {
		if v.figure == nil || v.status.Holds() || v.figure.Bound != 0 || v.idle {
			continue
		}
		operands := slices.Clone(always)
		if len(v.likely) > 0 && v.likely[0].of != nil && len(v.likely[0].at.rows) == 1 { // the cell of which it may be a share
			operands = append(operands, operand{v.likely[0].of.values[v.likely[0].at.rows[0]], v.table})
		}
		for _, other := range verdicts[max(0, i-reach):min(len(verdicts), i+reach)] {
			isNear := other.sentence == v.sentence || other.sentence == v.sentence-1 && v.status == Unsupported
			if other.figure != nil && other.status.Holds() && other.reading.at.rows != nil && isNear {
				operands = append(operands, operand{inUnitOf(other.figure, other.reading)[0], other.table})
			}
		}
		if working := reckon(v.figure, operands, v.status == Contradicted); working != "" {
			verdicts[i].status, verdicts[i].working, verdicts[i].reading, verdicts[i].firm = Derived, working, reading{}, false
		}
	}
}

// reckon returns the sum of two operands that gives a figure, unless so many were tried that one would by accident.
// A table that contradicts the figure has had its say on its own cells, so then they must be from two.
func reckon(f *figures.Figure, operands []operand, ofTwoTables bool) (working string) {
	tried := 0
	for _, a := range operands {
		for _, b := range operands {
			if a.value == b.value || ofTwoTables && a.table == b.table {
				continue
			}
			sums := []struct {
				form  string
				value float64
			}{{"%s / %s = %s", a.value / b.value}, {"%s - %s = %s", a.value - b.value}, {"%s + %s = %s", a.value + b.value}}
			if f.Unit == figures.Percent {
				sums[0].form, sums[0].value = "%s / %s = %s%%", 100*a.value/b.value
				sums[1].form, sums[1].value = "%s / %s - 1 = %s%%", 100*(a.value/b.value-1)
				sums = sums[:2]
			}
			for _, sum := range sums {
				if tried++; working == "" && writes(f, sum.value, f.Signed) {
					working = fmt.Sprintf(sum.form, written(a.value), written(b.value), written(sum.value))
				}
			}
		}
	}
	if float64(tried)*tolerance(f, f.Numbers[0])/math.Abs(f.Value()) > 4*luck {
		return ""
	}
	return working
}
