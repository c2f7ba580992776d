package claims

import (
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// groupsAt returns the several labels or periods that "together", "the rest" and "from January to March" may stand for.
func (s *sentence) groupsAt(i, axis int, mentions []mention) (groups []pick) {
	for j := 1; j < len(mentions) && axis < 0; j++ {
		from, to := mentions[j-1], mentions[j]
		between := s.at(from.last + 1)
		if s.skip(from.last+2, 1) >= to.first && (between.has(language.To) || between.is("-", "–")) {
			groups = append(groups, s.between(from.members[0], to.members[0]))
		}
	}
	for _, m := range mentions {
		if len(m.members) == 2 && axis < 0 && s.at(m.first-1).has(language.Between) {
			groups = append(groups, s.between(m.members[0], m.members[1]))
		}
	}
	isRest := s.inClause(i, language.Rest) && axis >= 0
	hasOwn := slices.ContainsFunc(mentions, func(m mention) bool { return s.tokens[m.first].clause == s.tokens[i].clause })
	if !isRest && !s.upTo(i, language.Together) && (hasOwn || !s.inClause(i, language.Several, language.InTotal)) {
		return groups
	}
	for _, named := range s.namedSoFar(i, axis) {
		if isRest {
			groups = append(groups, s.allBut(named))
		} else if named.size() > 1 {
			groups = append(groups, named)
		}
	}
	return groups
}

// namedSoFar returns all that this sentence names before a word, and then all that the sentences just before it name too.
func (s *sentence) namedSoFar(i, axis int) (sets []pick) {
	const mostSentences = 12
	var named pick
	add := func(mentions []mention) {
		for _, m := range mentions {
			for _, member := range m.members {
				if member.axis == axis && named.size() == 0 {
					named = member
				} else if member.axis == axis && !named.holds(member) {
					named = named.joined(member)
				}
			}
		}
		if named.size() > 0 {
			sets = append(sets, named)
		}
	}
	add(lists.Filter(s.mentions, func(m mention) bool { return s.tokens[m.first].clause <= s.tokens[i].clause }))
	for n, before := 0, s.previous; before != nil && n < mostSentences; n, before = n+1, before.previous {
		add(before.mentions)
	}
	return slices.CompactFunc(sets, func(a, b pick) bool { return a.size() == b.size() })
}

func (p pick) holds(one pick) bool {
	return lists.All(one.labels, func(label int) bool { return slices.Contains(p.labels, label) }) &&
		lists.All(one.periods, func(period figures.Period) bool { return slices.Contains(p.periods, period) })
}

func (t *table) allBut(named pick) pick {
	rest := pick{axis: named.axis, title: "all but " + named.title}
	for label := range t.dimensions[named.axis].values {
		if !slices.Contains(named.labels, label) {
			rest.labels = append(rest.labels, label)
		}
	}
	return rest
}

// between returns the periods from one to another. "From January to March 2025" gives its year once.
func (t *table) between(from, to pick) pick {
	first, last := from.periods[0], to.periods[0]
	if first[figures.Year] == 0 {
		first[figures.Year] = last[figures.Year]
	}
	span := pick{axis: from.axis, title: from.title + " to " + to.title}
	for _, part := range t.split(t.choose(), timeAxis, first.Grain()) {
		period := part.picks[0].periods[0]
		if first[figures.Year] == 0 {
			period[figures.Year] = 0
		}
		if comparePeriods(first, period) <= 0 && comparePeriods(period, first.With(last)) <= 0 {
			span.periods = append(span.periods, period)
		}
	}
	return span
}
