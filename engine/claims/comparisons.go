package claims

import (
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// checkComparison checks "more than" and "trails", where both sides are named or one is the mean.
func (s *sentence) checkComparison(i int) (v verdict) {
	t := s.tokens[i]
	isAfter := func(other token) bool { return other.start > t.start && other.clause == t.clause && other.object }
	objects := lists.Filter(s.mentions, func(m mention) bool { return isAfter(s.tokens[m.first]) })
	ofMean := len(objects) == 0 && s.hasToken(func(other token) bool { return isAfter(other) && other.has(language.Mean) })
	isComparative := t.has(language.More, language.Less) && (t.has(language.Than) || s.hasToken(func(other token) bool {
		return isAfter(other) && other.has(language.Than)
	}))
	beginsObject := t.has(language.Beats, language.Trails) && t.object && s.at(i-1).phrase != t.phrase
	if len(objects) == 0 && !ofMean || t.measures != nil || !isComparative && !beginsObject {
		return v
	}
	v.kind = comparisonKind
	if s.inClause(i, language.None) { // "no other is higher than Online"
		if !s.inClause(i, language.Rest) || len(objects) != 1 || s.Rows.Truncated {
			return v
		}
		return s.judgeRank(i, rank{from: 1, to: 1, isLow: signOf(t) < 0}, s.scopeAt(objects[0].first))
	}
	// The word itself may begin the object's phrase, so its subject is that of a word before it.
	subjectAt := i
	for subjectAt > 0 && (s.tokens[subjectAt].object || s.tokens[subjectAt].keys == nil && s.tokens[subjectAt].picks == nil) {
		subjectAt--
	}
	sc, sub := s.scopeAt(subjectAt), s.subjectOfWord(i)
	var readings []reading
	for _, at := range sc.selections {
		pairs := lists.Map(s.basesOf(at, objects), func(base selection) pair { return pair{at: at, base: base} })
		for j := 0; ofMean && j < len(at.picks); j++ {
			pairs = append(pairs, pair{at: at, base: s.without(at, at.picks[j].axis), ofMean: true})
		}
		for _, p := range pairs {
			quantities := s.quantitiesOfWord(i, sub, at)
			if ofMean {
				quantities = append(amounts(sub.measures), s.quantitiesBeside(i, sub)...)
			}
			for _, q := range quantities {
				areAlike := ofMean || len(at.picks) == len(p.base.picks)
				if r, ok := s.workOut(q, p, difference); ok && areAlike && !at.isSame(p.base) {
					readings = append(readings, r)
				}
			}
		}
	}
	for j, other := range s.tokens { // in "above the mean of 12", the figure tells which mean
		if v := s.checked[j]; ofMean && isAfter(other) && v.status.Holds() && v.reading.operation == level {
			readings = lists.Filter(readings, func(r reading) bool { return r.base.isSame(v.reading.at) })
		}
	}
	if pinned := s.pinnedAt(i); pinned != nil && pinned[0].operation != level {
		readings = lists.Filter(readings, func(r reading) bool { return r.quantity == pinned[0].quantity })
	}
	found := s.bySign(comparisonKind, signOf(t), readings, nil)
	isOfOther := s.at(i+1).isUnknown() || s.upTo(i, language.Up, language.Down, language.Change) && !s.inClause(i, language.Is)
	if found.status == Contradicted && (s.doubtsWord(i, sub) || isOfOther || sc.reach == nowhere) {
		return v
	}
	return found
}
