package claims

import (
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// pair is some rows, and those that they are set against.
type pair struct {
	at, base selection
	likely   bool
	ofMean   bool // the base stands for its mean
}

// pairsAt returns what a difference, a change or a comparison at a word may be between.
// stated is whether the sentence leaves no doubt of that.
func (s *sentence) pairsAt(i int, sc scope) (pairs []pair, stated bool) {
	add := func(likely bool, at, base selection) {
		isKnown := slices.ContainsFunc(pairs, func(p pair) bool {
			return p.at.isSame(at) && p.base.isSame(base) && (p.likely || !likely)
		})
		if at.isApartFrom(base) && !isKnown {
			pairs = append(pairs, pair{at: at, base: base, likely: likely})
		}
	}
	objects := s.objectsAt(i)
	for _, at := range sc.selections {
		s.addStated(i, at, objects, sc, func(at, base selection) { add(true, at, base) })
	}
	stated = pairs != nil
	isMean := func(t token) bool { return t.clause == s.tokens[i].clause && t.has(language.Mean) && t.measures == nil }
	for _, at := range sc.selections {
		if s.hasToken(isMean) {
			for _, p := range at.picks {
				pairs = append(pairs, pair{at: at, base: s.without(at, p.axis), likely: true, ofMean: true})
			}
		}
		if !stated || objects == nil {
			s.addImplied(i, at, sc, func(likely bool, at, base selection) { add(likely && !stated, at, base) })
		}
	}
	hasOther := s.hasToken(func(t token) bool { return t.object && t.clause == s.tokens[i].clause && t.isUnknown() })
	isOfLabels := !s.isTimed() || s.inClause(i, language.Beats, language.Trails)
	isOnlyChange := s.inClause(i, language.Up, language.Down, language.Change) && lists.Count(pairs, pair.isInTime) == 1
	isPlain := len(pairs) == 1 || isOfLabels || isOnlyChange
	isImplied := sc.timeReach >= inHeading || sc.reach >= inSentence && isPlain && pairs != nil
	return pairs, stated || isImplied && !hasOther && objects == nil
}

// objectsAt returns what the clause of a word sets things against, or else the next clause, as in "up 5%, compared with May".
func (s *sentence) objectsAt(i int) (objects []mention) {
	clause := s.tokens[i].clause
	for _, its := range []int{clause, clause + 1, clause - 1} {
		hasSubject := s.hasToken(func(t token) bool {
			return t.clause == its && its != clause && !t.object && (t.picks != nil || t.figure != nil || t.isMove())
		})
		for _, m := range s.mentions {
			if t := s.tokens[m.first]; t.clause == its && t.object && !hasSubject && t.phrase != s.tokens[i].phrase {
				objects = append(objects, m)
			}
		}
		if objects != nil {
			return objects
		}
	}
	return nil
}

func (s *sentence) addStated(i int, at selection, objects []mention, sc scope, add func(at, base selection)) {
	addBoth := func(first, second []pick) {
		for _, later := range s.moved(at, second) {
			for _, earlier := range s.moved(later, first) {
				add(later, earlier)
				if second[0].axis >= 0 { // labels have no order
					add(earlier, later)
				}
			}
		}
	}
	for _, m := range sc.mentions {
		if len(m.members) == 2 && s.at(s.skip(m.first-1, -1)).has(language.Between) {
			addBoth(m.members[:1], m.members[1:])
		}
	}
	if first, second, has := s.lastTwo(i); has && objects == nil {
		addBoth(first, second)
	}
	for _, base := range s.basesOf(at, objects) {
		add(at, base)
		_, isTimed := at.on(timeAxis)
		if _, isAfter := base.period(); isAfter && (!isTimed || at.isSame(base)) { // "it fell after May", "since May"
			next, _ := s.step(base, 1)
			peers := s.peers(base, timeAxis)
			add(next, base)
			add(peers[len(peers)-1], base)
		}
	}
	if period, isOne := at.period(); isOne && period[figures.Year] != 0 && s.inClause(i, language.YearAgo) {
		period[figures.Year]--
		add(at, s.with(at, pickOf(period)))
	}
}

// lastTwo returns the two rows that were just named, for "That is a rise of 8%" and "…, a gap of 16".
func (s *sentence) lastTwo(i int) (first, second []pick, has bool) {
	over := s.previous
	if s.mentions != nil || !s.upTo(i, language.Back) || s.upTo(i, language.Next, language.Break) {
		over = s
		namesRows := s.hasToken(func(t token) bool { return t.clause >= s.tokens[i].clause && t.picks != nil })
		if !s.inClause(i, language.Gap) || namesRows {
			return nil, nil, false
		}
	}
	for j := 0; over != nil && j < len(over.tokens); j++ {
		for _, later := range over.tokens[j+1:] {
			picks := over.tokens[j].picks
			if picks != nil && later.picks != nil && selectedAxis(picks[0].axis) == selectedAxis(later.picks[0].axis) {
				if has {
					return nil, nil, false // of three, it is not clear which
				}
				first, second, has = picks, later.picks, true
			}
		}
	}
	return first, second, has
}

// basesOf returns a selection with some mentions in place of its own labels.
func (s *sentence) basesOf(at selection, objects []mention) (bases []selection) {
	for _, m := range objects {
		// What stands beside it goes with it, as in "than Retail in May".
		var beside []pick
		for _, other := range objects {
			if other.axis() != m.axis() && s.tokens[other.first].phrase == s.tokens[m.first].phrase {
				beside = append(beside, other.whole())
			}
		}
		for _, p := range append([]pick{m.whole()}, m.members[:len(m.members)*min(1, len(m.members)-1)]...) {
			bases = append(bases, s.moved(at, append(beside, p))...)
		}
	}
	return lists.Filter(bases, func(base selection) bool { return base.rows != nil })
}

// moved returns a selection with other picks. A bare year keeps the quarter, and a bare quarter is the last before it.
func (t *table) moved(at selection, picks []pick) []selection {
	own, isTimed := at.on(timeAxis)
	has := func(axis int) bool { return slices.ContainsFunc(picks, func(p pick) bool { return p.axis == axis }) }
	if isTimed && has(yearAxis) && !has(timeAxis) {
		if own.periods[0].Grain() == figures.Year {
			return []selection{t.with(t.without(at, timeAxis), picks...)}
		}
		return []selection{t.with(at, append(picks, inAnyYear(own))...)}
	}
	each := lists.Filter(t.inEachYear(t.with(at, picks...)), func(s selection) bool { return s.rows != nil })
	if isTimed && len(each) > 1 {
		isNear := func(s selection) bool {
			year := own.periods[0][figures.Year]
			p, _ := s.on(timeAxis)
			isLaterInYear := comparePeriods(inAnyYear(p).periods[0], inAnyYear(own).periods[0]) >= 0
			return p.periods[0][figures.Year] == year || p.periods[0][figures.Year] == year-1 && isLaterInYear
		}
		return lists.Filter(each, isNear)
	}
	return each
}

// addImplied adds what some rows are set against when the sentence does not say: the period before, or what was named before.
func (s *sentence) addImplied(i int, at selection, sc scope, add func(likely bool, at, base selection)) {
	if before, has := s.step(at, -1); has {
		add(true, at, before)
	}
	if next, has := s.step(at, 1); has && sc.timeReach < inClause && sc.timeReach != inHeading {
		add(true, next, at) // "it peaked in May, and then fell"
	}
	if period, isOne := at.period(); isOne && period[figures.Year] != 0 && period.Grain() != figures.Year {
		period[figures.Year]--
		add(false, at, s.with(at, pickOf(period)))
	}
	for _, over := range append([]*sentence{s, s.previous}, s.above...) {
		for j := 0; over != nil && j < len(over.mentions); j++ {
			m := over.mentions[j]
			isFarAhead := over == s && m.first > i && s.tokens[m.first].clause > s.tokens[i].clause+1
			if _, has := at.on(selectedAxis(m.axis())); !has || isFarAhead {
				continue
			}
			for _, base := range s.moved(at, []pick{m.whole()}) {
				if m.axis() >= 0 || base.rows != nil && !s.isBefore(at, base) { // a change goes forwards
					add(true, at, base)
				}
			}
		}
	}
	for _, p := range at.picks {
		if p.axis >= 0 && s.inClause(i, language.Rest) {
			add(true, at, s.with(at, s.allBut(p)))
		}
	}
	s.addWithin(at, add)
}

// addWithin adds the changes inside some rows: from their first period to their last, and from each to the next.
func (s *sentence) addWithin(at selection, add func(likely bool, at, base selection)) {
	const mostSteps = 60
	isOfEach := s.hasToken(func(t token) bool { return t.has(language.Steady) })
	if !slices.Contains(s.openAxes(at), timeAxis) {
		return
	}
	for _, grain := range s.timeGrains() {
		parts := s.split(at, timeAxis, grain)
		add(true, parts[len(parts)-1], parts[0])
		for j := len(parts) - 1; j > 0 && j >= len(parts)-mostSteps; j-- {
			add(j == len(parts)-1, parts[j], parts[j-1])
			if len(parts) > mostSteps && !isOfEach { // one of so many would match by accident
				break
			}
		}
	}
}

// rankedPairs returns those of "the gap between the first and the second", and of "it leads by".
func (s *sentence) rankedPairs(i int, sc scope, q quantity) (pairs []pair) {
	var places []int
	for _, t := range s.tokens {
		if t.clause == s.tokens[i].clause && t.has(language.Ordinal) {
			places = append(places, int(t.meaning.Number(language.Ordinal))-1)
		}
	}
	for _, at := range sc.selections {
		for _, axis := range s.axes() {
			_, isNamed := at.on(axis)
			if !isNamed && len(at.rows) == 1 {
				continue
			}
			ranked := s.ranked(s.peers(at, axis), q)
			add := func(likely bool, a, b int) {
				if a >= 0 && b >= 0 && a != b && max(a, b) < len(ranked) {
					pairs = append(pairs, pair{at: ranked[a], base: ranked[b], likely: likely})
				}
			}
			if place := at.placeIn(ranked); isNamed {
				for _, other := range []int{place + 1, place - 1, 0, len(ranked) - 1} {
					add(false, place, other)
				}
			} else if len(places) == 2 {
				add(true, places[0], places[1])
			} else {
				add(false, 0, 1)
				add(false, 0, len(ranked)-1)
			}
		}
	}
	return pairs
}
