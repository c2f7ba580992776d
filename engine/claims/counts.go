package claims

import (
	"slices"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// countsAll reports whether a figure counts all the labels or periods, and not such as "3 regions grew".
func (c *candidates) countsAll(r reading) bool {
	noun := c.nounOf(c.token)
	if noun < 0 {
		return false
	}
	next := c.at(noun + 1)
	isOfAxis := c.at(noun).axis != nil && r.axis == *c.at(noun).axis && c.at(noun).measures == nil && noun == c.token+1
	if r.axis == timeAxis {
		isOfAxis = isOfAxis && language.Words(c.at(noun).text).Has(grainNames[r.grain]) && r.grain == c.grain
	}
	whole := []language.Cue{language.Covers, language.InTotal, language.Together, language.Listed}
	isNarrowed := next.keys != nil && next.clause == c.tokens[noun].clause && !next.has(whole...) &&
		!c.at(c.skip(c.token-1, -1)).has(language.Covers)
	hasPart := c.hasToken(func(t token) bool {
		isBound := t.figure != nil && t.figure.Bound != 0
		isPart := t.isRank() || isBound || t.has(language.Vague, language.Rest, language.Narrowed)
		return isPart && t.clause == c.tokens[noun].clause
	})
	_, isNamed := r.at.on(r.axis)
	var named []int
	for _, m := range c.mentions {
		if axis := selectedAxis(m.axis()); !slices.Contains(named, axis) {
			named = append(named, axis)
		}
	}
	isOwn := len(named) == len(r.at.picks) && lists.All(r.at.picks, func(p pick) bool { return slices.Contains(named, p.axis) })
	return isOfAxis && !isNarrowed && !hasPart && !isNamed && isOwn && c.inClause(c.token, whole...)
}

// judgeCount needs no label to accuse. Rows that a query left out cannot be among those that it lists.
func (c *candidates) judgeCount(v verdict, r reading) verdict {
	isListed := c.inClause(c.token, language.Listed) && !c.Rows.Truncated
	isMore := c.figure.Value() > r.value
	mayBeSome := !isMore && !c.inClause(c.token, language.Covers, language.InTotal) // "these two together"
	v.doubt = grave
	if (c.isExact(r) || isListed && isMore) && !mayBeSome && !c.isSupposed(c.token) && !c.Unsure && !c.isOutside() {
		return c.contradicted(v, r)
	}
	return v
}
