package claims

import (
	"fmt"
	"slices"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// checkDirection checks "rose" and "fell".
func (s *sentence) checkDirection(i int) (v verdict) {
	t, next := s.tokens[i], s.at(s.skip(i+1, 1, language.By))
	isMeasured := next.figure != nil || next.has(language.From, language.Against, language.YearAgo) ||
		s.inClause(i, language.Parted) || s.at(i-1).has(language.Is) && next.picks != nil
	if t.has(language.More, language.Less) && s.at(i-1).figure != nil && !s.inClause(i, language.Than) { // "That is 230 fewer."
		if r := s.checked[i-1].reading; r.isInTime() && s.mentions == nil {
			return s.bySign(directionKind, signOf(t), []reading{s.forwards(r)}, nil)
		}
	}
	if t.measures != nil || !t.has(language.Up, language.Down) && (!t.has(language.UpBy, language.DownBy) || !isMeasured) {
		return v
	}
	v.kind = directionKind
	sign := signOf(t)
	if pinned := s.pinnedAt(i); pinned != nil {
		return s.bySign(directionKind, sign, lists.Map(pinned, s.forwards), nil)
	}
	sc, sub := s.scopeAt(i), s.subjectOfWord(i)
	for j := i + 1; j < len(s.tokens) && s.tokens[j].clause == t.clause; j++ {
		if to := s.checked[j]; to.status.Holds() && to.firm && s.at(j-1).has(language.To) && to.reading.operation == level {
			sc.selections = []selection{to.reading.at} // "it fell to 8"
		}
	}
	pairs, stated := s.pairsAt(i, sc)
	var likely, others []reading
	for _, at := range sc.selections {
		for _, q := range amounts(lists.Filter(s.measures, (*measure).isChange)) {
			if r, ok := s.workOut(q, pair{at: at}, level); ok && len(at.rows) == 1 {
				likely, stated = append(likely, r), stated || sc.reach >= inClause
			}
		}
	}
	for _, p := range pairs {
		for _, q := range s.quantitiesOfWord(i, sub, p.at) {
			if r, ok := s.workOut(q, p, difference); ok && p.isInTime() && !q.of.isChange() && p.likely {
				likely = append(likely, s.forwards(r))
			} else if ok && p.isInTime() && !stated {
				others = append(others, s.forwards(r))
			}
		}
	}
	if s.inClause(i, language.Steady) {
		return s.steadily(sign, slices.Concat(likely, others), sub)
	}
	found := s.bySign(directionKind, sign, likely, others)
	isOfSomething := sub.named || sc.reach >= inClause || s.upTo(i, language.Back)
	isOfUnknown := !sub.named && s.at(s.skip(i-1, -1, language.Is)).isUnknown() || s.at(i+1).isUnknown()
	if found.status == Contradicted && (s.doubtsWord(i, sub) || !isOfSomething || isOfUnknown) {
		return v
	}
	return found
}

func signOf(t token) float64 {
	if t.has(language.Down, language.DownBy, language.Less, language.Trails) {
		return -1
	}
	return 1
}

// isInTime reports whether a pair is of the same thing at two times.
func (p pair) isInTime() bool {
	at, isTimed := p.at.on(timeAxis)
	base, isBaseTimed := p.base.on(timeAxis)
	return isTimed && isBaseTimed && at.title != base.title && at.grain() == base.grain() &&
		selection{picks: otherAxes(p.at.picks, timeAxis)}.title() == selection{picks: otherAxes(p.base.picks, timeAxis)}.title()
}

// forwards makes a reading of a pair its difference from the earlier to the later.
func (s *sentence) forwards(r reading) reading {
	if r.operation == level {
		return r
	}
	if r.isInTime() && s.isBefore(r.at, r.base) {
		r.at, r.base = r.base, r.at
	}
	r, _ = s.workOut(r.quantity, r.pair, difference)
	return r
}

// pinnedAt returns what the figures in a word's clause show it to be about: a change, or the two ends of one.
func (s *sentence) pinnedAt(i int) []reading {
	var from, to *reading
	isOther := func(t token) bool {
		return t.has(language.Up, language.Down, language.UpBy, language.DownBy, language.More, language.Less)
	}
	for j, t := range s.tokens {
		v := s.checked[j]
		isOwn := t.clause == s.tokens[i].clause && !slices.ContainsFunc(s.tokens[min(i, j)+1:max(i, j, min(i, j)+1)], isOther)
		switch r := v.reading; {
		case !isOwn || !v.status.Holds() || r.of == nil || v.figure.Bound != 0:
		case r.operation != level || r.of.isChange():
			// A figure without a sign may match a rise as well as a fall.
			matches := (&candidates{figure: v.figure}).matches
			isAlike := func(r reading) bool { return (r.operation != level || r.of.isChange()) && matches(r) }
			return append(lists.Filter(v.likely, isAlike), r)
		case t.object && from == nil:
			from = &r
		case !t.object && j > i && to == nil:
			to = &r
		}
	}
	if from != nil && to != nil && from.quantity == to.quantity {
		if r, ok := s.workOut(to.quantity, pair{at: to.at, base: from.at}, difference); ok && r.isInTime() {
			return []reading{r}
		}
	}
	return nil
}

// bySign bears a word out if a likely difference has its sign, and accuses if no difference has.
func (s *sentence) bySign(kind string, sign float64, likely, others []reading) verdict {
	agrees := func(r reading) bool { return r.value*sign > 0 }
	v := verdict{kind: kind, firm: true}
	if i := slices.IndexFunc(likely, agrees); i >= 0 {
		v.status, v.reading = Derived, likely[i]
	} else if len(likely) > 0 && !slices.ContainsFunc(others, agrees) && s.isExact(likely[0]) {
		v.status, v.reading = Contradicted, likely[0]
	} else {
		return v
	}
	r := v.reading
	v.working = s.working(r, false)
	if r.operation != level {
		base, at := written(s.baseOf(r)), written(s.valueOf(r.quantity, r.at))
		v.working = fmt.Sprintf("%s is %s for %s, and %s for %s", r.title(), base, r.baseTitle(), at, r.at.title())
	}
	return v
}

// steadily checks "rose every month": for some measure, no step at the table's own grain goes the other way.
func (s *sentence) steadily(sign float64, readings []reading, sub subject) verdict {
	steps := lists.Filter(readings, func(r reading) bool {
		next, _ := s.step(r.base, 1)
		return r.operation != level && next.isSame(r.at)
	})
	var wrong []reading
	for _, step := range steps {
		isAgainst := func(r reading) bool {
			at, _ := r.at.on(timeAxis)
			its, _ := step.at.on(timeAxis)
			return r.quantity == step.quantity && at.grain() == its.grain() && r.value*sign < 0
		}
		if i := slices.IndexFunc(steps, isAgainst); i >= 0 {
			wrong = append(wrong, steps[i])
		} else if period, _ := step.at.period(); period.Grain() == s.grain {
			return s.bySign(directionKind, sign, []reading{step}, nil)
		}
	}
	isBounded := s.hasToken(func(t token) bool { return t.isTime() || t.has(language.Break) })
	if sub.foreign || !sub.named || isBounded {
		return verdict{kind: directionKind}
	}
	return s.bySign(directionKind, sign, wrong, nil)
}
