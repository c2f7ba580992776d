package claims

import (
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// candidates gathers all that a figure may stand for. The likely readings are those that its words ask for.
type candidates struct {
	*sentence
	token   int
	figure  *figures.Figure
	scope   scope
	subject subject

	readings   []reading
	onlyLikely bool // the others are not needed
	unsettled  bool // the words do not say between which rows a difference is
}

func (s *sentence) candidatesAt(i int) *candidates {
	c := &candidates{sentence: s, token: i, figure: s.tokens[i].figure, scope: s.scopeAt(i), subject: s.subjectOfFigure(i)}
	c.moveScope()
	c.gather()
	return c
}

func (c *candidates) gather() {
	isMove := c.isMove()
	switch c.figure.Unit {
	case figures.None:
		c.addAmounts(isMove)
	case figures.Percent:
		c.addPercentages(isMove)
	case figures.Points:
		c.addPairs(true, difference, c.percentages(c.subject.measures))
		c.addLevels(true, amounts(lists.Filter(c.measures, (*measure).isChange)))
	case figures.Times:
		c.addPairs(true, ratio, c.compared())
		c.addLevels(true, amounts(lists.Filter(c.subject.measures, func(m *measure) bool {
			return m.has(rateKey) || c.subject.named && m.isCount()
		})))
		c.addLevels(false, c.ofTwo(per, c.subject.measures, (*measure).isAlike))
	}
}

// isMove reports whether a figure is how much something moved or differs, and not where it stands.
func (c *candidates) isMove() bool {
	moves := []language.Cue{
		language.Up, language.Down, language.UpBy, language.DownBy, language.Change, language.Gap, language.YearAgo,
	}
	link := c.skip(c.token-1, -1)
	before, after := c.at(link), c.at(c.skip(c.token+1, 1))
	if after.measures != nil || after.has(language.Measure) {
		after = c.at(c.skip(c.token+2, 1))
		if !after.has(language.More, language.Less, language.Than) && !after.borrowed {
			after = token{}
		}
	}
	next := c.at(c.skip(c.token+1, 1))
	switch {
	case before.has(language.To, language.From) && !before.has(language.By):
		return false
	case before.has(moves...), c.isByHowMuch(link):
		return true
	case next.has(language.More, language.Less, language.Beats, language.Trails), after.has(language.More, language.Less):
		return true
	case after.has(language.YearAgo):
		return c.figure.Unit == figures.Percent && !c.tokens[c.token].object || after.borrowed
	case after.has(language.Up, language.Down, language.Change, language.Gap) && !c.at(c.token+2).has(language.To):
		return true
	case c.figure.Signed && c.figure.Value() > 0:
		return true
	case before.has(language.Of, language.Is) || before.is(":"):
		return c.inClause(c.token, language.Gap, language.Change) || c.at(c.skip(link-1, -1)).has(moves...)
	}
	isBare := c.figure.Unit == figures.Percent && !c.inPhrase(c.token, language.Share, language.Rate) && !next.has(language.Of)
	return c.grid > 0 && c.inClause(c.token, append(moves, language.Against)...) ||
		isBare && (c.figure.Signed || c.inPhrase(c.token, moves...) && !c.inPhrase(c.token, language.To, language.From))
}

func (c *candidates) isMean() bool {
	return c.hasToken(func(t token) bool {
		here := c.tokens[c.token]
		isNear := t.phrase == here.phrase || t.clause == here.clause && !t.object && !t.aside
		return isNear && t.has(language.Mean, language.Per)
	})
}

func (c *candidates) addAmounts(isMove bool) {
	measures := c.subject.measures
	if noun := c.subject.counts; noun != nil {
		c.addLevels(true, c.countsOf(*noun))
		measures = lists.Filter(measures, func(m *measure) bool { return m.isWhole || noun.axis == nil })
	}
	mayBeCell := !c.isMean() || c.inClause(c.token, language.Each)
	isAsItStands := func(m *measure) bool { return isMove == m.isChange() && (mayBeCell || !m.adds) }
	c.addLevels(true, amounts(lists.Filter(measures, isAsItStands)))
	means := c.means(measures)
	if c.subject.named && c.nounOf(c.token) >= 0 { // "4 returns each" is of returns, and not per return
		means = lists.Filter(means, func(q quantity) bool { return slices.Contains(measures, q.of) })
	}
	c.addLevels(c.isMean() && !isMove, means)
	c.addLevels(false, amounts(lists.Filter(measures, func(m *measure) bool { return !isAsItStands(m) })))
	c.addLevels(isMove, amounts(lists.Filter(c.measures, func(m *measure) bool { return m.isChange() && isMove })))
	c.addPairs(isMove, difference, c.compared())
	c.addLevels(false, c.ofTwo(minus, measures, (*measure).isAlike))
	c.addLevels(false, c.ofTwo(plus, measures, func(of, by *measure) bool { return of.isAlike(by) && of.name < by.name }))
}

func (c *candidates) countsOf(noun token) []quantity {
	switch {
	case noun.axis == nil:
		return []quantity{{kind: count, axis: everyAxis}}
	case *noun.axis != timeAxis:
		return []quantity{{kind: count, axis: *noun.axis}}
	}
	return lists.Map(c.timeGrains(), func(g figures.Grain) quantity { return quantity{kind: count, axis: timeAxis, grain: g} })
}

// compared returns the quantities whose difference or ratio a figure may be.
func (c *candidates) compared() []quantity {
	all := amounts(lists.Filter(c.subject.measures, func(m *measure) bool { return !m.isChange() }))
	if c.upTo(c.token, language.Mean, language.Per) {
		all = append(all, c.means(c.subject.measures)...)
	}
	if c.upTo(c.token, language.Rate) {
		all = append(all, c.rates(c.subject.measures)...)
	}
	return all
}

func (c *candidates) percentages(measures []*measure) []quantity {
	all := slices.Concat(c.rates(measures), c.ofTwo(margin, measures, (*measure).isAlike))
	for _, at := range c.scope.selections {
		all = append(all, lists.Filter(c.shares(measures, at), func(q quantity) bool { return !slices.Contains(all, q) })...)
	}
	return all
}

func (c *candidates) addPercentages(isMove bool) {
	measures := c.subject.measures
	isShare := c.inClause(c.token, language.Share) || c.at(c.skip(c.token+1, 1)).has(language.Of)
	rates := c.rates(measures)
	c.addLevels(true, lists.Filter(rates, func(q quantity) bool { return isMove == q.of.isChange() }))
	c.addLevels(false, lists.Filter(rates, func(q quantity) bool { return isMove != q.of.isChange() }))
	for _, at := range c.scope.selections {
		for _, q := range c.shares(measures, at) {
			c.add(!isMove && (isShare || !c.inPhrase(c.token, language.Rate)), q, pair{at: at}, level)
		}
	}
	c.addPairs(isMove, change, c.compared())
	// "up 5% on May, and 9% on June"
	if !isMove && !isShare && c.upTo(c.token, language.Up, language.Down, language.UpBy, language.DownBy) {
		unsettled := c.unsettled
		c.addPairs(true, change, c.compared())
		c.unsettled = unsettled
	}
	if isShare {
		c.addPairs(c.objectsAt(c.token) != nil, ratio, c.compared())
	}
	if isMove { // writers often say per cent for points
		c.addPairs(false, difference, rates)
	}
	if c.subject.named && measures[0].isRate() {
		return
	}
	c.addLevels(false, c.ofTwo(margin, measures, (*measure).isAlike))
	c.addLevels(false, c.ofTwo(excess, measures, (*measure).isAlike))
	c.addLevels(false, c.ofTwo(per, measures, func(of, by *measure) bool { return of.isAlike(by) && of.total > by.total }))
	c.addLevels(false, c.means(lists.Filter(measures, (*measure).isRate)))
}

func (c *candidates) addLevels(likely bool, quantities []quantity) {
	for _, at := range c.scope.selections {
		for _, q := range quantities {
			if isOfSeveral := q.kind == mean || q.kind == meanOver || q.kind == weighted; !isOfSeveral || len(at.rows) > 1 {
				c.add(likely, q, pair{at: at}, level)
			}
		}
	}
}

func (c *candidates) addPairs(likely bool, op operation, quantities []quantity) {
	if c.onlyLikely && !likely {
		return
	}
	pairs, stated := c.pairsAt(c.token, c.scope)
	for _, q := range quantities {
		ranked := pairs[:0:0]
		if likely && c.objectsAt(c.token) == nil {
			ranked = c.rankedPairs(c.token, c.scope, q)
		}
		stated = stated || slices.ContainsFunc(ranked, func(p pair) bool { return p.likely })
		for _, p := range slices.Concat(pairs, ranked) {
			if op == ratio && c.at(c.token+1).has(language.Less) { // "three times smaller"
				p.at, p.base = p.base, p.at
			}
			if likely || p.likely {
				c.add(likely && p.likely, q, p, op)
			}
		}
	}
	hasOwnColumn := slices.ContainsFunc(c.readings, func(r reading) bool { return r.likely && r.isCell() && r.of.isChange() })
	c.unsettled = c.unsettled || likely && !stated && !hasOwnColumn
}

func (c *candidates) add(likely bool, q quantity, p pair, op operation) {
	const most = 2000
	if p.likely = likely; len(c.readings) < most {
		if r, ok := c.workOut(q, p, op); ok {
			c.readings = append(c.readings, r)
		}
	}
}

// loose returns the readings of a figure in the parts of its rows, for a sentence such as "its best month brought 12".
func (c *candidates) loose() (readings []reading) {
	const mostParts = 60
	isMeanPer := c.inClause(c.token, language.Mean) && c.inClause(c.token, language.Per)
	isMeanOfAll := isMeanPer && c.subject.named && c.subject.measures[0].adds
	if (c.isAboutAll(c.token) || isMeanOfAll) && !c.inClause(c.token, language.Vague) && !c.hasRank() {
		return nil
	}
	wider := c.scope
	if !c.speaksOfPart() && (c.scope.reach >= inHeading || c.refersBack()) {
		wider.selections = wider.selections[:min(1, len(wider.selections)):min(1, len(wider.selections))]
	}
	if c.upTo(c.token, language.Vague) || c.unsettled {
		for _, at := range c.scope.selections {
			wider.add(c.without(at, timeAxis))
		}
	}
	for _, at := range wider.selections {
		quantities := amounts(c.subject.measures)
		if c.figure.Unit == figures.Percent {
			quantities = c.rates(c.subject.measures)
		}
		for j := 0; len(at.rows) > 1 && j < len(at.rows) && c.figure.Unit <= figures.Percent; j++ {
			for _, q := range quantities {
				r, _ := c.workOut(q, pair{at: selection{rows: at.rows[j : j+1]}}, level)
				if c.matches(r) {
					r.at.name = c.titleOf(at.rows[j])
				}
				if c.isNear(r) {
					readings = append(readings, r)
				}
			}
		}
	}
	inner := candidates{sentence: c.sentence, token: c.token, figure: c.figure, subject: c.subject, onlyLikely: true}
	for _, at := range wider.selections {
		for _, axis := range c.openAxes(at) {
			for _, grain := range c.grainsAlong(axis) {
				if parts := c.split(at, axis, grain); len(parts) <= mostParts {
					inner.scope.add(parts...)
				}
			}
		}
	}
	inner.gather()
	return append(readings, lists.Filter(inner.readings, func(r reading) bool { return r.likely && !r.isCell() })...)
}

func (c *candidates) hasRank() bool {
	return c.hasToken(func(t token) bool { return t.isRank() && t.clause == c.tokens[c.token].clause }) &&
		c.scope.reach < inClause
}

func (t *table) grainsAlong(axis int) []figures.Grain {
	if axis == timeAxis {
		return t.timeGrains()
	}
	return []figures.Grain{t.grain}
}
