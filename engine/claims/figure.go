package claims

import (
	"math"
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// doubt is how unsure it is that a figure is about the rows and the measure to which it was tied.
type doubt int

const (
	noDoubt doubt = iota
	slight        // a word is unknown, but the figures beside it may show that it changes nothing
	grave
)

// luck is the chance of a match by accident, up to which a reading that the words do not ask for is believed.
const luck = 0.1

func (s *sentence) checkFigures() {
	for i, t := range s.tokens {
		if t.figure != nil && !s.isPlace(i) {
			s.checked[i] = s.candidatesAt(i).judge()
		}
	}
}

// isPlace reports whether a number is a place in a ranking, as in "the top 5" and a table's "#".
func (s *sentence) isPlace(i int) bool {
	f, before, after := s.tokens[i].figure, s.at(i-1), s.at(i+1)
	isNumbered := s.grid > 0 && s.column == 0 && (after.start == 0 || after.has(language.Position)) && after.measures == nil
	isAfterSign := s.tokens[i].start > 0 && s.text[s.tokens[i].start-1] == '#'
	return f.Unit == figures.None && f.Currency == "" && f.Value() == math.Trunc(f.Value()) && f.Value() <= 100 &&
		(isNumbered || isAfterSign || before.isRank() && !before.has(language.Beats) && !before.borrowed || after.isRank() && !after.borrowed)
}

// topFew returns the n of "the top n" before a word in its clause, or 0.
func (s *sentence) topFew(i int) (n int, fromTop bool) {
	for j, t := range s.tokens {
		if t.figure != nil && j != i && t.clause == s.tokens[i].clause && s.isPlace(j) && (s.at(j-1).isRank() || s.at(j+1).isRank()) {
			isLow := func(t token) bool { return t.has(language.Least, language.Worst) }
			return int(t.figure.Value()), !isLow(s.at(j-1)) && !isLow(s.at(j+1))
		}
	}
	return 0, false
}

func (c *candidates) judge() verdict {
	v := verdict{kind: figureKind, figure: c.figure, status: Unsupported, doubt: c.doubt(), idle: c.isIdle()}
	v.likely = lists.Filter(c.readings, func(r reading) bool { return r.likely })
	isStray := c.strangerAt(c.token) == grave
	if i := slices.IndexFunc(v.likely, c.matches); i >= 0 && !isStray {
		v.firm = v.doubt < grave
		v.alike = lists.Filter(v.likely, func(r reading) bool { return c.matches(r) && r.isCell() })
		return c.holding(v, v.likely[i])
	}
	others := slices.Concat(lists.Filter(c.readings, func(r reading) bool { return !r.likely }), c.loose())
	if i := slices.IndexFunc(others, c.matches); i >= 0 && c.figure.Bound == 0 {
		// Where the words leave just one cell, a sum that they do not ask for must match more closely.
		isPinned := v.doubt == noDoubt && c.subject.named && c.scope.reach >= inClause && len(v.likely) > 0 && v.likely[0].isCell()
		chance := float64(lists.Count(others, c.isNear)) * c.chanceOf(others[i])
		isLucky := chance > luck || isPinned && chance > luck/5
		isOfBareList := len(c.axes()) == 0 && others[i].isCell() // no label could tie it better
		if (!isLucky || isOfBareList) && !isStray && !c.isOutside() {
			v.alike = lists.Filter(others, func(r reading) bool { return isOfBareList && c.matches(r) && r.isCell() })
			return c.holding(v, others[i])
		}
		// Small whole numbers match something by accident all the time.
		isSmall := c.figure.Unit == figures.None && c.figure.Currency == "" && math.Abs(c.figure.Value()) < 100
		if !(c.subject.named && isSmall || isPinned) || others[i].isCell() {
			v.doubt = grave
		}
	}
	v.likely = lists.Filter(v.likely, func(r reading) bool { return r.kind != count || c.countsAll(r) })
	if len(v.likely) > 0 && v.likely[0].kind == count {
		v.likely = v.likely[:1]
	}
	if len(v.likely) == 0 || !c.isExact(v.likely[0]) {
		v.doubt = grave
		return v
	}
	nearest := c.nearestOf(lists.Filter(v.likely, c.isExact))
	if c.isTaken(nearest) {
		nearest = v.likely[0]
	}
	if nearest.kind == count && v.doubt == grave && !c.isSupposed(c.token) && !c.Unsure && !c.isOutside() {
		v.doubt = noDoubt // it needs no label
	}
	if !c.subject.named && c.distance(nearest) > math.Log(12) {
		v.doubt = max(v.doubt, slight)
	}
	if v.doubt == noDoubt {
		return c.accusing(v, nearest)
	}
	return v
}

// countsAll reports whether a figure counts all the labels or periods, and not such as "3 regions grew".
func (c *candidates) countsAll(r reading) bool {
	noun := c.nounOf(c.token)
	if noun < 0 {
		return false
	}
	next := c.at(noun + 1)
	isOfAxis := c.at(noun).axis != nil && r.axis == *c.at(noun).axis && c.at(noun).measures == nil && noun == c.token+1
	if r.axis == timeAxis {
		isOfAxis = isOfAxis && language.Words(c.at(noun).text).Has(grainNames[r.grain]) && r.grain == c.grain
	}
	isNarrowed := next.keys != nil && next.clause == c.tokens[noun].clause && !next.has(language.Covers, language.InTotal, language.Together) &&
		!c.at(c.skip(c.token-1, -1)).has(language.Covers)
	hasPart := slices.ContainsFunc(c.tokens, func(t token) bool {
		return t.clause == c.tokens[noun].clause && (t.isRank() || t.has(language.Vague, language.Rest, language.Narrowed) || t.figure != nil && t.figure.Bound != 0)
	})
	_, isNamed := r.at.on(r.axis)
	var named []int
	for _, m := range c.mentions {
		if axis := max(m.axis(), timeAxis); !slices.Contains(named, axis) {
			named = append(named, axis)
		}
	}
	isOwn := len(named) == len(r.at.picks) && lists.All(r.at.picks, func(p pick) bool { return slices.Contains(named, p.axis) })
	return isOfAxis && !isNarrowed && !hasPart && !isNamed && isOwn && c.inClause(c.token, language.Covers, language.InTotal, language.Together)
}

func (s *sentence) holding(v verdict, r reading) verdict {
	v.status, v.reading, v.working = Derived, r, s.working(r, isPercent(v.figure))
	if r.isCell() {
		v.status = Found
	}
	return v
}

func (s *sentence) accusing(v verdict, r reading) verdict {
	if s.isExact(r) {
		v.status, v.firm, v.reading, v.working = Contradicted, true, r, s.working(r, isPercent(v.figure))
	}
	return v
}

func isPercent(f *figures.Figure) bool { return f.Unit == figures.Percent || f.Unit == figures.Points }

// nearestOf returns the reading that a wrong figure most likely stands for: the first, unless another is much nearer.
func (c *candidates) nearestOf(readings []reading) reading {
	const lead = 0.7 // about twice as near
	score := func(r reading) float64 {
		score := c.distance(r)
		if !slices.Contains(c.subject.likeliest, r.of) {
			score += lead
		}
		if !r.at.isSame(readings[0].at) {
			score += lead
		}
		return score
	}
	best := readings[0]
	for _, r := range readings {
		if score(r) < score(best) {
			best = r
		}
	}
	return best
}

func (c *candidates) distance(r reading) float64 {
	const least = 1 // so that 0 is near to 2
	return math.Abs(math.Log((math.Abs(c.figure.Value()) + least) / (math.Abs(inUnitOf(c.figure, r)[0]) + least)))
}

// isNear reports whether a reading is of the figure's size, so that it might have matched by accident.
func (c *candidates) isNear(r reading) bool { return c.distance(r) < math.Log(3) }

// inUnitOf returns a reading's value in each way that a figure could write it.
func inUnitOf(f *figures.Figure, r reading) []float64 {
	switch {
	case isPercent(f) && r.kind <= weighted && r.operation <= difference && r.of.isFraction:
		return []float64{r.percent(), r.value}
	case isPercent(f):
		return []float64{r.percent()}
	case r.of != nil && r.of.scale != 1 && r.operation <= difference:
		return []float64{r.value * r.of.scale, r.value}
	}
	return []float64{r.value}
}

func (c *candidates) matches(r reading) bool {
	// A word gives the direction of a difference, and is checked by itself.
	isSigned := c.figure.Signed && !c.figure.EitherSign ||
		!c.figure.EitherSign && r.operation == level && r.kind <= weighted && !r.of.isChange() && !r.of.isNegative
	return slices.ContainsFunc(inUnitOf(c.figure, r), func(value float64) bool { return writes(c.figure, value, isSigned) })
}

// writes reports whether a figure is a value, at the precision with which it is written.
func writes(f *figures.Figure, value float64, isSigned bool) bool {
	return slices.ContainsFunc(f.Numbers, func(n figures.Number) bool {
		written, value := n.Value*f.Scale, value
		if !isSigned {
			written, value = math.Abs(written), math.Abs(value)
		}
		if f.Bound != 0 && (value-written)*float64(f.Bound) >= 0 {
			return true
		}
		gap := math.Abs(value - written)
		isCutOff := math.Abs(value) > math.Abs(written) && gap < n.Place*f.Scale*(1-1e-9) && (gap < 0.05*math.Abs(value) || f.Unit == figures.Times)
		return gap <= tolerance(f, n)*(1+1e-9) || isCutOff
	})
}

// tolerance is half of the last digit that counts. The zeros of 58,000 and of "about 60" do not.
func tolerance(f *figures.Figure, n figures.Number) float64 {
	const roundFrom, roughest, rough = 1000, 0.15, 0.02
	size, half := math.Abs(n.Value*f.Scale), n.Place*f.Scale/2
	switch {
	case f.Hedged && f.Bound == 0:
		return max(half, min(n.Zeros*f.Scale/2, roughest*size), min(rough*size, 2*n.Zeros*f.Scale))
	case size >= roundFrom && f.Unit == figures.None:
		return max(half, min(n.Zeros*f.Scale/2, rough*size))
	}
	return half
}

// chanceOf is about the chance that a number of the figure's size is as close to it by accident as a reading is.
func (c *candidates) chanceOf(r reading) float64 {
	size := math.Abs(c.figure.Value())
	gap := math.Abs(math.Abs(inUnitOf(c.figure, r)[0]) - size)
	return min(tolerance(c.figure, c.figure.Numbers[0]), max(gap, c.figure.Numbers[0].Place*c.figure.Scale/2)) / max(size, 1e-9)
}

// isIdle reports whether a figure is a manner of speaking, unless the rows bear it out: "two things", "within 30 days".
func (c *candidates) isIdle() bool {
	noun := c.at(c.nounOf(c.token))
	isTime := noun.has(language.Duration) && noun.measures == nil
	isSmallCount := c.figure.InWords && c.figure.Unit == figures.None && !c.subject.named
	isWordOfIdiom := c.figure.InWords && (c.at(c.token+1).is("-") || c.at(c.token-1).is("-") || c.at(c.token+1).isUnknown())
	return isSmallCount || isWordOfIdiom || c.isSupposed(c.token) && (isTime || c.figure.InWords) || isTime && c.upTo(c.token, language.Vague)
}

// refersBack reports whether a figure's rows are those of the sentence before, as with "it" or "together".
func (c *candidates) refersBack() bool {
	return c.scope.reach == inEarlier && c.upTo(c.token, language.Back, language.Together)
}

// isOutside reports whether a figure may be about rows that the table cannot tell apart.
func (c *candidates) isOutside() bool {
	return slices.ContainsFunc(c.tokens, func(t token) bool {
		return t.outside && (c.mayDate(t) || t.meaning == nil && t.clause <= c.tokens[c.token].clause)
	})
}

// mayDate reports whether a word stands where it could give a figure's time.
func (c *candidates) mayDate(t token) bool {
	here := c.tokens[c.token]
	return t.phrase == here.phrase || t.clause <= here.clause && c.scope.timeReach < inPhrase && (!t.object || here.object)
}

func (c *candidates) doubt() doubt {
	i := c.token
	isOfAll := c.isAboutAll(i) || c.isMean() || len(c.rows) == 1 || c.scope.reach == nowhere && c.inClause(i, language.Gap)
	isVague := !c.isMove() && slices.ContainsFunc(c.tokens, func(t token) bool { return t.has(language.Vague) && c.mayDate(t) && !c.isGiven(t) })
	switch {
	case c.Unsure, c.isSupposed(i), c.unsettled, c.isOutside(), isVague, c.isIdle() && !c.subject.named, len(c.scope.selections) == 0:
		return grave
	case c.scope.reach < inHeading && !c.refersBack() && !isOfAll:
		return grave
	case c.subject.foreign && c.grid == 0 && c.nounOf(i) >= 0, c.subject.narrowed:
		return grave
	case c.subject.foreign, c.speaksOfPart():
		return max(slight, c.strangerAt(i))
	}
	return c.strangerAt(i)
}

// speaksOfPart reports whether a figure may be of a part of its rows, as in "Wholesale's best month".
func (c *candidates) speaksOfPart() bool {
	if len(c.scope.selections) == 0 {
		return false
	}
	open := c.openAxes(c.scope.selections[0])
	for _, p := range c.scope.selections[0].picks { // or of other rows: "Wholesale leads, and the next segment has 21"
		if c.scope.reach < inClause && !c.inClause(c.token, language.Back) {
			open = append(open, p.axis)
		}
	}
	how, _ := c.topFew(c.token)
	return how == 0 && !c.isAboutAll(c.token) && !c.isMean() && slices.ContainsFunc(c.tokens, func(t token) bool {
		return t.clause == c.tokens[c.token].clause && !t.borrowed && !t.object && t.axis != nil && slices.Contains(open, *t.axis)
	})
}

// strangerAt returns the doubt that a name casts on a word, if the table lacks that name.
func (s *sentence) strangerAt(i int) doubt {
	here, found := s.tokens[i], noDoubt
	lastLabel := -1
	for j, t := range s.tokens {
		if t.picks != nil && t.picks[0].axis >= 0 && (j < i || t.phrase == here.phrase) {
			lastLabel = j
		}
	}
	for j, t := range s.tokens {
		isFirst := j == 0 || s.at(j-1).is(":")
		isUnit := s.at(j-1).figure != nil || t.glued && s.at(j-1).end == t.start && s.at(j-1).keys == nil && !s.at(j-1).is("(")
		isName := t.isUnknown() && t.capital && !s.isGiven(t) && (!t.borrowed || j < i) && !isUnit && (!t.aside || here.aside)
		isOfRow := s.grid > 0 && j < i && t.borrowed
		switch {
		case !isName || j > i && t.phrase != here.phrase:
		case isOfRow && lastLabel < 0 && s.mentions == nil:
			return grave
		case s.Language.CapitalNouns || isFirst:
			if lastLabel < j && s.mentions == nil {
				found = slight
			}
		case lastLabel < j && s.at(lastLabel).phrase != t.phrase || lastLabel < 0:
			if len(s.dimensions) > 0 && len(s.rows) > 1 {
				return grave
			}
			found = slight
		case t.phrase == here.phrase:
			found = slight
		}
	}
	return found
}

// settleDoubts lets the figures that hold speak for and against those beside them.
func (c *check) settleDoubts() {
	for _, s := range c.sentences {
		for i, v := range s.checked {
			if v.status == Unsupported && v.doubt == slight {
				v = s.byExample(v)
			}
			// "Wholesale sold 87, of which 20 abroad": a cell has one value, so the second figure is about something else.
			if v.status == Contradicted && s.isTaken(v.reading) {
				v.status, v.firm, v.reading, v.working = Unsupported, false, reading{}, ""
			}
			s.checked[i] = v
		}
	}
}

// isTaken reports whether another figure of the sentence surely stands for a reading.
func (s *sentence) isTaken(r reading) bool {
	return slices.ContainsFunc(s.firmFigures(), func(other verdict) bool { return other.reading.isSame(r) })
}

func (s *sentence) firmFigures() (firm []verdict) {
	for i := range s.tokens {
		if v := s.checked[i]; v.status.Holds() && v.firm {
			firm = append(firm, v)
		}
	}
	return firm
}

// byExample accuses a figure if others in its column, list or sentence hold for the same quantity of other rows,
// or for other measures of the same rows.
func (s *sentence) byExample(v verdict) verdict {
	const reach = 40
	for _, other := range s.sentences[max(0, s.number-reach):min(len(s.sentences), s.number+reach)] {
		isInLine := s.grid > 0 && other.grid == s.grid && (other.column == s.column || other.cells[0] == s.cells[0])
		if other != s && !isInLine && (s.indent == 0 || other.indent != s.indent || max(other.number-s.number, s.number-other.number) > 2) {
			continue
		}
		for _, example := range other.firmFigures() {
			isAlike := example.figure.Unit == v.figure.Unit && example.figure.Currency == v.figure.Currency
			for _, r := range v.likely {
				isSameKind := r.quantity == example.reading.quantity && r.operation == example.reading.operation
				isSameRow := other == s && len(v.likely) <= 2 && example.doubt == noDoubt && r.at.isSame(example.reading.at)
				if isAlike && isSameKind && example.doubt == slight && !r.at.isSame(example.reading.at) && len(r.at.picks) > 0 || isSameRow && !isSameKind {
					return s.accusing(v, r)
				}
			}
		}
	}
	return v
}
