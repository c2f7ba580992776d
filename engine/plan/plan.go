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
}

// Field is a column of a table, or of a parent.
type Field struct {
	Path   Path
	Column *Column
}

// Dimension is a field to group by or to show.
type Dimension struct {
	Field
	Part string // of a date: "year" or "month", as a number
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
	Share    Func = "percentage" // of the rows that meet the measure's Where
)

// Measure is a function of a column, a measure of a metric view, or a term.
type Measure struct {
	Func   Func
	Column *Column
	Term   *Term
	Name   string   // in place of the one that its words give
	Where  []Filter // for this measure alone. A term takes none, as its SQL is not taken apart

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
	OtherThan Op = "other than" // Unequal, or NULL
	IsNull    Op = "IS NULL"
	NotNull   Op = "IS NOT NULL"
	Within    Op = "within"
	Some      Op = "EXISTS"
	None      Op = "NOT EXISTS"
)

// Filter is a test of a field, a term that is a condition, or a test of children.
type Filter struct {
	Field
	Op     Op
	Value  string
	Period Period // for Within
	Term   *Term

	Below *Join
	Where []Filter // on those children
}

// Period is some whole days. Whoever knows the clock or a fiscal calendar works them out.
type Period struct{ First, Last time.Time }

// Rank keeps the rows that are highest in the last column.
type Rank struct {
	Top    int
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
func (p Plan) Reads() []*Join {
	joins := joinsOf(p.Where)
	for _, d := range p.By {
		joins = append(joins, d.Path...)
	}
	for _, m := range p.Measures {
		joins = append(joins, joinsOf([]Filter{{Term: m.Term, Below: m.Below, Where: m.Where}})...)
	}
	return joins
}

func joinsOf(filters []Filter) (joins []*Join) {
	for _, f := range filters {
		joins = append(joins, f.Path...)
		joins = append(joins, joinsOf(f.Where)...)
		if f.Below != nil {
			joins = append(joins, f.Below)
		}
		if f.Term != nil {
			for _, path := range f.Term.Paths {
				joins = append(joins, path...)
			}
		}
	}
	return joins
}
