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
		if s.mayBeOfSubject(i) {
			groups = append(groups, use(s.subjects(where(func(t token) bool { return t.clause == here.clause }))...)...)
		}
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
		isTaken := s.hasToken(func(t token) bool { return t.figure != nil && t.phrase == s.tokens[after[0].first].phrase })
		isFirst := here.clause == 0 && s.tokens[0].has(language.Common) && s.skip(1, 1, language.Of, language.Measure) >= i-2
		opens := isFirst && s.tokens[after[0].first].clause == 1
		if !isTaken || opens || choices == nil && !s.inClause(i, language.InTotal) {
			choices = append(choices, use(after[0])...)
		}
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

// mayBeOfSubject reports whether a figure follows a comparison, and so may be either side's: "South trails East at 12".
func (s *sentence) mayBeOfSubject(i int) bool {
	link := s.at(i - 1)
	follows := s.at(i-2).picks != nil && link.has(language.Common) && !link.has(language.Of)
	return s.tokens[i].object && follows && s.inPhrase(i, language.Beats, language.Trails)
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
	if len(m.members) == 1 || s.tokens[i].figure == nil || s.inClause(i, language.Together) {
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
	isLeadIn := !s.hasToken(func(t token) bool { return t.clause == 0 && t.picks != nil })
	all := []language.Cue{language.InTotal, language.Together}
	isLed := isLeadIn && s.tokens[i].clause <= 1 && s.inClause(0, all...)
	isLast := s.at(i+1).keys == nil && s.at(i+1).picks == nil
	isAppended := isLast && i >= 3 && s.at(i-2).is(",") && s.inClause(i-3, language.InTotal) // "the most in all, at 60"
	return isLed || isAppended || s.inPhrase(i, all...) || s.tokens[i].aside && s.inClause(i, all...)
}
