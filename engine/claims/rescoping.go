package claims

import (
	"slices"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// moveScope finds the rows of a figure that is not about those its clause names: the 10 of "from 10 to 12 in May",
// the 8 of "it peaked in May, and fell to 8", and the sum of "the top three".
func (c *candidates) moveScope() {
	here := c.tokens[c.token]
	isOwn := func(m mention) bool { return c.tokens[m.first].phrase == here.phrase || here.aside }
	isUnnamed := !slices.ContainsFunc(c.scope.mentions, isOwn) && !c.isMove()
	if isUnnamed && (here.object || c.inClause(c.token, language.Up, language.Down)) {
		pairs, _ := c.pairsAt(c.token, c.scope)
		if here.object && len(pairs) > 0 && c.scope.timeReach > nowhere {
			c.scope.selections = nil
		}
		for _, p := range pairs {
			if p.likely && here.object {
				c.scope.add(p.base)
			} else if p.likely {
				c.scope.add(p.at)
			}
		}
		c.unsettled = here.object && c.scope.timeReach < inSentence
	}
	if isUnnamed && here.object && c.inPhrase(c.token, language.Mean) { // "above the mean of 12"
		var wider scope
		wider.add(c.widened(c.scopeAt(c.token).selections)...)
		c.scope.selections, c.unsettled = wider.selections, false
	}
	if link := c.skip(c.token-1, -1); c.at(link).has(language.Of) && c.at(link-1).figure != nil { // the 60 of "27 of 60"
		c.scope.add(c.widened(c.scope.selections)...)
	}
	if all, isCounted := c.allCounted(); isCounted {
		c.scope.selections = append([]selection{all}, c.scope.selections...)
		c.scope.reach = max(c.scope.reach, inSentence)
	}
	if how, fromTop := c.topFew(c.token); how > 0 {
		c.scope.selections, c.scope.reach = c.topsOf(how, fromTop), max(c.scope.reach, inSentence)
	}
}

// widened returns each of some selections without one of its picks, in every way.
func (t *table) widened(selections []selection) (wider []selection) {
	for _, at := range selections {
		for _, p := range at.picks {
			wider = append(wider, t.without(at, p.axis))
		}
	}
	return wider
}

// allCounted returns the rows of "these 5 customers", if the table has just so many, though the data has more.
func (c *candidates) allCounted() (all selection, isCounted bool) {
	for j, t := range c.tokens {
		if t.figure == nil || j == c.token || t.clause > c.tokens[c.token].clause || !c.partial || c.Rows.Truncated {
			continue
		}
		axis := c.at(c.nounOf(j)).axis
		if axis != nil && *axis >= 0 && t.figure.Value() == float64(len(c.dimensions[*axis].values)) {
			every := c.allBut(pick{axis: *axis})
			every.title = "all " + t.text
			return c.choose(every), true
		}
	}
	return all, false
}

func (c *candidates) topsOf(how int, fromTop bool) []selection {
	var tops scope
	for _, at := range c.scope.selections {
		for _, axis := range c.openAxes(at) {
			for _, q := range amounts(c.measures) {
				ranked := c.ranked(c.peers(at, axis), q)
				if !fromTop {
					ranked = slices.Clone(ranked)
					slices.Reverse(ranked)
				}
				var top pick
				for j, peer := range ranked[:min(how, len(ranked))] {
					if p, _ := peer.on(axis); j == 0 {
						top = p
					} else {
						top = top.joined(p)
					}
				}
				if top.size() > 0 {
					tops.add(c.with(at, top))
				}
			}
		}
	}
	tops.add(lists.Filter(c.scope.selections, func(s selection) bool { return len(c.openAxes(s)) == 0 || len(s.picks) > 0 })...)
	return tops.selections
}
