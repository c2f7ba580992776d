package fix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/judge/internal/outline"
)

// longestSpelling stops an expression whose aliases multiply when they are written out.
const longestSpelling = 4000

// speller writes the expected query's expressions in the names that a block of the answer has.
type speller struct {
	block   *block
	aliases bool // the block's own may be used, as in its ORDER BY

	exposing   []change // these add columns to the CTEs that the block reads
	aggregates bool     // it has written one
	windows    bool
	failed     bool

	qualifies bool
	looksOut  bool                // the block names columns of the queries around it
	inCase    func(string) string // writes a function's name as the block does, if it has any
	written   int
}

func spellerIn(b *block) *speller {
	s := &speller{block: b, qualifies: len(b.Sources) > 1}
	for e := range b.Exprs() {
		s.qualifies = s.qualifies || len(e.Path) > 1
		s.looksOut = s.looksOut || e.Source != nil && e.Source.Block != b
		if e.Kind == outline.Call && s.inCase == nil {
			s.inCase = pick(strings.HasPrefix(e.Text(), e.Op), strings.ToLower, strings.ToUpper)
		}
	}
	return s
}

// at returns an expression with the brackets that it needs in a place.
func (s *speller) at(e *expr, place int) string {
	if s.failed = s.failed || s.written > longestSpelling; s.failed {
		return ""
	}
	s.written++
	if e.Kind == outline.Brackets {
		return "(" + s.at(e.Args[0], outline.Either) + ")"
	}
	e = e.Meant()
	if name := s.nameOf(e); name != "" {
		return name
	}
	if e.Stored != "" || e.IsAggregate() && !computesGroups(s.block) {
		if name := s.expose(e); name != "" || e.Stored != "" {
			s.failed = s.failed || name == ""
			return name
		}
	}
	s.aggregates = s.aggregates || e.IsAggregate()
	s.windows = s.windows || e.IsWindow()
	var parts []change
	for _, arg := range e.Args {
		parts = append(parts, replaced(arg.Span, s.at(arg, arg.Place())))
	}
	switch {
	case e.Kind == outline.Call && s.inCase != nil:
		name := e.Block.Outline.TokensIn(e.Span)[0]
		parts = append(parts, change{Start: name.Start, End: name.End(), Text: s.inCase(name.Text)})
	case e.Kind == outline.Subquery:
		return s.subquery(e.Block.Outline, e.Span)
	case e.Kind == outline.Literal && e.Text()[0] == '"':
		return e.Key()
	}
	return outline.Bracketed(oneLine(e.Block.Outline, e.Span, parts...), e.Level(), place)
}

// nameOf returns a name that means the same in the block, or "".
func (s *speller) nameOf(e *expr) string {
	if e.Kind == outline.Literal || e.Kind == outline.Star {
		return ""
	}
	for _, one := range s.block.Select.Items {
		if s.aliases && one.Alias != "" && one.Key() == e.Key() {
			return s.block.Outline.Quoted(one.Alias)
		}
	}
	for b := s.block; b != nil && (b == s.block || s.looksOut); b = b.Outer {
		for _, from := range b.Sources {
			for _, column := range from.Columns {
				if column.Name != "" && column.Expr.Key() == e.Key() && from.Column(column.Name) == column.Expr {
					return s.qualified(from, column.Name, e)
				}
			}
		}
	}
	return ""
}

// qualified writes a column of a source. Its letter case and quotes are the answer's, or else those of another use.
func (s *speller) qualified(from *source, name string, other *expr) string {
	isUse := func(e *expr) bool {
		return e.Kind == outline.Column && e.IsWritten() && strings.EqualFold(e.Name(), name)
	}
	if use := cmp.Or(lists.Find(s.block.Outline.Exprs(), isUse), lists.Find([]*expr{other}, isUse)); use != nil {
		name = nameAsWritten(use)
	} else {
		name = s.block.Outline.Quoted(name)
	}
	if from.Qualifier() != "" && (s.qualifies || from.Block != s.block) {
		return from.Qualifier() + "." + name
	}
	return name
}

// expose has a CTE pass on a value that it could give, and returns its name there, or "".
func (s *speller) expose(e *expr) string {
	for _, from := range s.block.Sources {
		if from.Query == nil || len(from.Query.Arms) > 1 {
			continue
		}
		step := from.Query.Arms[0]
		inner := spellerIn(step)
		text := inner.at(e, outline.Either)
		if inner.failed || step.IsDistinct() || computesGroups(step) != inner.aggregates && inner.exposing == nil {
			continue
		}
		name := cmp.Or(e.Stored, e.Op+"_value")
		if from.Column(name) != nil || len(s.exposing) > 0 && e.Stored == "" {
			name = fmt.Sprint(name, "_", len(s.exposing)+2)
		}
		if name != e.Stored {
			text += keyword(step, " AS ") + step.Outline.Quoted(name)
		}
		s.exposing = append(s.exposing, inner.exposing...)
		hasStar := slices.ContainsFunc(step.Select.Items, func(one *item) bool { return one.Expr.Kind == outline.Star })
		if !hasStar || name != e.Stored {
			s.exposing = append(s.exposing, appended(step, &step.Select, text)...)
		}
		return s.qualified(from, name, e)
	}
	return ""
}

func computesGroups(b *block) bool {
	return len(b.Group.Items) > 0 || slices.ContainsFunc(slices.Collect(b.Exprs()), (*expr).IsAggregate)
}

// subquery copies one, with the answer's names for what it takes from outside, and with the CTEs that it reads inline.
func (s *speller) subquery(o *outline.Outline, span outline.Span) string {
	defer func(was bool) { s.qualifies = was }(s.qualifies)
	s.qualifies = true
	var parts []change
	for _, b := range o.Blocks {
		if s.written++; !span.Holds(b.Span) || s.written > longestSpelling {
			continue
		}
		for e := range b.Exprs() {
			if e.Source != nil && !span.Holds(e.Source.Span) || e.Kind == outline.Literal && e.Defined == nil {
				parts = append(parts, replaced(e.Span, s.at(e, e.Place())))
			}
		}
		for _, from := range b.Sources {
			if from.Query != nil && !span.Holds(from.Query.Span) {
				text := "(" + s.subquery(o, from.Query.Span) + ") " + keyword(s.block, "AS ") + from.Qualifier()
				parts = append(parts, replaced(from.Named, text))
			}
		}
	}
	return oneLine(o, span, parts...)
}

// wordsOf returns what a text says, without its punctuation and qualifiers.
func wordsOf(tokens []sqltext.Token) (words []string) {
	for i, token := range tokens {
		if token.Kind != sqltext.Symbol && !token.Is("AS") && (i+1 == len(tokens) || !tokens[i+1].Is(".")) {
			words = append(words, strings.ToLower(strings.Trim(token.Name(), `'"`)))
		}
	}
	return words
}
