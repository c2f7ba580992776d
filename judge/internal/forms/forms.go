// Package forms brings two results that say the same in other ways into one form, so that they can be compared.
//
// A form is a conversion of a column or of a result's shape, with the evidence that declares it: the query, a
// column's name, the values or the question. A finder looks at that evidence and at the first rows, and applies
// a step of SQL to all the rows. No finder decides that results match: the comparison does that afterwards.
package forms

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/match"
)

// mostColumns bounds the search, which sets each column against each other.
const mostColumns = 200

// Pair is an expected result and an answer, as converted so far. Its methods leave it as it is, and return another.
type Pair struct {
	Expected, Answer *Side
	Used             []string // each form in words, such as "the answer has a total row"

	matcher   *match.Matcher
	question  language.Text
	tables    []engine.Table // that the queries read
	onVariant bool           // the data is made up, so a form need not prove itself on these few rows
}

// Result is a query, or rows that were given, and what it returned.
type Result struct {
	Statement *engine.Statement
	Rows      match.Rows
	Given     bool
}

// New returns a pair in which nothing is converted yet.
func New(matcher *match.Matcher, question language.Text, expected, answer Result) *Pair {
	analyzer := analysis.In(matcher.Session)
	p := &Pair{matcher: matcher, question: question}
	p.Expected = newSide(analyzer, expected, "the expected result")
	p.Answer = newSide(analyzer, answer, "the answer")
	if inputs := analyzer.Inputs(expected.Statement, answer.Statement); !inputs.Partial {
		p.tables = inputs.Tables
	}
	return p
}

// OnVariant returns the pair for what its converted queries gave on a variant of the data.
func (p *Pair) OnVariant(expected, answer Result) *Pair {
	next := p.clone()
	next.onVariant = true
	next.Expected.start(expected.Statement, expected.Rows)
	next.Answer.start(answer.Statement, answer.Rows)
	return next
}

// Mirrored returns the pair with its sides swapped.
func (p *Pair) Mirrored() *Pair {
	next := p.clone()
	next.Expected, next.Answer = next.Answer, next.Expected
	return next
}

// The finders go from the outside in: a total's label must go before the months around it can be read.
var finders = []func(s *search, own, other *Side){
	findRollup, findPlaceholder, findFormatted, findTotals, findWide,
	findPeriods, findYesNo, findJoined, findCase, findNames, findZeroForNull, findScale, findRounding,
	findZeroGroups, findSortKey, findOwnLabels, findTransposed,
}

// Convert applies the forms that are sure. It returns nil if there are none.
func (p *Pair) Convert(ctx context.Context) (*Pair, error) { return p.find(ctx, false) }

// Suppose also applies the forms that only a person can accept. It returns nil if there are none.
func (p *Pair) Suppose(ctx context.Context) (*Pair, error) { return p.find(ctx, true) }

func (p *Pair) find(ctx context.Context, doubting bool) (*Pair, error) {
	isEmpty := p.Expected.Rows.Count == 0 || p.Answer.Rows.Count == 0
	if isEmpty || max(len(p.Expected.columns), len(p.Answer.columns)) > mostColumns {
		return nil, nil
	}
	s := &search{Pair: p.clone(), ctx: ctx, doubting: doubting}
	s.look()
	for _, find := range finders {
		find(s, s.Answer, s.Expected)
		find(s, s.Expected, s.Answer)
	}
	if !s.changed || s.err != nil {
		return nil, s.err
	}
	return s.Pair, nil
}

// Keep returns the pair with only some of the answer's columns.
func (p *Pair) Keep(ctx context.Context, positions []int) (*Pair, error) {
	s := &search{Pair: p.clone(), ctx: ctx}
	s.apply(s.Answer, s.Answer.without(func(c *column) bool { return !slices.Contains(positions, c.index) }))
	return s.Pair, s.err
}

// HasPrintedNumbers reports whether a side gave numbers as text.
func (p *Pair) HasPrintedNumbers() bool {
	return slices.ContainsFunc(slices.Concat(p.Expected.columns, p.Answer.columns), func(c *column) bool { return c.isShown })
}

// Rounded is for match.Matcher.
func (p *Pair) Rounded() (rounded [2]map[int]int) {
	for i, side := range []*Side{p.Expected, p.Answer} {
		rounded[i] = map[int]int{}
		for _, c := range side.columns {
			if c.isRounded {
				rounded[i][c.index] = c.decimals
			}
		}
	}
	return rounded
}

func (p *Pair) clone() *Pair {
	next := *p
	next.Expected, next.Answer, next.Used = p.Expected.clone(), p.Answer.clone(), slices.Clone(p.Used)
	return &next
}

// search is one pass of the finders. After an error its methods do nothing.
type search struct {
	*Pair
	ctx      context.Context
	doubting bool
	changed  bool
	err      error
}

// found notes a form that a side has.
func (s *search) found(side *Side, format string, args ...any) {
	s.changed = true
	if words := side.who + " has " + fmt.Sprintf(format, args...); !slices.Contains(s.Used, words) {
		s.Used = append(s.Used, words)
	}
}

// isAskedOf reports whether the question asks for a form that this side has. No other will do then.
func (s *search) isAskedOf(side *Side, form language.List) bool {
	return side == s.Expected && s.question.Has(form)
}

// count runs a query of one number.
func (s *search) count(format string, args ...any) int64 {
	if s.err != nil {
		return 0
	}
	counts, err := s.matcher.Integers(s.ctx, format, args...)
	if s.err = err; err != nil {
		return 0
	}
	return counts[0]
}

// holds reports whether a test is true of every row, and not only of the first.
func (s *search) holds(side *Side, format string, args ...any) bool {
	return s.count("SELECT count(*) FROM %s WHERE (%s) IS NOT TRUE", side.Rows.From, fmt.Sprintf(format, args...)) == 0
}

// isExact reports whether a conversion, which gives NULL where it fails, has a value for each of a column's.
func (s *search) isExact(c *column, sql string) bool {
	return s.holds(c.side, "%s IS NULL OR (%s) IS NOT NULL", c.sql(), sql)
}
