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
	text := whole[at.start:at.end]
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
	tokens = withoutCitations(tokens)
	c.nameMeasures(tokens)
	c.readNumbersAsLabels(tokens)
	return tokens
}

func (c *check) tokenAt(text string, atoms []figures.Atom, i int, found []figures.Figure) (t token, end int) {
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
	if english := language.English().Meaning(atoms[i].Text); meaning == nil && english.Has(language.Measure, language.InTotal, language.Mean) {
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
		if i+2 < len(atoms) && atoms[i+2].Glued && strings.Contains("-'’./", atoms[i+1].Text) {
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
		return f.Periods != nil && (f.Periods[0].Holds(period) || period.Holds(f.Periods[0])) && f.Periods[0].Grain() == period.Grain()
	})
}

// withoutCitations drops [1] and [2, 3].
func withoutCitations(tokens []token) (kept []token) {
	for i := 0; i < len(tokens); i++ {
		end := i + 1
		for tokens[i].is("[") && end < len(tokens) && (tokens[end].is(",", "^") || tokens[end].figure != nil && len(tokens[end].text) <= len("1,2")) {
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

// nameMeasures gives each run of words the measures whose names have the most of them.
func (c *check) nameMeasures(tokens []token) {
	for i := 0; i < len(tokens); {
		best, end := c.measuresAt(tokens, i)
		if best == nil {
			tokens[i].axis = c.axisNamed(tokens[i])
			i++
			continue
		}
		if before := tokenAt(tokens, i-1).measures; before != nil {
			best = narrowest(before, best)
			for j := i - 1; tokenAt(tokens, j).measures != nil; j-- {
				tokens[j].measures = best
			}
		}
		for end = max(end, i+1); i < end; i++ {
			tokens[i].measures, tokens[i].figure = best, nil
		}
	}
}

func (c *check) measuresAt(tokens []token, i int) (best []*measure, end int) {
	most := 0
	for _, m := range c.measures {
		score, its := m.namedAt(tokens, i)
		if score > most {
			best, most, end = nil, score, its
		}
		if score == most && score > 0 {
			best = append(best, m)
		}
	}
	return best, end
}

// narrowest returns what two names in a row stand for. "Rejected claims" are the fewer of the two.
func narrowest(first, second []*measure) []*measure {
	if a, b := first[0], second[0]; len(first)+len(second) == 2 && a.isAlike(b) && a.isWhole && a.total < b.total {
		return first
	}
	return slices.Concat(second, lists.Filter(first, func(m *measure) bool { return !slices.Contains(second, m) }))
}

func (t *table) hasKey(key string) bool {
	return slices.ContainsFunc(t.measures, func(m *measure) bool { return m.has(key) })
}

// namedAt scores how much of the measure's name begins at a token, and returns the token after it.
// Words such as "total" name a measure only if its name has no others.
func (m *measure) namedAt(tokens []token, start int) (score, end int) {
	if first := tokens[start]; first.isUnknown() && m.hasInitials(first) {
		return 2 * len(first.text), start + 1
	}
	var used []string
	for i := start; i < len(tokens); i++ {
		keys := tokens[i].keys
		if f := tokens[i].figure; f != nil && f.InWords && i == start {
			keys = []string{language.Stem(tokens[i].text)} // the three of three_pointers
		}
		found := lists.Filter(m.keys, func(key string) bool {
			isShortened := len(used) > 0 && len(keys) == 1 && len(keys[0]) > len("avg") && strings.HasPrefix(key, keys[0])
			return !slices.Contains(used, key) && (slices.Contains(keys, key) || isShortened)
		})
		if len(found) > 0 {
			used, end = append(used, found...), i+1
		} else if i == start || end < i || !tokens[i].is("-") && !tokens[i].has(language.Of, language.Per) {
			break
		}
	}
	own := lists.Count(used, func(key string) bool { return key[0] != '~' })
	isVerb := tokens[start].has(language.Up, language.Down) || tokens[start].isRank()
	isPlain := lists.All(used, func(key string) bool { return key == plainKey || key == countKey })
	if own == 0 && (len(m.ownKeys()) > 0 || isVerb || isPlain) || tokens[start].figure != nil && own < 2 {
		return 0, 0
	}
	// "Orders" is all of the name orders, and only a part of avg_order_value.
	if isWhole := own == len(m.ownKeys()) && (!m.has(meanKey) || slices.Contains(used, meanKey)); isWhole {
		return 2*len(used) + 1, end
	}
	return 2 * len(used), end
}

// hasInitials reports whether a short word is the first letters of the name, as AOV is.
func (m *measure) hasInitials(t token) bool {
	if !t.capital || len(t.text) < 2 || len(t.text) > len(m.keys) {
		return false
	}
	var initials string
	for word := range strings.FieldsSeq(string(m.words())) {
		initials += word[:1]
	}
	return strings.HasPrefix(initials, t.text)
}

func (c *check) axisNamed(t token) *int {
	if t.keys == nil {
		return nil
	}
	for _, d := range c.dimensions {
		if slices.ContainsFunc(d.ownKeys(), func(key string) bool { return slices.Contains(t.keys, key) }) && !t.has(language.Common) {
			return &d.axis
		}
	}
	if t.has(language.Duration) && c.isTimed() {
		return new(timeAxis)
	}
	return nil
}

// readNumbersAsLabels tells the years and ids among the numbers.
func (c *check) readNumbersAsLabels(tokens []token) {
	for i, t := range tokens {
		if t.figure == nil {
			continue
		}
		before, after := tokenAt(tokens, i-1), tokenAt(tokens, i+1)
		isCode := t.glued && before.keys != nil && before.end == t.start || after.glued && after.isUnknown() && after.start == t.end
		switch {
		case t.figure.IsYear() && (after.measures == nil || !c.hasCell(t.figure)) && (c.isTimed() || !c.hasCell(t.figure)):
			year := c.periodToken([]figures.Period{{figures.Year: int(max(t.figure.Value(), -t.figure.Value()))}})
			tokens[i].figure, tokens[i].picks, tokens[i].outside, tokens[i].meaning = nil, year.picks, year.outside, year.meaning
		case after.has(language.Point) && after.measures == nil && t.figure.Unit == figures.None:
			t.figure.Unit, tokens[i+1].meaning = figures.Points, language.Meaning{language.Filler: ""}
		case before.has(language.Position) && before.measures == nil && !before.has(language.None) && t.figure.Value() <= 10:
			tokens[i].figure, tokens[i].meaning = nil, language.Meaning{language.Ordinal: strconv.Itoa(int(t.figure.Value())), language.Position: ""}
		case isCode:
			tokens[i].figure = nil
		case before.axis != nil || before.is("id") || before.measures != nil:
			c.readAsID(&tokens[i], before)
		}
	}
}

// readAsID takes a number for a label if it comes after its column's name, as in "store 12".
func (c *check) readAsID(t *token, name token) {
	for _, d := range c.dimensions {
		isNamed := name.is("id") || name.axis != nil && *name.axis == d.axis || name.measures != nil && name.measures[0].name == d.name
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
	return t.measures != nil || t.axis != nil || t.isUnknown() || t.has(language.Measure, language.Rows, language.Group, language.Duration)
}

func (t token) isPlacing() bool {
	return t.isRank() || t.has(language.Ordinal, language.Followed, language.Next)
}
