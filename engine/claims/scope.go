package claims

import (
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// reach is how far from a word its rows are named.
type reach int

const (
	nowhere reach = iota
	inEarlier
	inHeading
	inSentence
	inClause
	inPhrase
)

// scope is the rows that a word may be about. What is named beside the word always counts.
// What is named further off may or may not, so there is a selection with it and one without.
type scope struct {
	selections []selection // the likeliest first
	reach      reach       // of the nearest mention
	timeReach  reach
	mentions   []mention // the sentence's that it rests on
}

const mostSelections = 48

func (s *sentence) scopeAt(i int) (sc scope) {
	combinations := [][]pick{nil}
	var yearReach reach
	for _, axis := range append([]int{yearAxis}, s.allAxes()...) {
		choices, reach := s.choicesAt(i, axis, &sc)
		sc.reach = max(sc.reach, reach)
		switch axis {
		case yearAxis:
			yearReach = reach
		case timeAxis:
			sc.timeReach = max(reach, yearReach)
			if yearReach > reach {
				choices = lists.Map(choices, inAnyYear)
			}
		}
		var longer [][]pick
		for _, picks := range combinations {
			for _, choice := range choices {
				longer = append(longer, append(slices.Clip(picks), choice))
			}
		}
		combinations = longer[:min(len(longer), mostSelections)]
	}
	for _, picks := range combinations {
		sc.add(s.inEachYear(s.choose(lists.Filter(picks, func(p pick) bool { return p.size() > 0 })...))...)
	}
	return sc
}

func (sc *scope) add(selections ...selection) {
	for _, s := range selections {
		if s.rows != nil && !slices.ContainsFunc(sc.selections, s.isSame) {
			sc.selections = append(sc.selections, s)
		}
	}
}

func inAnyYear(p pick) pick {
	if p.size() == 0 {
		return p
	}
	return pickOf(lists.Map(p.periods, func(period figures.Period) figures.Period {
		period[figures.Year] = 0
		return period
	})...)
}

// inEachYear tries a bare "Q3" in every year, the last first, and then in all of them together.
func (t *table) inEachYear(s selection) (each []selection) {
	p, _ := s.on(timeAxis)
	if !t.grains[figures.Year] || !slices.ContainsFunc(p.periods, func(p figures.Period) bool { return p[figures.Year] == 0 }) {
		return []selection{s}
	}
	for _, year := range slices.Backward(t.split(t.choose(), timeAxis, figures.Year)) {
		each = append(each, t.with(s, pick{axis: yearAxis, periods: year.picks[0].periods, title: year.title()}))
	}
	return append(each, s)
}

// choicesAt returns what a word may be about along one axis. An empty pick is the whole axis.
func (s *sentence) choicesAt(i, axis int, sc *scope) ([]pick, reach) {
	here := s.tokens[i]
	all := lists.Filter(s.mentions, func(m mention) bool { return m.axis() == axis })
	where := func(test func(token) bool) []mention {
		return lists.Filter(all, func(m mention) bool { return test(s.tokens[m.first]) })
	}
	use := func(mentions ...mention) (picks []pick) {
		for _, m := range mentions {
			sc.mentions = append(sc.mentions, m)
			picks = append(picks, s.membersFor(i, m)...)
		}
		return picks
	}
	groups := s.groupsAt(i, axis, all)
	if own := where(func(t token) bool { return t.phrase == here.phrase }); len(own) > 0 {
		return append(use(s.nearest(i, own)...), groups...), inPhrase
	}
	// An aside is about the name before it.
	if near := where(func(t token) bool { return t.clause == here.clause && t.start < here.start }); len(near) > 0 && here.aside {
		return slices.Concat(use(near[len(near)-1]), use(s.subjects(near)...), groups), inClause
	}
	if near := where(func(t token) bool { return t.clause == here.clause && !t.object }); len(near) > 0 {
		return append(use(s.nearest(i, near)...), groups...), inClause
	}
	var choices []pick
	reach := nowhere
	if before := where(func(t token) bool { return t.clause < here.clause }); len(before) > 0 {
		choices, reach = slices.Concat(use(s.subjects(before)...), use(before[len(before)-1])), inSentence
		if axis < 0 { // "North sold 5 in May and 6 in June, and South 7 and 8"
			choices = append(choices, use(before[:len(before)-1]...)...)
		}
	}
	if after := where(func(t token) bool { return t.clause > here.clause && !t.object }); len(after) > 0 {
		isTaken := slices.ContainsFunc(s.tokens, func(t token) bool { return t.figure != nil && t.phrase == s.tokens[after[0].first].phrase })
		if !isTaken || choices == nil && !s.inClause(i, language.InTotal) {
			choices = append(choices, use(after[0])...)
		}
		opens := here.clause == 0 && s.tokens[after[0].first].clause == 1 && s.tokens[0].has(language.Common) && s.skip(1, 1, language.Of, language.Measure) >= i-2
		if !isTaken || opens { // "With 27 orders, Wholesale has 45%"
			reach = inSentence
		}
	}
	if reach == nowhere {
		further, its := s.namedBefore(axis)
		choices, reach = append(choices, further...), its
	}
	if s.isAboutAll(i) && !s.upTo(i, language.Together, language.Several, language.Rest) {
		return slices.Concat([]pick{{}}, groups, choices), reach
	}
	return slices.Concat(groups, choices, []pick{{}}), reach
}

// subjects returns the last of some mentions that nothing is set against, and the first.
func (s *sentence) subjects(mentions []mention) []mention {
	subjects := lists.Filter(mentions, func(m mention) bool { return !s.tokens[m.first].object && !s.tokens[m.first].aside })
	if len(subjects) == 0 {
		return nil
	}
	return subjects[len(subjects)-1:]
}

// nearest chooses among the mentions of a phrase. In "Retail 21 Online 12" labels come first, and in "21 Retail 12 Online" last.
// With more labels than figures, it cannot choose.
func (s *sentence) nearest(i int, mentions []mention) []mention {
	var numbers []int
	for j, t := range s.tokens {
		if t.figure != nil && t.phrase == s.tokens[i].phrase {
			numbers = append(numbers, j)
		}
	}
	after := slices.IndexFunc(mentions, func(m mention) bool { return m.first > i })
	switch {
	case after < 0:
		return mentions[len(mentions)-1:]
	case after == 0:
		return mentions[:1]
	case len(numbers) < len(mentions):
		return mentions[after-1 : after+1]
	case numbers[0] < mentions[0].first:
		return mentions[after : after+1]
	}
	return mentions[after-1 : after]
}

// membersFor reads a list as a whole, or as going one by one with a list of figures.
func (s *sentence) membersFor(i int, m mention) []pick {
	if len(m.members) == 1 || s.tokens[i].figure == nil {
		return []pick{m.whole()}
	}
	var alike []int
	for j, t := range s.tokens {
		if f := s.tokens[i].figure; f != nil && t.figure != nil && t.figure.Unit == f.Unit && t.figure.Currency == f.Currency {
			alike = append(alike, j)
		}
	}
	if len(alike) == len(m.members) {
		return []pick{m.members[slices.Index(alike, i)], m.whole()}
	}
	return append([]pick{m.whole()}, m.members...)
}

// namedBefore returns what the headings over a sentence name along an axis, and what the sentence before it does.
func (s *sentence) namedBefore(axis int) (picks []pick, found reach) {
	for _, over := range slices.Backward(s.above) {
		if named := over.namedOn(axis); named != nil && picks == nil {
			picks, found = named, inHeading
		}
	}
	if s.previous != nil && s.grid == 0 {
		if named := s.previous.namedOn(axis); named != nil {
			return append(picks, named...), max(found, inEarlier)
		}
	}
	return picks, found
}

// namedOn returns the first and the last of what a sentence names along an axis.
func (s *sentence) namedOn(axis int) []pick {
	all := lists.Filter(s.mentions, func(m mention) bool { return m.axis() == axis })
	if len(all) == 0 {
		return nil
	}
	return []pick{all[0].whole(), all[len(all)-1].whole()}
}

func (s *sentence) isAboutAll(i int) bool {
	// The words may be a clause of their own: "In total, we sold 60".
	isLeadIn := !slices.ContainsFunc(s.tokens, func(t token) bool { return t.clause == 0 && t.picks != nil })
	all := []language.Cue{language.InTotal, language.Together}
	return s.inPhrase(i, all...) || s.tokens[i].aside && s.inClause(i, all...) || isLeadIn && s.tokens[i].clause <= 1 && s.inClause(0, all...)
}

// groupsAt returns the several labels or periods that "together", "the rest" and "from January to March" may stand for.
func (s *sentence) groupsAt(i, axis int, mentions []mention) (groups []pick) {
	for j := 1; j < len(mentions) && axis < 0; j++ {
		from, to := mentions[j-1], mentions[j]
		if between := s.at(from.last + 1); s.skip(from.last+2, 1) >= to.first && (between.has(language.To) || between.is("-", "–")) {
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
