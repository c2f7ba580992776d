package claims

import (
	"slices"

	"github.com/assay-eval/assay/datasets/language"
)

// mention is a label or a period in a sentence, or a list of them such as "Retail and Online".
type mention struct {
	first, last int    // tokens
	members     []pick // of one axis
}

func (m mention) axis() int { return m.members[0].axis }

// whole returns all that the mention names.
func (m mention) whole() pick {
	whole := m.members[0]
	for _, member := range m.members[1:] {
		whole = whole.joined(member)
	}
	return whole
}

func (s *sentence) findMentions() {
	var named [][]pick
	for i, t := range s.tokens {
		switch {
		case t.picks != nil:
			named = append(named, t.picks)
		case t.has(language.Former) && len(named) >= 2:
			s.tokens[i].picks = named[len(named)-2]
		case t.has(language.Latter) && len(named) >= 2:
			s.tokens[i].picks = named[len(named)-1]
		case t.has(language.Former, language.Latter):
			s.tokens[i].outside, s.tokens[i].meaning = true, nil
		}
	}
	for _, axis := range append(s.allAxes(), yearAxis) {
		for i := 0; i < len(s.tokens); i++ {
			if m := s.mentionAt(i, axis); m.members != nil {
				s.mentions = append(s.mentions, m)
				i = m.last
			}
		}
	}
	slices.SortStableFunc(s.mentions, func(a, b mention) int { return a.first - b.first })
}

// mentionAt takes in a list as far as its last "and", since a comma alone may end a clause.
func (s *sentence) mentionAt(first, axis int) (m mention) {
	var members []pick
	for i, isClosed := first, true; ; {
		place := slices.IndexFunc(s.at(i).picks, func(p pick) bool { return p.axis == axis })
		if place < 0 {
			return m
		}
		members = append(members, s.at(i).picks[place])
		if isClosed {
			m = mention{first, i, slices.Clone(members)}
		}
		next := i + 1
		if s.at(next).is(",") {
			next++
		}
		isClosed = s.at(next).has(language.And) || s.at(next).is("&", "+", "/")
		if isClosed {
			next++
		}
		// In "10 for Retail and Online has 12", each label has a figure of its own.
		if next == i+1 || s.followsFigure(first) && s.leadsToFigure(s.skip(next, 1)) {
			return m
		}
		i = s.skip(next, 1)
	}
}

func (s *sentence) followsFigure(i int) bool {
	return s.at(s.skip(i-1, -1, language.At, language.Measure)).figure != nil
}

func (s *sentence) leadsToFigure(i int) bool {
	for _, t := range s.tokens[min(i+1, len(s.tokens)):] {
		if t.figure != nil || t.is(",", ";", "(") || t.has(language.And, language.Break) {
			return t.figure != nil
		}
	}
	return false
}

// cutPhrases numbers the clauses, and the phrases within them. A phrase is as far as a figure's own labels reach.
func (s *sentence) cutPhrases() {
	var now, outside token
	phrases := 0
	begin := func(isObject bool) {
		phrases++
		now.phrase, now.object = phrases, isObject
	}
	for i, t := range s.tokens {
		switch {
		case slices.ContainsFunc(s.mentions, func(m mention) bool { return m.first < i && i < m.last }), t.measures != nil:
		case t.is("(") && !now.aside:
			outside = now
			now.aside = true
			begin(now.object)
		case t.is(")") && now.aside:
			now = outside
		case s.endsClause(i) && now.aside:
			begin(outside.object)
		case s.endsClause(i):
			now.clause++
			begin(t.has(language.Followed) && s.at(s.skip(i+1, 1)).picks != nil)
		case s.beginsObject(i, now.clause):
			begin(true)
		case s.beginsTarget(i), now.object && s.at(i-1).isTime() && !t.isTime() && t.keys != nil && s.opensClause(i-1):
			begin(false)
		}
		s.tokens[i].clause, s.tokens[i].phrase = now.clause, now.phrase
		s.tokens[i].object, s.tokens[i].aside = now.object, now.aside
	}
	s.freeSharedLabels()
}

// freeSharedLabels finds what goes with both sides, as South does in "2024 was below 2025 for South".
func (s *sentence) freeSharedLabels() {
	for _, m := range s.mentions {
		t := s.tokens[m.first]
		isOn := func(axis int, test func(token) bool) bool {
			return slices.ContainsFunc(s.mentions, func(other mention) bool {
				return selectedAxis(other.axis()) == selectedAxis(axis) && test(s.tokens[other.first])
			})
		}
		isSubject := func(other token) bool { return other.clause == t.clause && !other.object }
		hasRival := slices.ContainsFunc(s.mentions, func(other mention) bool {
			return s.tokens[other.first].phrase == t.phrase && other.first < m.first && isOn(other.axis(), isSubject)
		})
		for i := m.first; i <= m.last && t.object && hasRival && !isOn(m.axis(), isSubject); i++ {
			s.tokens[i].object = false
		}
	}
}

func (s *sentence) endsClause(i int) bool {
	t, before := s.tokens[i], s.at(i-1)
	switch {
	case t.borrowed:
		return false
	case t.is(":", "—", "–", "-", "/", "·"):
		// "Wholesale: 27" is one clause, and so is "Q1–Q3".
		isApart := !t.glued || t.is(":", "—")
		return isApart && slices.ContainsFunc(s.tokens[:i], func(t token) bool { return t.figure != nil }) && before.picks == nil
	case t.has(language.And):
		return !slices.ContainsFunc(s.tokens[max(0, i-4):i], func(t token) bool { return t.has(language.Between) })
	}
	return t.is(",", ";") || t.has(language.Break, language.Followed)
}

// beginsObject reports whether what follows a word is what something is set against.
func (s *sentence) beginsObject(i, clause int) bool {
	t, next := s.tokens[i], s.at(s.skip(i+1, 1))
	switch {
	case t.has(language.From):
		if s.at(i - 1).is(",") { // "it rose to 12, from 10"
			clause--
		}
		moves := slices.ContainsFunc(s.tokens[:i], func(t token) bool { return t.clause == clause && t.isMove() })
		goesOn := slices.ContainsFunc(s.tokens[i:], func(t token) bool { return t.has(language.To) || t.isMove() })
		isAmount := t.has(language.Of) && s.at(i-1).isMove() && next.figure != nil // "een daling van 5"
		return (moves && !isAmount || goesOn) && (next.figure != nil || next.isTime())
	case t.has(language.Against), t.figure != nil && s.at(i+1).is("→"):
		return true
	case t.isTime() && (s.at(i+1).has(language.To) || s.at(i+1).is("→")) && s.at(i+2).isTime(): // "2024 to 2025: 8 → 6"
		return s.hasToken(func(t token) bool {
			return t.is("→") || t.figure != nil && t.figure.Signed || t.borrowed && t.isMove()
		})
	case t.has(language.Like):
		isMultiple := func(t token) bool { return t.clause == clause && t.isMultiple() }
		return slices.ContainsFunc(s.tokens[:i], isMultiple) && next.picks != nil
	case t.has(language.Beats, language.Trails):
		isOfMean := s.at(s.skip(i+1, 1, language.InTotal, language.Of)).has(language.Mean)
		return next.picks != nil || next.isTime() || next.has(language.Mean) || isOfMean || t.has(language.Than)
	}
	first := s.at(s.skip(i, 1))
	return t.has(language.Than) || s.at(i-1).isMultiple() && (first.picks != nil || first.has(language.Mean))
}

// beginsTarget reports whether a word leads back from an object, as in "from 10 to 12" and "ahead of Retail by 5".
func (s *sentence) beginsTarget(i int) bool {
	t, next := s.tokens[i], s.at(s.skip(i+1, 1))
	isArrow := t.is("→")
	return (t.has(language.To) || isArrow) && (next.figure != nil || next.isTime()) || s.isByHowMuch(i) && next.figure != nil
}

// opensClause reports whether a token's phrase is the first of its clause, as in "Since May revenue rose".
func (s *sentence) opensClause(i int) bool {
	return !slices.ContainsFunc(s.tokens[:i], func(t token) bool {
		isWord := (t.keys != nil || t.picks != nil) && !t.has(language.And, language.Break)
		return isWord && t.clause == s.tokens[i].clause && t.phrase != s.tokens[i].phrase
	})
}

// isByHowMuch tells the "by" of "rose by 5" and "trails it by 5" from others. In Dutch it is also "with".
func (s *sentence) isByHowMuch(i int) bool {
	if !s.at(i).has(language.By) {
		return false
	}
	for j := i - 1; j >= 0 && !s.at(i).borrowed && !s.at(j).is(",", ";") && s.at(j).figure == nil; j-- {
		t := s.at(j)
		if t.isMove() || t.has(language.Beats, language.Trails, language.More, language.Less, language.Parted, language.Gap) {
			return true
		}
	}
	return slices.ContainsFunc(s.tokens[i:min(len(s.tokens), i+4)], token.isMove) // "um 5 % gestiegen"
}
