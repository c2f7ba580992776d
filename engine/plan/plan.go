package plan

import (
	"slices"
	"strings"
	"time"
)

// Plan is a question about the rows of one table. It reaches their parents by paths, and their children through Below.
// With no measures it lists rows, and its dimensions are the columns.
type Plan struct {
	From     *Table
	By       []Dimension
	Measures []Measure
	Where    []Filter
	Having   *Filter // the Op and Value that the last measure must meet
	Rank     *Rank
	Distinct bool // a list has each row once
}

// Field is a column of a table, or of a parent.
type Field struct {
	Path   Path
	Column *Column
}

// Dimension is a field to group by or to show.
type Dimension struct {
	Field
	Part   Part
	Fiscal Fiscal // for a year or a quarter
	Hidden bool   // it groups or ranks, and is not shown
}

// Part is what a dimension takes of a date.
type Part string

// The parts. The first three are numbers, and the others the day on which they begin.
const (
	YearNumber    Part = "year"
	QuarterNumber Part = "quarter"
	MonthNumber   Part = "month number"
	Month         Part = "month"
	Week          Part = "week"
	Day           Part = "day"
)

// Fiscal is a year that need not begin in January. The zero value is the calendar's.
type Fiscal struct {
	Late  int // by how many months it begins after January
	Ahead int // 1 if it is named for the year after that in which it begins
}

// Func is how a measure is made.
type Func string

// The functions.
const (
	Count    Func = "count" // of rows, or with a column of its values
	Distinct Func = "distinct"
	Sum      Func = "total"
	Average  Func = "average"
	Highest  Func = "highest"
	Lowest   Func = "lowest"

	// These are made from the measure Of.
	Share    Func = "percentage" // the part of it that meets Where. With no Where, each group's part of all
	Fraction Func = "fraction"   // the same, from 0 to 1
	Per      Func = "per"        // divided by the measure Base
	Change   Func = "change"     // less Base
	Growth   Func = "growth"     // that, as a percentage of Base
)

// Measure is a function of a column, a measure of a metric view, or a term.
type Measure struct {
	Func     Func
	Path     Path // to a parent's column, which can be counted but not summed
	Column   *Column
	Part     Part // of a date, to count its days or months
	Term     *Term
	Of, Base *Measure
	Name     string   // in place of the one that its words give
	Where    []Filter // for this measure alone, if it CanNarrow
	Hidden   bool     // it ranks or is tested, and is not shown

	Below *Join // it counts or sums these children, and is 0 where there are none
	Mean  bool  // with Below: the average of that for each row, in place of the total
}

// Op is the test of a filter.
type Op string

// The tests. Some and None are for the children of a row.
const (
	Equal     Op = "="
	Unequal   Op = "<>"
	AtLeast   Op = ">="
	Above     Op = ">"
	AtMost    Op = "<="
	Under     Op = "<"
	OneOf     Op = "IN"
	OtherThan Op = "other than" // Unequal, or NULL
	IsNull    Op = "IS NULL"
	NotNull   Op = "IS NOT NULL"
	Within    Op = "within"
	Linked    Op = "linked" // the row has the parent that the path leads to
	Some      Op = "EXISTS"
	None      Op = "NOT EXISTS"
)

// Filter is a test of a field, a term that is a condition, or a test of children.
type Filter struct {
	Field
	Op     Op
	Value  string
	Values []string // for OneOf
	Period Period   // for Within
	Term   *Term
	Any    [][]Filter // in place of a test: all the filters of one of these hold

	Below *Join
	Where []Filter // on those children
}

// Period is some whole days. Whoever knows the clock or a fiscal calendar works them out. One end may be left open.
type Period struct {
	First, Last time.Time
	Name        string // if its days do not say it, as with "fiscal 2025"
}

// Rank keeps the rows that are highest in the last column.
type Rank struct {
	Top    int // 0 keeps them all, in order
	Lowest bool
	Within int // the ranking starts anew for each value of so many leading dimensions
}

// Words names a field for a reader: "customer country".
func (f Field) Words() string {
	words := f.Column.Words
	if len(f.Path) == 0 {
		return words
	}
	noun, last := f.Path.Noun(), f.Path[len(f.Path)-1]
	isRival := func(j *Join) bool { return j != last && j.To == last.To }
	if last.To.IsCalendar() && !slices.ContainsFunc(last.From.Parents, isRival) {
		return words
	}
	words = strings.TrimPrefix(words, last.To.Noun+" ")
	if strings.HasPrefix(words, noun+" ") || words == noun {
		return words
	}
	return noun + " " + words
}

// Reads returns the joins that a plan takes. One may come twice.
func (p Plan) Reads() (joins []*Join) {
	for _, f := range p.Parts() {
		joins = append(joins, f.Path...)
		if f.Below != nil {
			joins = append(joins, f.Below)
		}
		if f.Term != nil {
			joins = append(joins, slices.Concat(f.Term.Paths...)...)
		}
	}
	return joins
}

// Parts returns each field, term and join to children that a plan has, however deep, in the form of a filter.
func (p Plan) Parts() (parts []Filter) {
	for _, f := range p.Where {
		parts = append(append(parts, f), Plan{Where: slices.Concat(f.Where, slices.Concat(f.Any...))}.Parts()...)
	}
	for _, d := range p.By {
		parts = append(parts, Filter{Field: d.Field})
	}
	for _, m := range p.Measures {
		parts = append(parts, Filter{Field: Field{m.Path, m.Column}, Term: m.Term, Below: m.Below})
		parts = append(parts, Plan{Where: slices.Concat(m.Where, m.ownFilter()), Measures: m.inner()}.Parts()...)
	}
	return parts
}

// inner returns the measures that this one is made from.
func (m Measure) inner() (all []Measure) {
	for _, other := range []*Measure{m.Of, m.Base} {
		if other != nil {
			all = append(all, *other)
		}
	}
	return all
}

// ownFilter returns the condition that is part of the measure's term, if any.
func (m Measure) ownFilter() []Filter {
	if m.Term == nil || m.Term.Only == nil {
		return nil
	}
	return []Filter{{Term: m.Term.Only}}
}
