package claims

import (
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
)

// doubt is how unsure it is that a figure is about the rows and the measure to which it was tied.
type doubt int

const (
	noDoubt doubt = iota
	slight        // a word is unknown, but the figures beside it may show that it changes nothing
	grave
)

// isIdle reports whether a figure is a manner of speaking, unless the rows bear it out: "two things", "within 30 days".
func (c *candidates) isIdle() bool {
	noun := c.at(c.nounOf(c.token))
	isTime := noun.has(language.Duration) && noun.measures == nil
	isSmallCount := c.figure.InWords && c.figure.Unit == figures.None && !c.subject.named
	isWordOfIdiom := c.figure.InWords && (c.at(c.token+1).is("-") || c.at(c.token-1).is("-") || c.at(c.token+1).isUnknown())
	isInAdvice := c.isSupposed(c.token) && (isTime || c.figure.InWords)
	return isSmallCount || isWordOfIdiom || isInAdvice || isTime && c.upTo(c.token, language.Vague)
}

// refersBack reports whether a figure's rows are those of the sentence before, as with "it" or "together".
func (c *candidates) refersBack() bool {
	return c.scope.reach == inEarlier && c.upTo(c.token, language.Back, language.Together)
}

// isOutside reports whether a figure may be about rows that the table cannot tell apart.
func (c *candidates) isOutside() bool {
	return c.hasToken(func(t token) bool {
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
	isVague := !c.isMove() && c.hasToken(func(t token) bool { return t.has(language.Vague) && c.mayDate(t) && !c.isGiven(t) })
	switch {
	case c.Unsure, c.isSupposed(i), c.isIdle() && !c.subject.named:
		return grave
	case c.unsettled, c.isOutside(), isVague, len(c.scope.selections) == 0:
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
	return how == 0 && !c.isAboutAll(c.token) && !c.isMean() && c.hasToken(func(t token) bool {
		return t.clause == c.tokens[c.token].clause && !t.borrowed && !t.object && t.axis != nil && slices.Contains(open, *t.axis)
	})
}

// strangerAt returns the doubt that a name casts on a word, if the table lacks that name.
func (s *sentence) strangerAt(i int) doubt {
	if s.hasUnknownSubject(i) {
		return grave
	}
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
		isUnit = isUnit || s.at(j-1).has(language.Per)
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

// isOfOtherName reports whether a sentence such as "China has 12" gives a row's cell to a name that the rows lack.
func (c *candidates) isOfOtherName(r reading) bool {
	first, verb := c.at(0), c.at(1)
	isName := first.isUnknown() && first.capital && !c.isGiven(first) && !c.Language.CapitalNouns
	return isName && verb.has(language.Common) && c.token == 2 && r.isCell() && len(c.dimensions) > 0 && c.mentions == nil
}

// hasUnknownSubject reports whether a word's clause turns from the rows that were named to others, and names none.
func (s *sentence) hasUnknownSubject(i int) bool {
	isOwn := func(t token) bool { return t.clause == s.tokens[i].clause }
	first := slices.IndexFunc(s.tokens, isOwn)
	subject := s.at(s.skip(first+1, 1))
	isNew := subject.isUnknown() || subject.capital && !subject.isNoun()
	namesRows := s.hasToken(func(t token) bool { return isOwn(t) && t.picks != nil })
	return s.tokens[first].has(language.Contrast) && isNew && !namesRows
}

// settleDoubts lets the figures that hold speak for and against those beside them.
func (c *check) settleDoubts() {
	for _, s := range c.sentences {
		for i, v := range s.checked {
			if v.status == Unsupported && v.doubt == slight {
				v = s.byExample(v)
			}
			// "Wholesale sold 87, of which 20 abroad": a cell has one value, so the second figure is about something else.
			if v.status == Contradicted && !v.complete && s.isTaken(v.reading) {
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
		isInList := s.indent > 0 && other.indent == s.indent && max(other.number-s.number, s.number-other.number) <= 2
		if other != s && !isInLine && !isInList {
			continue
		}
		for _, example := range other.firmFigures() {
			isAlike := example.figure.Unit == v.figure.Unit && example.figure.Currency == v.figure.Currency
			for _, r := range v.likely {
				isSameKind := r.quantity == example.reading.quantity && r.operation == example.reading.operation
				isSameRow := other == s && len(v.likely) <= 2 && example.doubt == noDoubt && r.at.isSame(example.reading.at)
				isOtherRow := example.doubt == slight && !r.at.isSame(example.reading.at) && len(r.at.picks) > 0
				if isAlike && isSameKind && isOtherRow || isSameRow && !isSameKind {
					return s.accusing(v, r)
				}
			}
		}
	}
	return v
}
