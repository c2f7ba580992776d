package claims

import (
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// subject is the measures that a word may be about.
type subject struct {
	measures  []*measure
	likeliest []*measure // of those, the ones last spoken of
	named     bool       // the words leave no others
	shown     bool       // by the figures beside a word
	counts    *token     // the noun of a figure that counts labels, periods or rows
	foreign   bool       // the words name something that the table does not measure
	narrowed  bool       // as in "new customers"
}

// nounOf returns the token that a figure counts or measures, as in "27 orders" and "$5 in fees", or -1.
func (s *sentence) nounOf(i int) int {
	f := s.tokens[i].figure
	j := s.skip(i+1, 1, language.Narrowed, language.InTotal, language.More, language.Less, language.Rest)
	if f.Unit != figures.None || f.Currency != "" || s.at(j).has(language.Of) {
		j = s.skip(j, 1, language.At, language.Of, language.Back, language.InTotal, language.Share)
		if t := s.at(j); t.measures == nil && !t.has(language.Measure) && !t.borrowed {
			return -1
		}
	}
	for s.at(j).picks != nil && s.at(j+1).isNoun() && !s.at(j+1).isUnknown() || s.at(j).isUnknown() && s.at(j+1).measures != nil {
		j++ // "27 Wholesale orders", "4 late orders"
	}
	if t := s.at(j); !t.isNoun() || t.phrase != s.tokens[i].phrase {
		return -1
	}
	return j
}

func (s *sentence) subjectOfFigure(i int) (sub subject) {
	f := s.tokens[i].figure
	fits := func(m *measure) bool { return m.fits(f) }
	noun := s.nounOf(i)
	switch t := s.at(noun); {
	case noun < 0:
	case slices.ContainsFunc(t.measures, fits):
		isOfOther := s.at(noun-1).isUnknown() && noun-1 > i
		return subject{measures: t.measures, named: true, narrowed: isOfOther || s.isNarrowed(noun)}
	case f.Currency == "" && f.Unit == figures.None && t.measures == nil && !t.isUnknown():
		sub.counts = &t
		sub.foreign = t.has(language.Measure, language.Duration) && t.axis == nil
	default:
		sub.foreign = t.measures == nil && t.axis == nil
	}
	sub.measures = lists.Filter(s.measures, fits)
	sub.likeliest = lists.Filter(s.topic, fits)
	j := s.measureNear(i, func(t token) bool { return slices.ContainsFunc(t.measures, fits) || t.isForeign() })
	switch t := s.at(j); {
	case j < 0:
		sub.foreign = sub.foreign || s.isOfUnknown(i)
	case t.measures == nil:
		sub.foreign = sub.foreign || t.clause == s.tokens[i].clause
	default:
		sub.likeliest, sub.narrowed = t.measures, s.isNarrowed(j)
		isWhole := s.at(i-1).has(language.Of) && j != i-2 // the 12 of "4 of 12", but not of "a price of 12"
		if t.clause == s.tokens[i].clause && noun < 0 && !isWhole || s.isOfTheSame(j, i) || noun < 0 && s.isTitle(j, i) {
			sub.measures, sub.named = t.measures, true
		}
	}
	return sub
}

// isOfTheSame reports whether a figure goes on a list whose measure was named once: "orders were 27 in May and 21 in June".
func (s *sentence) isOfTheSame(name, i int) bool {
	between := s.tokens[min(name+1, i):i]
	return name < i && s.nounOf(i) < 0 && !s.tokens[name].object && !s.at(i-1).has(language.Of) && !s.tokens[i].aside &&
		!slices.ContainsFunc(between, func(t token) bool {
			return t.isNoun() && t.measures == nil && !t.has(language.Duration)
		}) &&
		slices.ContainsFunc(between, func(t token) bool { return t.figure != nil && t.figure.Unit == s.tokens[i].figure.Unit })
}

// isTitle reports whether a measure heads its line, as in "Revenue, 2024 to 2025: 8 → 6".
func (s *sentence) isTitle(name, i int) bool {
	colon := slices.IndexFunc(s.tokens, func(t token) bool { return t.is(":") })
	isOther := func(t token) bool { return t.isNoun() && t.measures == nil }
	return s.tokens[0].measures != nil && name < colon && colon < i && !slices.ContainsFunc(s.tokens[:i], isOther)
}

// measureNear returns the nearest word that names a measure and is no other figure's noun, or -1.
// It looks in the phrase, then the clause, then the clauses before.
func (s *sentence) measureNear(i int, names func(token) bool) int {
	here := s.tokens[i]
	var taken []int
	for j, t := range s.tokens {
		if t.figure == nil || j == i || here.figure == nil {
			continue
		}
		for noun := s.nounOf(j); noun >= 0 && s.at(noun).isNoun(); noun++ {
			taken = append(taken, noun)
		}
		for k := i; k < len(s.tokens); k++ { // "482 against a budget of 450"
			if s.tokens[k].phrase == t.phrase && t.phrase != here.phrase && t.object {
				taken = append(taken, k)
			}
		}
	}
	best, least := -1, 0
	for j, t := range s.tokens {
		distance := max(i-j, 2*(j-i))
		if t.phrase != here.phrase {
			distance += len(s.tokens) * (2 + here.clause - t.clause)
		}
		isDivisor := s.at(s.skip(j-1, -1)).has(language.Per)
		if names(t) && t.clause <= here.clause && !isDivisor && !slices.Contains(taken, j) && (best < 0 || distance < least) {
			best, least = j, distance
		}
	}
	return best
}

// isForeign reports whether a word is a known measure that the table does not have.
func (t token) isForeign() bool { return t.has(language.Measure) && t.measures == nil && t.axis == nil }

// isOfUnknown reports whether a figure is that of something unknown, as in "the backlog was 12".
func (s *sentence) isOfUnknown(i int) bool {
	link := s.skip(i-1, -1)
	j := s.skip(link-1, -1)
	if s.at(j).picks != nil && s.at(s.skip(j-1, -1)).has(language.At) {
		j = s.skip(j-1, -1, language.At)
	}
	owner := s.at(j)
	return (s.at(link).has(language.Is, language.Of) || s.at(link).is(":")) && owner.isUnknown() && !s.isGiven(owner)
}

func (s *sentence) isGiven(t token) bool {
	return slices.ContainsFunc(t.keys, func(key string) bool { return s.givenKeys[key] })
}

func (s *sentence) isNarrowed(name int) bool {
	for s.at(name-1).measures != nil {
		name--
	}
	before := s.at(name - 1)
	return before.has(language.Narrowed) && !s.isGiven(before)
}

// subjectOfWord returns that of a rank, a direction or a comparison.
func (s *sentence) subjectOfWord(i int) subject {
	sub := subject{measures: s.measures, likeliest: s.topic}
	j := s.skip(i+1, 1, language.Plain, language.Count, language.Of, language.InTotal, language.Mean, language.Narrowed)
	if s.at(j).measures == nil && !s.at(j).isForeign() {
		j = s.measureNear(i, func(t token) bool { return t.measures != nil || t.isForeign() })
	}
	switch t := s.at(j); {
	case j < 0:
	case t.measures == nil:
		sub.foreign = true
	case t.clause == s.tokens[i].clause && !s.isNounOfFigure(j):
		sub.measures, sub.named, sub.narrowed = t.measures, true, s.isNarrowed(j)
	case t.clause < s.tokens[i].clause && s.tokens[i].isPlacing() && slices.ContainsFunc(s.tokens[:i], token.isPlacing):
		sub.measures, sub.named = t.measures, true // "it leads on revenue, with Retail second"
	default:
		sub.likeliest = t.measures
	}
	if beside := s.measuresBeside(i); len(beside) > 0 && len(sub.measures) == len(s.measures) && !sub.named {
		sub.measures, sub.likeliest, sub.shown = beside, beside, true
		if s.tokens[i].isPlacing() { // "our biggest customer, with 5 orders" is the biggest by what was asked
			sub.measures = slices.Concat(beside, s.asked, lists.Filter(s.measures, (*measure).isSorted))
		}
	}
	return sub
}

// measuresBeside returns those of the figures that hold in a word's clause, and in those beside it that are of the same rows.
func (s *sentence) measuresBeside(i int) (measures []*measure) {
	clause := s.tokens[i].clause
	namesRows := func(clause int) bool {
		return s.hasToken(func(t token) bool { return t.clause == clause && t.picks != nil })
	}
	isNextOwn := !namesRows(clause + 1)
	for j, t := range s.tokens {
		isBeside := t.clause == clause || t.clause == clause+1 && isNextOwn || t.clause == clause-1 && !namesRows(clause)
		if v := s.checked[j]; v.status.Holds() && v.reading.of != nil && isBeside {
			measures = append(measures, v.reading.of)
		}
	}
	return measures
}

func (s *sentence) isNounOfFigure(j int) bool {
	for i, t := range s.tokens[:j] {
		if t.figure != nil && s.nounOf(i) == j {
			return true
		}
	}
	return false
}
