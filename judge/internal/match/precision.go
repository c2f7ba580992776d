package match

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine/result"
)

const (
	// mostDecimals is as far as a rounding is looked for.
	mostDecimals = 9
	// largestWhole is where doubles start to skip whole numbers.
	largestWhole = 1 << 53
)

// precision is what all the finite numbers at one place have in common, whatever their type.
type precision struct {
	decimals int     // the most that any has, up to one more than mostDecimals
	largest  float64 // without its sign
}

func (p precision) isWhole() bool { return p.decimals == 0 && p.largest <= largestWhole }

// operand is a column, or a part of a nested one.
type operand struct {
	result.Column
	place      string               // as in c2, or c2.1.3 for the third field of its elements
	precisions map[string]precision // by place; nil if they were not measured
	mayRound   bool                 // it may be a rounding of the other side
	isRounded  bool                 // it is known to be one,
	rounded    int                  // to so many decimals
}

func (r Rows) operand(column int) operand {
	return operand{Column: r.Columns[column], place: Name(column), precisions: r.precisions}
}

func (o operand) part(column result.Column, position int) operand {
	o.Column = column
	o.place += "." + strconv.Itoa(position)
	return o
}

// toleranceOf returns the tolerance between two places that hold numbers, or false if they are compared exactly.
func (p Policy) toleranceOf(a, b operand) (tolerance, bool) {
	t := tolerance{digits: cmp.Or(p.Digits, DefaultDigits), within: p.within, decimals: mostDecimals + 1}
	for _, o := range []operand{a, b} {
		if o.isRounded && o.mayRound && o.rounded < t.decimals {
			t.decimals, t.coarser, t.stated = o.rounded, true, true
		}
	}
	if t.stated || a.precisions == nil || b.precisions == nil {
		return t, p.Tolerant
	}
	if a.precisions[a.place].decimals > b.precisions[b.place].decimals {
		a, b = b, a
	}
	coarse := a.precisions[a.place]
	fine := b.precisions[b.place]
	// All zeros say nothing of the numbers that they were rounded from.
	if coarse.largest > 0 {
		t.decimals = coarse.decimals
		keepsDigits := !p.KeepsDigits || DigitsKept(coarse.largest, t.roundedTo()) >= fewestDigits
		t.coarser = a.mayRound && fine.decimals > t.roundedTo() && keepsDigits
	}
	return t, !coarse.isWhole() || !fine.isWhole()
}

// numbers is SQL for the numbers at a place of one row: a double, or a list of them.
type numbers struct {
	place, sql string
	isList     bool
	isWhole    bool // by its type
}

func (n numbers) list() string {
	if n.isList {
		return n.sql
	}
	return "[" + n.sql + "]"
}

// highest returns SQL for the highest value that f gives for any of the numbers, in any row.
func (n numbers) highest(f func(x string) string) string {
	if n.isList {
		return fmt.Sprintf("max(list_max(list_transform(%s, lambda n: %s)))", n.sql, f("n"))
	}
	return "max(" + f(n.sql) + ")"
}

// numbersIn finds each place in x, a value of o, that holds numbers.
func numbersIn(o operand, x string) (found []numbers) {
	switch {
	case isNumeric(o.Column):
		return []numbers{{o.place, double(o.Column, x), false, isWhole(o.Column)}}
	case o.Kind() != result.Nested:
		return nil
	case isMap(o.Column):
		return numbersIn(o.entries(), "map_entries("+x+")")
	case isList(o.Column):
		item := fmt.Sprint("item", len(o.place))
		for _, inner := range numbersIn(o.element(), item) {
			all := fmt.Sprintf("flatten(list_transform(%s, lambda %s: %s))", x, item, inner.list())
			found = append(found, numbers{inner.place, all, true, inner.isWhole})
		}
	}
	for _, f := range fieldsOf(o.Column) {
		found = append(found, numbersIn(o.part(f.Column, f.position), f.of(x))...)
	}
	return found
}

// hasDecimals lets a fraction be off in its last bit, as round(x, 4) * 100 is.
func hasDecimals(x string, decimals int) string {
	return fmt.Sprintf("abs(%[1]s - round(%[1]s, %[2]d)) <= 4e-16 * abs(%[1]s)", x, decimals)
}

func decimalsOf(x string) string {
	fits := func(decimals int) string { return hasDecimals(x, decimals) }
	steps := Each(mostDecimals-1, " ", func(i int) string { return fmt.Sprintf("WHEN %s THEN %d", fits(i+1), i+1) })
	return fmt.Sprintf("CASE WHEN %[1]s IS NOT DISTINCT FROM round(%[1]s) THEN 0 WHEN NOT %[2]s THEN %[3]d %[4]s ELSE %[5]d END",
		x, fits(mostDecimals), mostDecimals+1, steps, mostDecimals)
}

func sizeOf(x string) string { return fmt.Sprintf("if(isfinite(%[1]s), abs(%[1]s), 0)", x) }

// Measure finds the precision of both sides' numbers, on which their tolerance depends.
// It reads every row, so it waits until the sides are known not to be identical.
func (m *Matcher) Measure(ctx context.Context, p Pairing) (_ Pairing, err error) {
	if !m.Policy.ByPrecision || !p.Left.HasFractionType() && !p.Right.HasFractionType() {
		return p, nil
	}
	p.Left.precisions, err = m.precisions(ctx, p.Left)
	if err != nil {
		return p, err
	}
	p.Right.precisions, err = m.precisions(ctx, p.Right)
	return p, err
}

// HasFractionType reports whether the type of a column lets it hold fractions.
func (r Rows) HasFractionType() bool {
	mayHold := func(c result.Column) bool { return c.Kind() == result.Nested || isNumeric(c) && !isWhole(c) }
	return slices.ContainsFunc(r.Columns, mayHold)
}

func (m *Matcher) precisions(ctx context.Context, r Rows) (_ map[string]precision, err error) {
	if r.precisions != nil {
		return r.precisions, nil
	}
	var seen map[string]precision
	if r.Count > ManyRows {
		const firstRows = 1000
		start := r
		start.From = first(r, "*", firstRows)
		if seen, err = m.readPrecisions(ctx, start, nil); err != nil {
			return nil, err
		}
	}
	return m.readPrecisions(ctx, r, seen)
}

// readPrecisions spends one rounding on a number that has no more decimals than were seen already, and not several.
func (m *Matcher) readPrecisions(ctx context.Context, r Rows, seen map[string]precision) (map[string]precision, error) {
	var places, selected []string
	for i := range r.Columns {
		for _, n := range numbersIn(r.operand(i), Name(i)) {
			known := seen[n.place].decimals
			decimals := n.highest(decimalsOf)
			switch {
			case n.isWhole, known > mostDecimals:
				decimals = strconv.Itoa(known)
			case known > 0:
				decimals = n.highest(func(x string) string {
					return fmt.Sprintf("if(%s, %d, %s)", hasDecimals(x, known), known, decimalsOf(x))
				})
			}
			places = append(places, n.place)
			selected = append(selected, decimals, n.highest(sizeOf))
		}
	}
	if places == nil {
		return nil, nil
	}
	rows, err := m.read(ctx, r, strings.Join(selected, ", "), "")
	if err != nil {
		return nil, err
	}
	found := map[string]precision{}
	for i, place := range places {
		found[place] = precision{int(Integer(rows[0][2*i])), Float(rows[0][2*i+1])}
	}
	return found, nil
}
