package claims

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// token is a label, a period, a figure, a word or phrase, or a mark.
type token struct {
	span
	text    string // in lower case
	capital bool
	glued   bool

	figure   *figures.Figure
	picks    []pick // a period has its year apart
	meaning  language.Meaning
	keys     []string   // of a word
	measures []*measure // that it names, with the words beside it
	axis     *int       // that it names, as "segment" or "quarter" does
	outside  bool       // it names rows that the table cannot tell apart, such as a month where it has none

	clause, phrase int
	object         bool // its phrase is what something is set against
	aside          bool // it is in brackets
	borrowed       bool // it is from the header or the row of a table's cell
}

func (t token) has(cues ...language.Cue) bool { return t.meaning.Has(cues...) }

func (t token) is(marks ...string) bool { return slices.Contains(marks, t.text) }

// isUnknown reports whether a word is nothing that the language or the table has.
func (t token) isUnknown() bool {
	return t.keys != nil && t.meaning == nil && t.measures == nil && t.axis == nil
}

// tokensOf reads a part of a text with the table's labels and columns.
func (c *check) tokensOf(whole string, at span) (tokens []token) {
	text := strings.ReplaceAll(whole[at.start:at.end], "** ", "   ") // so that "**5** million" is one figure
	atoms, found := figures.Atoms(text), c.Read(text)
	for i, f := range found {
		if strings.HasPrefix(f.Text, "(") && strings.HasSuffix(f.Text, ")") { // they more often mark an aside than a loss
			found[i].Start, found[i].End = f.Start+1, f.End-1
			found[i].Numbers = lists.Map(f.Numbers, func(n figures.Number) figures.Number {
				n.Value = -n.Value
				return n
			})
		}
	}
	for i := 0; i < len(atoms); {
		for len(found) > 0 && found[0].Start < atoms[i].Start {
			found = found[1:]
		}
		t, end := c.tokenAt(text, atoms, i, found)
		t.span = span{at.start + atoms[i].Start, at.start + atoms[end-1].End}
		t.text = strings.ToLower(whole[t.start:t.end])
		t.capital, t.glued = atoms[i].Capital, atoms[i].Glued
		if !t.is("*", "_", "`", "#", "\"", "“", "”") {
			tokens = append(tokens, t)
		}
		i = end
	}
	tokens = withSharesInWords(withoutCitations(tokens))
	c.nameMeasures(tokens)
	c.readNumbersAsLabels(tokens)
	return tokens
}

func (c *check) tokenAt(text string, atoms []figures.Atom, i int, found []figures.Figure) (t token, end int) {
	if t, isStretch := c.stretchAt(atoms, i); isStretch {
		return t, i + 3
	}
	figureEnd := i
	for len(found) > 0 && found[0].Start == atoms[i].Start && figureEnd < len(atoms) && atoms[figureEnd].End <= found[0].End {
		figureEnd++
	}
	words, ends := phraseAt(atoms, i)
	meaning, n := c.Language.Phrase(words)
	phraseEnd := i + 1
	if n > 0 {
		phraseEnd = ends[n-1]
	}
	l, labelEnd := c.labelAt(text, atoms, i)
	switch otherEnd := c.otherLabelAt(text, atoms, i); {
	case labelEnd >= max(figureEnd, phraseEnd, otherEnd):
		return token{picks: []pick{l.dimension.pick(l.value)}}, labelEnd
	case otherEnd >= max(figureEnd, phraseEnd):
		return token{outside: true}, otherEnd
	case figureEnd >= phraseEnd && found[0].Periods != nil:
		return c.periodToken(found[0].Periods), figureEnd
	case figureEnd >= phraseEnd:
		return token{figure: &found[0]}, figureEnd
	case !atoms[i].IsWord() && n == 0:
		return token{}, i + 1
	}
	if len(words) > 1 && n < 2 && atoms[i+1].Text == "-" && c.hasKey(language.Stem(words[0]+words[1])) { // log-ins for logins
		return token{keys: []string{language.Stem(words[0] + words[1])}}, ends[1]
	}
	if n == 0 {
		meaning = c.Language.Word(atoms[i].Text)
	}
	english := language.English().Meaning(atoms[i].Text)
	if meaning == nil && english.Has(language.Measure, language.InTotal, language.Mean) {
		meaning = english // as the column has it
	}
	return token{meaning: meaning, keys: keysOfWord(atoms[phraseEnd-1].Text, meaning)}, phraseEnd
}

// phraseAt returns the words that begin at an atom, whatever hyphens and apostrophes join them, and the atom after each.
func phraseAt(atoms []figures.Atom, i int) (words []string, ends []int) {
	if i+1 < len(atoms) && atoms[i].IsDigits() && atoms[i+1].Glued {
		return []string{atoms[i].Text + atoms[i+1].Text}, []int{i + 2} // 2nd
	}
	for ; i < len(atoms) && atoms[i].IsWord() && len(words) < language.LongestPhrase; i++ {
		words, ends = append(words, atoms[i].Text), append(ends, i+1)
		if i+2 < len(atoms) && atoms[i+2].Glued && strings.ContainsAny(atoms[i+1].Text, "-'’./") {
			i++
		}
	}
	return words, ends
}

// otherLabelAt returns the end of a label that only another of the report's tables has, or 0.
func (c *check) otherLabelAt(text string, atoms []figures.Atom, i int) (end int) {
	for _, other := range c.tables {
		if l, its := other.labelAt(text, atoms, i); other != c.table && !l.isPart {
			end = max(end, its)
		}
	}
	return end
}

// periodToken takes the first reading that has rows.
func (c *check) periodToken(periods []figures.Period) token {
	period := periods[max(0, slices.IndexFunc(periods, func(p figures.Period) bool { return c.choose(pickOf(p)).rows != nil }))]
	placed, ok := c.placePeriod(period)
	if !ok {
		return token{outside: !c.isAskedAbout(period), meaning: language.Meaning{language.Filler: ""}}
	}
	var picks []pick
	if year := placed.At(figures.Year); year[figures.Year] != 0 {
		picks = append(picks, pick{axis: yearAxis, periods: []figures.Period{year}, title: year.String()})
	}
	if placed.Grain() != figures.Year {
		picks = append(picks, pickOf(placed))
	}
	return token{picks: picks}
}

// isAskedAbout reports whether the question or a query has a period, which is then that of all the rows.
func (c *check) isAskedAbout(period figures.Period) bool {
	if period.Grain() == figures.Year {
		return strings.Contains(c.question+c.SQL, strconv.Itoa(period[figures.Year]))
	}
	return slices.ContainsFunc(c.Read(c.question), func(f figures.Figure) bool {
		return f.Periods != nil && f.Periods[0].Grain() == period.Grain() &&
			(f.Periods[0].Holds(period) || period.Holds(f.Periods[0]))
	})
}

// withoutCitations drops [1] and [2, 3].
func withoutCitations(tokens []token) (kept []token) {
	for i := 0; i < len(tokens); i++ {
		end := i + 1
		isPart := func(t token) bool { return t.is(",", "^") || t.figure != nil && len(t.text) <= len("1,2") }
		for tokens[i].is("[") && isPart(tokenAt(tokens, end)) {
			end++
		}
		if end > i+1 && end < len(tokens) && tokens[end].is("]") {
			i = end
			continue
		}
		kept = append(kept, tokens[i])
	}
	return kept
}

// readNumbersAsLabels tells the years and ids among the numbers.
func (c *check) readNumbersAsLabels(tokens []token) {
	for i, t := range tokens {
		if t.figure == nil {
			continue
		}
		before, after := tokenAt(tokens, i-1), tokenAt(tokens, i+1)
		endsWord := t.glued && before.keys != nil && before.end == t.start
		endsNumber := t.glued && before.is(".") && before.glued && tokenAt(tokens, i-2).figure != nil // 1.530.320.0
		isCode := endsWord || endsNumber || after.glued && after.isUnknown() && after.start == t.end
		switch {
		case c.isYear(t.figure, before, after):
			year := c.periodToken([]figures.Period{{figures.Year: int(max(t.figure.Value(), -t.figure.Value()))}})
			tokens[i].figure, tokens[i].picks, tokens[i].outside, tokens[i].meaning = nil, year.picks, year.outside, year.meaning
		case after.has(language.Point) && after.measures == nil && t.figure.Unit == figures.None:
			t.figure.Unit, tokens[i+1].meaning = figures.Points, language.Meaning{language.Filler: ""}
		case before.has(language.Position) && before.measures == nil && !before.has(language.None) && t.figure.Value() <= 10:
			place := strconv.Itoa(int(t.figure.Value()))
			tokens[i].figure, tokens[i].meaning = nil, language.Meaning{language.Ordinal: place, language.Position: ""}
		case isCode:
			tokens[i].figure = nil
		case before.axis != nil || before.is("id") || before.measures != nil:
			c.readAsID(&tokens[i], before)
		}
	}
}

// isYear tells "in 2024" from "it leads with 2024".
func (c *check) isYear(f *figures.Figure, before, after token) bool {
	if !f.IsYear() || c.hasCell(f) && (after.measures != nil || !c.isTimed()) {
		return false
	}
	dates := before.has(language.At, language.From, language.To, language.Against, language.Between, language.And, language.Of)
	endsStatement := before.keys != nil && !dates && after.keys == nil
	return c.isTimed() || !endsStatement || strings.Contains(c.question+c.SQL, f.Text)
}

// readAsID takes a number for a label if it comes after its column's name, as in "store 12".
func (c *check) readAsID(t *token, name token) {
	for _, d := range c.dimensions {
		isOwnColumn := name.measures != nil && name.measures[0].name == d.name
		isNamed := name.is("id") || name.axis != nil && *name.axis == d.axis || isOwnColumn
		if label := slices.Index(d.values, t.text); d.numeric && isNamed && label >= 0 {
			t.figure, t.picks = nil, []pick{d.pick(label)}
			return
		}
	}
}

func (c *check) hasCell(f *figures.Figure) bool {
	return slices.ContainsFunc(c.measures, func(m *measure) bool { return slices.Contains(m.values, f.Value()) })
}

// tokenAt returns an empty token past either end.
func tokenAt(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{}
	}
	return tokens[i]
}

func (t token) isTime() bool {
	return t.picks != nil && t.picks[0].axis < 0 || t.has(language.Vague, language.YearAgo)
}

func (t token) isMove() bool {
	return t.has(language.Up, language.Down, language.UpBy, language.DownBy, language.Change) || t.isMultiple()
}

func (t token) isMultiple() bool { return t.figure != nil && t.figure.Unit == figures.Times }

func (t token) isRank() bool {
	return t.has(language.Most, language.Least, language.Best, language.Worst)
}

// isNoun reports whether a word may be what a figure counts.
func (t token) isNoun() bool {
	isKnown := t.has(language.Measure, language.Rows, language.Group, language.Duration)
	return isKnown || t.measures != nil || t.axis != nil || t.isUnknown()
}

func (t token) isPlacing() bool {
	return t.isRank() || t.has(language.Ordinal, language.Followed, language.Next)
}

// isTop reports whether a word may make a number beside it a place, as in "the top 5".
func (t token) isTop() bool { return t.isRank() && !t.borrowed }
