package claims

import (
	"cmp"
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
)

// verdict is what one table says of a claim.
type verdict struct {
	span
	kind     string
	status   Status
	sentence int
	figure   *figures.Figure
	reading  reading // that bears it out, or the right one
	working  string
	firm     bool // nothing casts doubt on what it is tied to
	complete bool // a figure's words leave no room for a part of its cell
	doubt    doubt
	likely   []reading
	alike    []reading // other cells that the figure matches as well
	idle     bool      // unless the rows speak to it, it is no claim, as "two things stand out" is none
	table    *table
}

// merge takes one verdict on each claim. It is enough that one of the agent's own results bears it out,
// unless the expected rows show that result to be wrong.
func merge(checks []*check) (merged []verdict) {
	byPlace := map[span][]verdict{}
	for _, c := range checks {
		for _, v := range c.verdicts {
			byPlace[v.span] = append(byPlace[v.span], v)
		}
	}
	for _, all := range byPlace {
		slices.SortStableFunc(all, func(a, b verdict) int { return b.weight() - a.weight() })
		best := all[0]
		if best.status == Unsupported && len(all) < len(checks) {
			continue // to another table it is part of a label
		}
		objects := func(v verdict) bool { return v.table.isExpected() && v.status == Contradicted && v.firm }
		if i := slices.IndexFunc(all, objects); i > 0 && best.status.Holds() && overrules(all[i], best, checks) {
			best = all[i]
		}
		merged = append(merged, best)
	}
	slices.SortFunc(merged, func(a, b verdict) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	return merged
}

func (v verdict) weight() int {
	weight := map[Status]int{Found: 6, Derived: 4, Contradicted: 2}[v.status]
	if v.firm || v.status == Unsupported && len(v.likely) > 0 && len(v.likely[0].at.picks) > 0 {
		weight++
	}
	return weight
}

// overrules reports whether the expected rows speak of the same thing as the agent's own result that bears a claim out.
// They do not if the agent has a better match for them among its other results.
func overrules(expected, own verdict, checks []*check) bool {
	if own.table == nil || own.table.isExpected() || own.reading.of == nil || expected.reading.of == nil {
		return false
	}
	isRival := func(c *check) bool {
		return c.table != own.table && !c.isExpected() && c.sharesValues(expected.reading.of)
	}
	areAlone := len(own.table.measures) == 1 && len(expected.table.measures) == 1
	isSameMeasure := areAlone || own.reading.of.isNamedLike(expected.reading.of)
	return isSameMeasure && own.reading.at.title() == expected.reading.at.title() && !slices.ContainsFunc(checks, isRival)
}

// isClaim leaves out a figure that the rows do not explain if it only repeats what was given.
// One that is the expected answer stands even against the agent's rows, which may be only a step towards it.
func (d *document) isClaim(v verdict) bool {
	switch {
	case v.figure == nil || v.status.Holds():
		return true
	case v.status == Contradicted:
		return !slices.ContainsFunc(d.answer, v.figure.Repeats)
	}
	return !v.idle && !slices.ContainsFunc(d.given, v.figure.Repeats)
}
