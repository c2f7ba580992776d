package claims

import (
	"slices"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// rank is what "the second largest" or "among the top three" says.
type rank struct {
	from, to int // the places, from 1
	isLow    bool
	isValued bool // best and worst, which depend on whether more is better
	either   bool // "is second" does not say from which end
}

func (s *sentence) rankAt(i int) (r rank, isRank bool) {
	t, before := s.tokens[i], s.at(s.skip(i-1, -1))
	if next := s.at(i + 1); t.has(language.Ordinal) && !t.isRank() {
		place := int(t.meaning.Number(language.Ordinal))
		isAdjective := (next.isNoun() || next.picks != nil) && !next.has(language.Position) || s.at(s.skip(i+1, 1)).isRank()
		// "Retail is second and Online third"
		goesOn := s.at(i-1).picks != nil && slices.ContainsFunc(s.tokens[:i], token.isPlacing)
		isPlaced := t.has(language.Position) || (before.has(language.Placed) || goesOn) && !isAdjective
		return rank{from: place, to: place, either: s.upToAny(i, language.Least, language.Worst)}, isPlaced
	}
	if t.has(language.Followed, language.Next) {
		return s.rankAfter(i)
	}
	r = rank{from: 1, to: 1, isLow: t.has(language.Least, language.Worst), isValued: t.has(language.Best, language.Worst)}
	if place := int(max(before.meaning.Number(language.Ordinal), t.meaning.Number(language.Ordinal))); place > 0 {
		r.from, r.to = place, place
	}
	if how, _ := s.topFew(i); how > 0 {
		r.to = how
	}
	if t.has(language.To) && !s.inClause(i, language.Least) { // "it rose to a high of" may be one of several
		return r, false
	}
	return r, t.isRank() && t.measures == nil && !s.at(i+1).has(language.Of) && before.text != "next"
}

// rankAfter reads "followed by" and "is next" after the first place, as the second and those after it.
func (s *sentence) rankAfter(i int) (r rank, isRank bool) {
	over, end := s, i
	if !slices.ContainsFunc(s.tokens[:i], token.isPlacing) && s.previous != nil && s.previous.number == s.number-1 {
		over, end = s.previous, len(s.previous.tokens)
	}
	placings := lists.Filter(over.tokens[:end], token.isPlacing)
	labels := lists.Filter(over.mentions, func(m mention) bool { return m.first < end && m.axis() >= 0 })
	isAfter := func(t token) bool { return t.has(language.Followed, language.Next) }
	isOne := func(m mention) bool { return m.first > end || len(m.members) == 1 }
	switch {
	case len(placings) == 0 || len(placings) != len(labels) || !lists.All(over.mentions, isOne):
		return r, false
	case isAfter(placings[0]) || !lists.All(placings[1:], isAfter):
		return r, false
	case s.tokens[i].has(language.Break) && len(placings) == 1: // "Retail led, and then Online" is in time
		return r, false
	}
	r, isRank = over.rankAt(slices.IndexFunc(over.tokens, token.isPlacing))
	isFirst := r.to == 1
	r.from, r.to = len(placings)+1, len(placings)+1
	return r, isRank && isFirst
}

// upToAny reports whether a cue is in this sentence or the one before.
func (s *sentence) upToAny(i int, cues ...language.Cue) bool {
	return s.upTo(i, cues...) || s.previous != nil && s.previous.upTo(len(s.previous.tokens)-1, cues...) ||
		slices.ContainsFunc(s.ofQuestion, func(t token) bool {
			return t.has(cues...)
		})
}

// checkRank accuses only if the rank is false however it is read. If it cannot be read, it is no claim.
func (s *sentence) checkRank(i int) (v verdict) {
	r, isRank := s.rankAt(i)
	if !isRank {
		return v
	}
	return s.judgeRank(i, r, s.scopeAt(i))
}

func (s *sentence) judgeRank(i int, r rank, sc scope) verdict {
	v, sub := verdict{kind: rankKind}, s.subjectOfWord(i)
	if sc.reach < inClause && s.tokens[i].has(language.Followed, language.Next) {
		return v
	}
	if sc.reach < inSentence && (sc.reach == nowhere || !s.upTo(i, language.Back) && sc.reach != inHeading) || s.Rows.Truncated {
		return v
	}
	var against []verdict
	for _, at := range sc.selections {
		for _, axis := range s.rankAxes(i, at) {
			if p, _ := at.on(axis); p.size() > 1 && s.isListed(sc, p) {
				r.to = max(r.to, r.from+p.size()-1)
			}
			for _, q := range s.quantitiesOfWord(i, sub, at) {
				found := s.place(r, q, at, axis, s.inClause(i, language.Up, language.Down, language.Change))
				if found.status.Holds() {
					return found
				}
				if found.status == Contradicted {
					against = append(against, found)
				}
			}
		}
	}
	if against == nil || s.doubtsWord(i, sub) || !sub.named && s.isByUnknown(i) || s.isOfUnknownKind(i) && s.tokens[i].isRank() {
		return v
	}
	return likeliestOf(against, sub)
}

func (s *sentence) isListed(sc scope, p pick) bool {
	return slices.ContainsFunc(sc.mentions, func(m mention) bool { return m.whole().title == p.title })
}

func likeliestOf(verdicts []verdict, sub subject) verdict {
	isLikeliest := func(v verdict) bool { return slices.Contains(sub.likeliest, v.reading.of) }
	return verdicts[max(0, slices.IndexFunc(verdicts, isLikeliest))]
}

// rankAxes returns those along which some rows may be ranked: the one that the noun names, or any on which they are named.
func (s *sentence) rankAxes(i int, at selection) []int {
	axes := lists.Map(at.picks, func(p pick) int { return p.axis })
	if s.tokens[i].has(language.Followed, language.Next) {
		return lists.Filter(axes, func(axis int) bool { return axis >= 0 })
	}
	if noun := s.at(s.skip(i+1, 1)); noun.axis != nil && !s.tokens[i].has(language.Beats) {
		return lists.Filter(axes, func(axis int) bool { return axis == *noun.axis })
	}
	if s.tokens[i].has(language.Peak) {
		return lists.Filter(axes, func(axis int) bool { return axis == timeAxis })
	}
	isOfLabel := func(axis int) bool { return axis >= 0 }
	// "Retail led in May" and "Retail came last in May"
	if s.tokens[i].has(language.Beats, language.Ordinal, language.Placed) && slices.ContainsFunc(axes, isOfLabel) {
		return lists.Filter(axes, isOfLabel)
	}
	isWhen := func(m mention) bool { return m.axis() >= 0 || s.at(m.first-1).has(language.At) }
	if next := s.at(i + 2); s.at(i+1).has(language.At) && next.picks != nil && !next.isTime() && lists.All(s.mentions, isWhen) {
		return []int{next.picks[0].axis} // "revenue in May is highest for Retail"
	}
	// In "Wholesale's largest" and "the largest in 2024", the label only says where to look.
	return lists.Filter(axes, func(axis int) bool {
		return !slices.ContainsFunc(s.mentions, func(m mention) bool {
			return m.axis() == axis && s.at(m.last+1).is("'", "’") && s.skip(m.last+1, 1, language.Ordinal) == i
		})
	})
}

// isOfUnknownKind reports whether a rank is of something that the table does not have, as in "the most loyal".
func (s *sentence) isOfUnknownKind(i int) bool {
	j := s.skip(i+1, 1, language.Plain, language.Count, language.InTotal)
	if s.at(j).has(language.At) {
		j = s.skip(j+1, 1)
	}
	next := s.at(j)
	isVerb := s.Language.CapitalNouns && !next.capital
	isUnknown := next.isUnknown() && !s.isGiven(next) && !isVerb && next.clause == s.tokens[i].clause
	return isUnknown || next.has(language.Narrowed, language.Rest)
}

// isByUnknown reports whether a rank goes on to say by what, in a word that the table lacks: "leads the field in loyalty".
func (s *sentence) isByUnknown(i int) bool {
	for j := i + 1; j < len(s.tokens) && s.tokens[j].clause == s.tokens[i].clause; j++ {
		if next := s.at(j + 1); s.tokens[j].has(language.At) && next.isUnknown() && !s.isGiven(next) && !next.capital {
			return true
		}
	}
	return false
}

// doubtsWord reports whether a rank, a direction or a comparison may be about something else than the rows.
func (s *sentence) doubtsWord(i int, sub subject) bool {
	isElsewhere := s.hasToken(func(t token) bool {
		isVague := t.has(language.Vague) && !s.isGiven(t)
		isOfRest := t.has(language.Rest) && !s.inClause(i, language.None)
		return t.clause == s.tokens[i].clause && (t.outside || isVague || isOfRest)
	})
	return sub.foreign || sub.narrowed || isElsewhere || s.strangerAt(i) != noDoubt
}

// quantitiesOfWord returns what a rank, a direction or a comparison may be by.
func (s *sentence) quantitiesOfWord(i int, sub subject, at selection) []quantity {
	all := amounts(sub.measures)
	isOwn := func(m *measure) bool { return m.isRate() || !m.adds }
	switch {
	case s.inClause(i, language.Rate) || s.previousClauseHas(i, language.Rate):
		rates := s.rates(sub.measures)
		if len(rates) > 0 && s.inPhrase(i, language.Rate) {
			return rates
		}
		all = append(all, rates...)
	case s.inClause(i, language.Share):
		all = slices.Concat(all, s.rates(sub.measures), s.shares(sub.measures, at))
	case s.upTo(i, language.Mean, language.Per):
		if s.inPhrase(i, language.Mean, language.Per) && !slices.ContainsFunc(sub.measures, isOwn) {
			all = nil
		}
		all = append(all, s.means(sub.measures)...)
	}
	all = append(all, s.quantitiesBeside(i, sub)...)
	if !sub.named && !sub.shown {
		all = append(all, s.rates(sub.measures)...)
	}
	return all
}

// quantitiesBeside returns what the figures beside a word show that it may be about: "Online returns the most, 33%".
func (s *sentence) quantitiesBeside(i int, sub subject) (all []quantity) {
	for j, t := range s.tokens {
		r := s.checked[j].reading
		isOwn := slices.Contains(sub.measures, r.of) || slices.Contains(sub.measures, r.by)
		isBeside := t.clause == s.tokens[i].clause || t.clause == s.tokens[i].clause+1
		if s.checked[j].status.Holds() && isBeside && r.kind != amount && isOwn {
			all = append(all, r.quantity)
		}
	}
	return all
}

func (s *sentence) previousClauseHas(i int, cue language.Cue) bool {
	return s.hasToken(func(t token) bool { return t.clause == s.tokens[i].clause-1 && t.has(cue) })
}
