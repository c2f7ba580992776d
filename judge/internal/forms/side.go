package forms

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/match"
)

// A finder sees at most so many rows, and so many cells.
const sampleRows, sampleCells = 2000, 20_000

// Side is one of the two results.
type Side struct {
	Result // as converted so far

	Base *engine.Statement // before the steps

	who     string
	columns []*column
	sample  [][]result.Cell // nil until it is read
	own     match.Rows      // before the steps
	steps   []step
	totals  int64 // rows that were dropped as such
}

// column is a column of a side, with the evidence about it.
type column struct {
	result.Column
	side     *Side
	index    int   // -1 once it is dropped
	source   int   // its position in the query as it was written
	siblings []int // those of the columns that have become its other rows
	origin   analysis.Origin
	name     language.Text // the words of its name, if someone gave it one

	unit      language.List // Percent or the like, if its name or sign says so
	shift     int           // its numbers have been multiplied by 10 so many times
	isShown   bool          // it was text, in shownUnit and with so many decimals
	shownUnit string
	shownIn   language.List // Thousands or the like
	isRounded bool          // the comparison is to allow for so many decimals
	decimals  int
	isPeriod  bool
	converted bool

	values  []string // in the sample, each once and without NULL
	hasNull bool
	partner *column // of the other side, if one has much the same values
}

func newSide(analyzer analysis.Analyzer, r Result, who string) *Side {
	s := &Side{Result: r, Base: r.Statement, who: who, own: r.Rows}
	for i, origin := range analyzer.Origins(r.Statement) {
		if r.Given {
			origin = analysis.Origin{Name: origin.Name}
		}
		c := &column{Column: r.Statement.Columns[i], side: s, index: i, source: i, origin: origin}
		c.name = language.Words(origin.Name)
		c.unit = unitIn(c.name)
		s.columns = append(s.columns, c)
	}
	return s
}

func (s *Side) start(statement *engine.Statement, rows match.Rows) {
	s.Statement, s.Base = statement, statement
	s.Rows, s.own = rows, rows
	s.sample, s.steps = nil, nil
}

func (s *Side) clone() *Side {
	next := *s
	next.steps = slices.Clone(s.steps)
	next.columns = lists.Map(s.columns, func(c *column) *column {
		copied := *c
		copied.side = &next
		return &copied
	})
	return &next
}

// Numbers returns where the columns that hold numbers stood in the query as it was written.
func (s *Side) Numbers() (positions []int) {
	for _, c := range s.all(func(c *column) bool { return isNumber(c) && c.source >= 0 }) {
		positions = append(append(positions, c.source), c.siblings...)
	}
	return positions
}

// GivesNothing reports whether the result is no row, or the NULL or 0 that aggregates make of no row.
func (s *Side) GivesNothing() bool {
	return s.Rows.Count == 0 || s.Rows.IsBlank() && lists.All(s.columns, func(c *column) bool { return c.origin.Aggregated })
}

// Sums returns the positions of the measures, if those are NULL or 0 where a query finds nothing: not a lowest value.
func (s *Side) Sums() []int {
	measures := s.all(isMeasure)
	if !lists.All(measures, (*column).isSummed) {
		return nil
	}
	return lists.Map(measures, func(c *column) int { return c.index })
}

func (c *column) isSummed() bool {
	return c.origin.Calls("count", "count_star", "count_if", "sum", "avg")
}

func (s *Side) all(test func(*column) bool) []*column { return lists.Filter(s.columns, test) }

// open returns the columns that pass a test and have no partner.
func (s *Side) open(test func(*column) bool) []*column {
	return s.all(func(c *column) bool { return c.partner == nil && test(c) })
}

func (s *Side) isSampledWhole() bool { return int64(len(s.sample)) == s.Rows.Count }

func (s *Side) has(value string) bool {
	return slices.ContainsFunc(s.columns, func(c *column) bool { return slices.Contains(c.values, value) })
}

func isAny(*column) bool      { return true }
func isText(c *column) bool   { return c.Kind() == result.Text && len(c.values) > 0 }
func isNumber(c *column) bool { return c.Kind().IsNumber() }
func isLabel(c *column) bool  { return !isMeasure(c) }

// isMeasure goes by position where there is no query: a number in the first of several columns is taken for a key.
func isMeasure(c *column) bool {
	return isNumber(c) && (c.origin.Aggregated || c.side.Given && (c.index > 0 || len(c.side.columns) == 1))
}

func (c *column) sql() string { return match.Name(c.index) }

func (c *column) text() string { return c.sql() + "::VARCHAR" }

// title names a column in a sentence.
func (c *column) title() string {
	const longest, longestMadeUp = 60, 20
	if len(c.Name) > longest || c.origin.Name == "" && len(c.Name) > longestMadeUp {
		return "column " + strconv.Itoa(c.source+1)
	}
	return c.Name
}

func quoted(value string) string { return strconv.Quote(phrase.Cut(value, 40)) }

// size is the mean size of the column's numbers.
func (c *column) size() (mean float64) {
	for _, value := range c.values {
		mean += math.Abs(match.Float(result.Cell{Text: value})) / float64(len(c.values))
	}
	return mean
}

// look reads the first rows of each side that has changed, and pairs the columns that need no conversion.
func (s *search) look() {
	for _, side := range []*Side{s.Expected, s.Answer} {
		if side.sample == nil && s.err == nil {
			side.sample, s.err = s.matcher.FirstRows(s.ctx, side.Rows, min(sampleRows, sampleCells/len(side.columns)))
			for _, c := range side.columns {
				c.read(side.sample)
			}
		}
		for _, c := range side.columns {
			c.partner = nil
		}
	}
	s.pairColumns()
}

func (c *column) read(sample [][]result.Cell) {
	c.values, c.hasNull = nil, false
	seen := map[string]bool{}
	for _, row := range sample {
		cell := row[c.index]
		c.hasNull = c.hasNull || cell.Null
		if !cell.Null && !seen[cell.Text] {
			seen[cell.Text] = true
			c.values = append(c.values, cell.Text)
		}
	}
	slices.Sort(c.values) // so that nothing turns on the order in which groups came
}

// pairColumns makes partners of columns that share at least half their values, the most alike first.
func (s *search) pairColumns() {
	type candidate struct {
		left, right *column
		likeness    float64
	}
	var candidates []candidate
	rights := lists.Map(s.Answer.columns, func(c *column) map[string]bool { return c.set(plain) })
	for _, left := range s.Expected.columns {
		values := left.set(plain)
		for i, right := range s.Answer.columns {
			if shared := overlap(values, rights[i]); shared > 0 && 3*shared >= len(values)+len(rights[i]) {
				candidates = append(candidates, candidate{left, right, float64(shared) / float64(len(values)+len(rights[i]))})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.likeness, a.likeness) })
	for _, c := range candidates {
		if c.left.partner == nil && c.right.partner == nil {
			c.left.partner, c.right.partner = c.right, c.left
		}
	}
}

// plain spells a value the same in any type.
func plain(value string) string {
	if number, err := strconv.ParseFloat(value, 64); err == nil {
		return strconv.FormatFloat(number, 'g', 10, 64)
	}
	return strings.TrimSuffix(strings.TrimSuffix(value, "+00"), " 00:00:00")
}

func (c *column) set(spell func(string) string) map[string]bool {
	set := map[string]bool{}
	for _, value := range c.values {
		set[spell(value)] = true
	}
	return set
}

func overlap(a, b map[string]bool) (shared int) {
	for value := range a {
		if b[value] {
			shared++
		}
	}
	return shared
}

// counterparts returns the columns of the other side that may stand for this one.
func (c *column) counterparts(other *Side, test func(*column) bool) []*column {
	if c.partner != nil {
		return lists.Filter([]*column{c.partner}, test)
	}
	return other.open(test)
}
