package claims

import (
	"math"
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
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
		(isNumbered || isAfterSign || before.isTop() && !before.has(language.Beats, language.From, language.To) || after.isTop())
}

// topFew returns the n of "the top n" before a word in its clause, or 0.
func (s *sentence) topFew(i int) (n int, fromTop bool) {
	for j, t := range s.tokens {
		isOwn := t.figure != nil && j != i && t.clause == s.tokens[i].clause
		if isOwn && s.isPlace(j) && (s.at(j-1).isRank() || s.at(j+1).isRank()) {
			isLow := func(t token) bool { return t.has(language.Least, language.Worst) }
			return int(t.figure.Value()), !isLow(s.at(j-1)) && !isLow(s.at(j+1))
		}
	}
	return 0, false
}

func (c *candidates) judge() verdict {
	v := verdict{kind: figureKind, figure: c.figure, status: Unsupported, doubt: c.doubt(), idle: c.isIdle()}
	v.likely = lists.Filter(c.readings, func(r reading) bool { return r.likely })
	v.complete = c.isComplete()
	isStray := c.strangerAt(c.token) == grave
	if i := slices.IndexFunc(v.likely, c.matches); i >= 0 && !isStray {
		if other, differs := c.oddOneOut(v.likely[i]); differs && v.doubt < grave {
			return c.accusing(v, other)
		}
		v.firm = v.doubt < grave
		v.alike = lists.Filter(v.likely, func(r reading) bool { return c.matches(r) && r.isCell() })
		return c.holding(v, v.likely[i])
	}
	if c.figure.Bound != 0 { // any number of sums are "over 50"
		return c.judgeUnmatched(v)
	}
	others := slices.Concat(lists.Filter(c.readings, func(r reading) bool { return !r.likely }), c.loose())
	if i := slices.IndexFunc(others, c.matches); i >= 0 {
		// Where the words leave just one cell, a sum that they do not ask for must match more closely.
		isNamed := v.doubt == noDoubt && c.subject.named && c.scope.reach >= inClause
		isPinned := isNamed && len(v.likely) > 0 && v.likely[0].isCell()
		chance := float64(lists.Count(others, c.isNear)) * c.chanceOf(others[i])
		isLucky := chance > luck || isPinned && chance > luck/5
		isOfBareList := len(c.axes()) == 0 && others[i].isCell() // no label could tie it better
		if (!isLucky || isOfBareList) && !isStray && !c.isOutside() && !c.isOfOtherName(others[i]) {
			v.alike = lists.Filter(others, func(r reading) bool { return isOfBareList && c.matches(r) && r.isCell() })
			return c.holding(v, others[i])
		}
		// Small whole numbers match something by accident all the time.
		isSmall := c.figure.Unit == figures.None && c.figure.Currency == "" && math.Abs(c.figure.Value()) < 100
		isAccident := (isPinned || c.subject.named && isSmall) && !others[i].isCell()
		if !isAccident {
			v.doubt = grave
		}
	}
	return c.judgeUnmatched(v)
}

// judgeUnmatched accuses a figure that nothing bears out, if it is plain which value it should have had.
func (c *candidates) judgeUnmatched(v verdict) verdict {
	v.likely = lists.Filter(v.likely, func(r reading) bool {
		isAllOfAll := r.kind == share && r.operation == level && r.value == 1 && len(r.at.picks) == 0
		// The rows give only a rough mean of a rate, but it cannot be far off.
		isFarFromMean := !c.subject.named && r.kind == amount && !r.of.adds && !c.isExact(r) && c.distance(r) > math.Log(1.5)
		return !isAllOfAll && !isFarFromMean && (r.kind != count || c.countsAll(r))
	})
	if len(v.likely) > 0 && v.likely[0].kind == count {
		return c.judgeCount(v, v.likely[0])
	}
	if len(v.likely) == 0 || !c.isExact(v.likely[0]) {
		v.doubt = grave
		return v
	}
	nearest := c.nearestOf(lists.Filter(v.likely, c.isExact))
	if c.isTaken(nearest) {
		nearest = v.likely[0]
	}
	if !c.subject.named && c.distance(nearest) > math.Log(12) {
		v.doubt = max(v.doubt, slight)
	}
	if v.doubt == noDoubt {
		return c.accusing(v, nearest)
	}
	return v
}

// isComplete reports whether a figure has its own label and measure, and no word after those that could narrow it.
func (c *candidates) isComplete() bool {
	noun := c.nounOf(c.token)
	next := c.at(noun + 1)
	isLast := next.keys == nil && next.picks == nil || next.has(language.And)
	isBreak := func(t token) bool { return t.has(language.Break) && !t.has(language.Contrast) }
	isPart := slices.ContainsFunc(c.tokens[:c.token], isBreak) // "of which", "including"
	return noun >= 0 && c.subject.named && c.scope.reach >= inSentence && isLast && !isPart && len(c.mentions) > 1
}

// oddOneOut returns the cell that differs, for a figure such as that of "Retail and Online had 12 orders each".
func (c *candidates) oddOneOut(matched reading) (odd reading, differs bool) {
	if !matched.isCell() || !c.inClause(c.token, language.Each) {
		return odd, false
	}
	for _, m := range c.scope.mentions {
		for j := 0; m.axis() >= 0 && len(m.members) > 1 && j < len(m.members); j++ {
			r, ok := c.workOut(matched.quantity, pair{at: c.with(matched.at, m.members[j])}, level)
			if ok && r.isCell() && !c.matches(r) && !c.inClause(c.token, language.Mean) {
				return r, true
			}
		}
	}
	return odd, false
}

func (s *sentence) holding(v verdict, r reading) verdict {
	v.status, v.reading, v.working = Derived, r, s.working(r, v.figure.IsPercent())
	if r.isCell() {
		v.status = Found
	}
	return v
}

func (s *sentence) accusing(v verdict, r reading) verdict {
	if !s.isExact(r) {
		return v
	}
	return s.contradicted(v, r)
}

func (s *sentence) contradicted(v verdict, r reading) verdict {
	v.status, v.firm, v.reading, v.working = Contradicted, true, r, s.working(r, v.figure.IsPercent())
	return v
}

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
