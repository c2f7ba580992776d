package claims

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// check is the work of setting a report against one table.
type check struct {
	*document
	*table
	ofQuestion []token
	asked      []*measure // that the question names
	sentences  []*sentence
	verdicts   []verdict
}

// sentence is a passage as read with a table, with what it may refer back to.
type sentence struct {
	*check
	passage
	number   int
	tokens   []token
	mentions []mention

	above    []*sentence // the headings and leading lines under which it stands, the nearest last
	previous *sentence   // the last one that names rows
	topic    []*measure  // those last spoken of

	checked map[int]verdict // of its figures, by token
}

func (d *document) check(t *table) *check {
	c := &check{document: d, table: t}
	c.ofQuestion = c.tokensOf(d.question, span{0, min(len(d.question), Longest)})
	for _, word := range c.ofQuestion {
		c.asked = append(c.asked, word.measures...)
	}
	last := &sentence{topic: c.asked}
	for i, p := range d.passages {
		s := &sentence{check: c, passage: p, number: i, checked: map[int]verdict{}}
		s.read()
		s.follow(last)
		s.checkFigures()
		c.sentences = append(c.sentences, s)
		last = s
	}
	c.settleDoubts()
	for _, s := range c.sentences {
		for i := range s.tokens {
			if v, isClaim := s.verdictAt(i); isClaim {
				v.span, v.sentence, v.table = s.tokens[i].span, s.number, t
				c.verdicts = append(c.verdicts, v)
			}
		}
	}
	return c
}

func (s *sentence) verdictAt(i int) (v verdict, isClaim bool) {
	if v, isClaim = s.checked[i]; isClaim || s.tokens[i].borrowed || s.tokens[i].meaning == nil || s.Unsure {
		return v, isClaim
	}
	for _, try := range []func(int) verdict{s.checkComparison, s.checkRank, s.checkDirection} {
		if v = try(i); v.kind != "" {
			return v, v.status != "" && !s.isSupposed(i)
		}
	}
	return v, false
}

func (s *sentence) read() {
	s.tokens = s.tokensOf(s.text, s.span)
	if s.grid > 0 {
		s.readAsCell()
	}
	s.tokens = withoutHedges(s.tokens)
	s.findMentions()
	s.cutPhrases()
}

// readAsCell puts a cell between its row's labels and its header, where it reads like "Wholesale 27 orders".
func (s *sentence) readAsCell() {
	isFigure := func(t token) bool { return t.figure != nil }
	var before []token
	for _, cell := range s.cells {
		if cell == s.span {
			continue
		}
		tokens := s.tokensOf(s.text, cell)
		isLabel := lists.All(tokens, func(t token) bool { return t.picks != nil || t.outside })
		if isLabel || before == nil && cell.start < s.start && !slices.ContainsFunc(tokens, isFigure) {
			before = append(before, tokens...)
		}
	}
	after := s.tokensOf(s.text, s.header)
	lent := func(tokens []token) []token {
		tokens = lists.Filter(tokens, func(t token) bool { return !isFigure(t) && !t.is("(", ")", ",", ":") })
		for i := range tokens {
			tokens[i].borrowed = true
		}
		return tokens
	}
	words := s.text[s.header.start:s.header.end]
	if first := s.cells[0]; first != s.span {
		words += " " + s.text[first.start:first.end]
	}
	for _, t := range lists.Filter(s.tokens, isFigure) {
		if t.figure.Scale == 1 && t.figure.Unit == figures.None {
			t.figure.Scale = figures.ScaleIn(words)
		}
		if t.figure.Scale == 1 && t.figure.Unit == figures.None && s.captionScale > 1 { // it need not be of every column
			n, by := t.figure.Numbers[0], s.captionScale
			scaled := figures.Number{Value: n.Value * by, Place: n.Place * by, Zeros: n.Zeros * by}
			t.figure.Numbers = append(t.figure.Numbers, scaled)
		}
		if t.figure.Unit == figures.None && t.figure.Currency == "" && strings.Contains(words, "%") {
			t.figure.Unit, t.figure.Scale = figures.Percent, 1
		}
	}
	s.tokens = slices.Concat(lent(before), s.tokens, lent(after))
}

// withoutHedges drops the "more than" of "more than 50", which the figure has, and which sets it against nothing.
func withoutHedges(tokens []token) (kept []token) {
	for i := 0; i < len(tokens); i++ {
		t, next := tokens[i], i+1
		if tokenAt(tokens, next).is(".") { // "approx. 50"
			next++
		}
		isHedge := t.has(language.Hedge, language.AtLeast, language.AtMost) || t.is("~", "≈", "<", ">")
		if isHedge && tokenAt(tokens, next).figure != nil {
			i = next - 1
			continue
		}
		kept = append(kept, t)
	}
	return kept
}

// follow notes what a sentence stands under and after.
func (s *sentence) follow(last *sentence) {
	s.above, s.previous, s.topic = last.above, last.previous, last.topic
	if last.level > 0 || last.leads || last.indent > 0 && s.indent > last.indent {
		s.above = append(slices.Clip(s.above), last)
	} else if last.mentions != nil {
		s.previous = last
	}
	if !s.first && s.grid == 0 {
		s.indent = last.indent
	}
	s.above = lists.Filter(s.above, func(over *sentence) bool { return over.reaches(s) })
	if s.level > 0 {
		s.previous = nil
	}
	for _, t := range slices.Backward(last.tokens) {
		if t.measures != nil && last.grid == 0 {
			s.topic = t.measures
		}
	}
}

// reaches reports whether a heading, a leading line or an item of a list still stands over a later sentence.
func (s *sentence) reaches(later *sentence) bool {
	const deepest = 6
	switch {
	case later.level > 0:
		return s.level > 0 && s.level < later.level
	case s.level > 0:
		return s.level <= deepest
	case s.indent > 0:
		return later.indent > s.indent
	}
	return !later.leads || later.indent > 0
}

// isSupposed reports whether a token is in advice, a forecast or a denial, which claim nothing of the rows.
func (s *sentence) isSupposed(i int) bool {
	isAdvice := func(over *sentence) bool {
		return over.hasToken(func(t token) bool { return t.has(language.Supposed) })
	}
	for j, t := range s.tokens {
		isNear := t.clause == s.tokens[i].clause
		if t.has(language.Supposed) && (j < i || isNear) || t.has(language.Not) && j < i && isNear {
			return true
		}
	}
	return slices.ContainsFunc(s.above, isAdvice) || strings.HasSuffix(s.text[s.start:s.end], "?")
}

func (s *sentence) at(i int) token { return tokenAt(s.tokens, i) }

func (s *sentence) hasToken(test func(token) bool) bool { return slices.ContainsFunc(s.tokens, test) }

// inPhrase reports whether a token's phrase has one of some cues.
func (s *sentence) inPhrase(i int, cues ...language.Cue) bool {
	return s.hasToken(func(t token) bool { return t.phrase == s.tokens[i].phrase && t.has(cues...) })
}

// inClause reports whether a token's clause has one of some cues.
func (s *sentence) inClause(i int, cues ...language.Cue) bool {
	return s.hasToken(func(t token) bool { return t.clause == s.tokens[i].clause && t.has(cues...) })
}

// upTo reports whether one of some cues is in a token's clause, or before it.
func (s *sentence) upTo(i int, cues ...language.Cue) bool {
	return s.hasToken(func(t token) bool { return t.clause <= s.tokens[i].clause && t.has(cues...) })
}

// skip returns the first token from one on, in steps of 1 or -1, that is no small word.
func (s *sentence) skip(i, step int, small ...language.Cue) int {
	for ; i >= 0 && i < len(s.tokens); i += step {
		t := s.tokens[i]
		isArticle := len(t.meaning) == 1 && t.has(language.Common) || t.has(language.Filler) && !t.outside
		if t.measures != nil || !isArticle && !t.has(small...) && !t.is("-", "'", "’") {
			break
		}
	}
	return i
}
