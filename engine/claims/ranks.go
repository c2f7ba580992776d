package claims

import (
	"fmt"
	"math"
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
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
		isPlaced := t.has(language.Position) || before.has(language.Placed) && !isAdjective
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
	return r, t.isRank() && t.measures == nil && !s.at(i+1).has(language.Of) && before.text != "next"
}

// rankAfter reads "followed by" and "is next" after the first place, as the second and those after it.
func (s *sentence) rankAfter(i int) (r rank, isRank bool) {
	over, end := s, i
	if !slices.ContainsFunc(s.tokens[:i], token.isPlacing) && s.previous != nil && s.previous.number == s.number-1 {
		over, end = s.previous, len(s.previous.tokens)
	}
	if lists.Count(over.tokens[:end], token.isPlacing) != 1 || lists.Count(over.mentions, func(m mention) bool { return m.first < end && m.axis() >= 0 }) != 1 {
		return r, false
	}
	first := slices.IndexFunc(over.tokens, token.isPlacing)
	if over.tokens[first].has(language.Followed, language.Next) {
		return r, false
	}
	r, isRank = over.rankAt(first)
	isOne := r.to == 1 && lists.All(over.mentions, func(m mention) bool { return m.first > end || len(m.members) == 1 })
	r.from, r.to = 2, 2
	return r, isRank && isOne
}

// upToAny reports whether a cue is in this sentence or the one before.
func (s *sentence) upToAny(i int, cues ...language.Cue) bool {
	return s.upTo(i, cues...) || s.previous != nil && s.previous.upTo(len(s.previous.tokens)-1, cues...) ||
		slices.ContainsFunc(s.tokensOf(s.question, span{0, min(len(s.question), Longest)}), func(t token) bool { return t.has(cues...) })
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
	if against == nil || s.doubtsWord(i, sub) || s.isOfUnknownKind(i) && s.tokens[i].isRank() {
		return v
	}
	return likeliestOf(against, sub)
}

func (s *sentence) isListed(sc scope, p pick) bool {
	return slices.ContainsFunc(sc.mentions, func(m mention) bool { return m.whole().title == p.title })
}

func likeliestOf(verdicts []verdict, sub subject) verdict {
	return verdicts[max(0, slices.IndexFunc(verdicts, func(v verdict) bool { return slices.Contains(sub.likeliest, v.reading.of) }))]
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
	if s.tokens[i].has(language.Beats, language.Ordinal, language.Placed) && slices.ContainsFunc(axes, isOfLabel) { // "Retail led in May"
		return lists.Filter(axes, isOfLabel)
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
	return next.isUnknown() && !s.isGiven(next) && !isVerb && next.clause == s.tokens[i].clause || next.has(language.Narrowed, language.Rest)
}

// doubtsWord reports whether a rank, a direction or a comparison may be about something else than the rows.
func (s *sentence) doubtsWord(i int, sub subject) bool {
	isElsewhere := slices.ContainsFunc(s.tokens, func(t token) bool {
		return t.clause == s.tokens[i].clause && (t.outside || t.has(language.Vague) && !s.isGiven(t) || t.has(language.Rest) && !s.inClause(i, language.None))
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
	if !sub.named {
		all = append(all, s.rates(sub.measures)...)
	}
	return all
}

// quantitiesBeside returns what the figures beside a word show that it may be about: "Online returns the most, 33%".
func (s *sentence) quantitiesBeside(i int, sub subject) (all []quantity) {
	for j, t := range s.tokens {
		r := s.checked[j].reading
		isOwn := slices.Contains(sub.measures, r.of) || slices.Contains(sub.measures, r.by)
		if s.checked[j].status.Holds() && t.clause >= s.tokens[i].clause && t.clause <= s.tokens[i].clause+1 && r.kind != amount && isOwn {
			all = append(all, r.quantity)
		}
	}
	return all
}

func (s *sentence) previousClauseHas(i int, cue language.Cue) bool {
	return slices.ContainsFunc(s.tokens, func(t token) bool { return t.clause == s.tokens[i].clause-1 && t.has(cue) })
}

// place finds where some rows stand among their peers. Its status is empty if they have none.
func (s *sentence) place(r rank, q quantity, at selection, axis int, ofMove bool) (v verdict) {
	p, _ := at.on(axis)
	members := []selection{at}
	if p.size() > 1 {
		members = s.split(at, axis, p.grain())
	}
	for _, member := range members {
		fields := s.fieldsOf(member, axis)
		for _, field := range slices.Backward(fields) {
			if v = s.placeAmong(r, q, member, field, ofMove); v.status.Holds() {
				break
			}
		}
		if !v.status.Holds() {
			return v
		}
	}
	return v
}

func (p pick) grain() figures.Grain {
	if p.periods == nil {
		return 0
	}
	return p.periods[0].Grain()
}

// fieldsOf returns the rows among which some may be ranked: all their peers, those of their year, and those of their group.
func (s *sentence) fieldsOf(at selection, axis int) [][]selection {
	peers := s.peers(at, axis)
	fields := [][]selection{peers}
	within := func(p pick) {
		fields = append(fields, lists.Filter(peers, func(peer selection) bool { return s.hasAll(s.rows[peer.rows[0]], []pick{p}) }))
	}
	isSpokenOf := func(axis int) bool {
		names := func(t token) bool { return t.axis != nil && *t.axis == axis || t.has(language.Back) }
		named, _ := s.namedBefore(axis)
		return slices.ContainsFunc(s.tokens, names) || named != nil
	}
	if period, isOne := at.period(); axis == timeAxis && isOne && period.Grain() != figures.Year && s.speaksOfYear() {
		within(pickOf(period.At(figures.Year)))
	}
	for _, d := range s.dimensions {
		if _, isNamed := at.on(d.axis); len(at.rows) == 1 && !isNamed && len(d.values) < len(s.Rows.Rows) && isSpokenOf(d.axis) {
			within(d.pick(d.ofRow[s.rows[at.rows[0]].source]))
		}
	}
	return fields
}

// speaksOfYear reports whether a year is named by itself, here or above, so that "the best month" may be that year's.
func (s *sentence) speaksOfYear() bool {
	isYear := func(t token) bool {
		return len(t.picks) == 1 && t.picks[0].axis == yearAxis || t.has(language.Duration) && language.Words(t.text).Has(language.Year)
	}
	return slices.ContainsFunc(append([]*sentence{s, s.previous}, s.above...), func(over *sentence) bool {
		return over != nil && slices.ContainsFunc(over.tokens, isYear)
	})
}

func (s *sentence) placeAmong(r rank, q quantity, at selection, peers []selection, ofMove bool) (v verdict) {
	if len(peers) < 2 || at.placeIn(peers) < 0 || !s.isWhole(at) {
		return v
	}
	if ofMove && !q.of.isChange() {
		return s.placeByMove(r, q, at, peers)
	}
	values := lists.Map(peers, func(peer selection) float64 { return s.valueOf(q, peer) })
	if ofMove && s.valueOf(q, at) < 0 { // the steepest fall
		r.either = true
	}
	r.either = r.either || r.isValued && isUnwanted(q.of)
	return s.placeByValues(r, reading{quantity: q, pair: pair{at: at}}, peers, values)
}

// placeByMove ranks by growth, which may be in amount or in per cent, and since the last period or the first.
func (s *sentence) placeByMove(r rank, q quantity, at selection, peers []selection) (v verdict) {
	const mostPeers = 500
	r.either = true
	for _, op := range []operation{change, difference} {
		for _, fromFirst := range []bool{true, false} {
			values := lists.Map(peers[:min(len(peers), mostPeers)], func(peer selection) float64 {
				base, isPeriod := s.step(peer, -1)
				if parts := s.split(peer, timeAxis, s.grain); !isPeriod && len(parts) > 1 {
					peer, base = parts[len(parts)-1], parts[len(parts)-2]
					if fromFirst {
						base = parts[0]
					}
				}
				if moved, ok := s.workOut(q, pair{at: peer, base: base}, op); ok && !peer.isSame(base) {
					return moved.value
				}
				return math.NaN()
			})
			if v = s.placeByValues(r, reading{quantity: q, pair: pair{at: at}}, peers[:len(values)], values); v.status.Holds() {
				v.working = "it moves the most in " + q.title()
				return v
			}
		}
	}
	return verdict{} // there are more ways to measure growth than these
}

func (s *sentence) placeByValues(r rank, of reading, peers []selection, values []float64) (v verdict) {
	own := of.at.placeIn(peers)
	if own < 0 || math.IsNaN(values[own]) {
		return v
	}
	// Rows that tie share their places.
	above := lists.Count(values, func(value float64) bool { return value > values[own] })
	below := lists.Count(values, func(value float64) bool { return value < values[own] })
	tied := lists.Count(values, func(value float64) bool { return value == values[own] })
	fits := func(ahead int) bool { return ahead < r.to && ahead+tied >= r.from }
	ahead, end, best := above, "top", own
	if r.isLow {
		ahead, end = below, "bottom"
	}
	for j, value := range values {
		if r.isLow && value < values[best] || !r.isLow && value > values[best] {
			best = j
		}
	}
	v = verdict{kind: rankKind, status: Derived, firm: true, reading: of}
	v.working = fmt.Sprintf("by %s, %s (%s) is number %d from the %s of %d",
		of.title(), of.at.title(), written(values[own]), ahead+1, end, above+below+tied)
	if !fits(ahead) && (!r.either || !fits(above+below-ahead)) {
		v.status = Contradicted
		if best != own {
			v.reading.base = peers[best]
			v.working += fmt.Sprintf(", and %s (%s) is first", peers[best].title(), written(values[best]))
		}
	}
	return v
}
