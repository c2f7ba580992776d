package fix

import (
	"math"
	"slices"
	"strconv"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
)

// Outcome is how a query did.
type Outcome struct {
	Status       Status
	Given, Right Rows // of a wrong one
}

// Status is a verdict as far as the search cares.
type Status int

// The statuses. The zero one is that of a query which has not run.
const (
	Failed Status = iota + 1
	Wrong
	Lucky // it has the right rows, but is not shown to be right
	Right
)

// MostRows is the size of the largest result whose cells the search looks at.
const MostRows = 200

// Rows is what is known of a result.
type Rows struct {
	Count   int64
	Columns int
	Cells   [][]result.Cell // all or none, as the first few need not be the same each time
}

// values returns the cells in one order, with numbers cut to the digits that are the same each time.
func (r Rows) values() []string {
	values := lists.Map(slices.Concat(r.Cells...), func(cell result.Cell) string {
		if number, isNumber := numberOf(cell.Text); isNumber {
			return strconv.FormatFloat(number, 'g', 6, 64)
		}
		return cell.Text
	})
	slices.Sort(values)
	return values
}

func numberOf(text string) (float64, bool) {
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}

func (r Rows) isSame(other Rows) bool {
	return r.Count == other.Count && slices.Equal(r.values(), other.values())
}

func (r Rows) isBlank() bool {
	return r.Count <= 1 && lists.All(r.values(), func(value string) bool { return value == "0" || value == "" })
}

func (r Rows) total() (sum float64) {
	for _, value := range r.values() {
		if number, isNumber := numberOf(value); isNumber {
			sum += number
		}
	}
	return sum
}

// gap measures how far a result is from the right one: in its size, its cells and the total of its numbers.
func (o Outcome) gap() float64 {
	off := func(a, b float64) float64 { return math.Abs(a-b) / max(math.Abs(a)+math.Abs(b), 1e-9) }
	size := math.Abs(float64(o.Given.Columns-o.Right.Columns)) + off(float64(o.Given.Count), float64(o.Right.Count))
	if o.Right.Cells == nil {
		return size
	}
	return size + 1 - likeness(o.Given.values(), o.Right.values()) + off(o.Given.total(), o.Right.total())/2
}
