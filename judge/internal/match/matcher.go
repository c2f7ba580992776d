// Package match decides, inside DuckDB, whether two bags of rows are the same,
// and finds the rows that are not.
package match

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/memo"
	"github.com/assay-eval/assay/engine/result"
)

// Policy says which values and columns count as the same.
type Policy struct {
	Tolerant      bool // numbers match within the tolerance
	RoundIntegers bool // two integer columns get the tolerance too
	TextAsNumber  bool // text matches the number that it spells
	FixedColumns  bool // columns pair by position only
	ByPrecision   bool // columns of whole numbers are exact whatever their type, and a column matches its rounding
	KeepsDigits   bool // a rounding that is not known to be one must keep fewestDigits
	IgnoreCase    bool // text matches in any letter case
	EmptyIsNull   bool // empty text matches NULL, as one side is from a file that cannot tell them apart
	Digits        int  // to which numbers must agree; 0 for DefaultDigits

	within float64 // see Matcher.Narrow
}

// Matcher compares rows within one session.
type Matcher struct {
	Session *engine.Session
	Policy  Policy
	Barred  map[Link]bool // links under which rows never count as matching
	// Rounded has, for the left and the right rows, the decimals to which a column is known to be rounded.
	Rounded [2]map[int]int

	tables    int
	unrounded []Link // links that have been found to be no rounding

	// What has been worked out for each pairing, since the search and the diagnosis ask alike.
	suspects   memo.Memo[suspects]
	leftovers  memo.Memo[Leftover]
	sideBySide memo.Memo[sideBySide]
	keyed      memo.Memo[*Keyed]
}

// Reset readies the matcher for other rows.
func (m *Matcher) Reset(policy Policy) {
	*m = Matcher{Session: m.Session, Policy: policy, tables: m.tables}
}

// Narrow lets numbers match only within a relative gap, roundings aside, until restore is called.
func (m *Matcher) Narrow(within float64) (restore func()) {
	before := m.Policy.within
	if m.Policy.ByPrecision {
		m.Policy.within = within
	}
	return func() { m.Policy.within = before }
}

// Link pairs a column of the left rows with one of the right.
type Link struct{ Left, Right int }

// Pairing is two bags of rows, and the columns on which they are compared.
type Pairing struct {
	Left, Right Rows
	Links       []Link
}

// With returns the same rows under other links.
func (p Pairing) With(links []Link) Pairing { return Pairing{p.Left, p.Right, links} }

// Forms returns how each linked column of either side is compared.
func (m *Matcher) Forms(p Pairing) (left, right Forms) {
	for _, link := range p.Links {
		l, r := m.operands(p, link)
		left = append(left, m.Policy.form(l, r, Name(link.Left), 0))
		right = append(right, m.Policy.form(r, l, Name(link.Right), 0))
	}
	return left, right
}

func (m *Matcher) operands(p Pairing, link Link) (l, r operand) {
	l, r = p.Left.operand(link.Left), p.Right.operand(link.Right)
	// With more digits asked for, the answer may not be a rounding. The expected query still may be one.
	l.mayRound = !slices.Contains(m.unrounded, link)
	r.mayRound = l.mayRound && m.Policy.Digits <= DefaultDigits
	l.rounded, l.isRounded = m.Rounded[0][link.Left]
	r.rounded, r.isRounded = m.Rounded[1][link.Right]
	return l, r
}

// Name is what the column at a position is called in Rows.From.
func Name(column int) string { return "c" + strconv.Itoa(column) }

// Query runs the judge's own SQL, into which no cell or column name is ever written.
func (m *Matcher) Query(ctx context.Context, format string, args ...any) ([][]result.Cell, error) {
	return m.Session.Trusted(ctx, fmt.Sprintf(format, args...))
}

// Integers runs a query of one row of integers. NULL counts as 0.
func (m *Matcher) Integers(ctx context.Context, format string, args ...any) ([]int64, error) {
	rows, err := m.Query(ctx, format, args...)
	if err != nil {
		return nil, err
	}
	return lists.Map(rows[0], Integer), nil
}

// Integer reads a count. NULL counts as 0.
func Integer(cell result.Cell) int64 {
	n, _ := strconv.ParseInt(cell.Text, 10, 64)
	return n
}

// NewTable returns an unused name for a temporary table, which no loaded table is likely to have.
func (m *Matcher) NewTable() string {
	m.tables++
	return "temp._assay_" + strconv.Itoa(m.tables)
}

// Each writes one piece of SQL for each of n positions.
func Each(n int, separator string, piece func(i int) string) string {
	return strings.Join(lists.Times(n, piece), separator)
}
