package diagnose

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/match"
)

// cause is a pattern that all the differing cells of a column follow.
type cause struct {
	what   string // follows "is" or "are"
	hint   string // what in the query could do that
	vague  bool   // chance could explain it
	ofText bool
	guess  bool // what names a step of the query, which another step could mimic
}

// facts returns what the rows alone show.
func (c cause) facts() cause {
	if c.guess {
		return cause{}
	}
	c.hint = ""
	return c
}

// ofOne is a sentence about a single value, or nothing.
func (c cause) ofOne() string {
	if c.what == "" || c.vague {
		return ""
	}
	return " It is " + c.what + c.ending()
}

// ofSeveral ends a sentence whose subject is n values.
func (c cause) ofSeveral(n int64) string {
	if c.what == "" {
		return agree(n, " differs.", " differ.")
	}
	return agree(n, " is ", " are ") + c.what + c.ending()
}

func (c cause) ending() string { return strings.TrimSuffix(": "+c.hint, ": ") + "." }

// pattern is a cause that holds if its test, on the expected value e and the answer's a, does for every pair.
type pattern struct {
	test string
	cause
}

var (
	textPatterns = []pattern{
		{"lower(e) = lower(a)", cause{what: "off by letter case only", ofText: true}},
		{"trim(e) = trim(a)", cause{what: "off by spaces at the ends only", ofText: true}},
	}
	timePatterns = []pattern{
		{"e::DATE = a::DATE", cause{what: "on the right day, at another time"}},
	}
	numberPatterns = []pattern{
		{"a = -e", cause{what: "of the wrong sign"}},
		{"a IN (round(e), round(e, 1), round(e, 2))", cause{what: "rounded too far", guess: true}},
		{"a = trunc(e)", cause{what: "cut to a whole number", hint: "a division or cast may drop the fraction"}},
		{"e IN (round(a), round(a, 1), round(a, 2))", cause{what: "not rounded as the expected query rounds", guess: true}},
	}
)

// findCause looks at the column that differs most often. If paired is a sample, all is the pairs that it was taken from.
func (d diagnosis) findCause(ctx context.Context, paired pairs, all string) (cause, error) {
	if paired.count == 0 {
		return cause{}, nil
	}
	column := paired.mostChanged()
	expected, actual := sides(d.rest)
	e, a := expected.column(column).Kind(), actual.column(column).Kind()
	isTime := func(kind result.Kind) bool { return kind == result.Date || kind == result.Timestamp }
	cast, measure, patterns := "VARCHAR", "NULL::DOUBLE", textPatterns
	switch {
	case e.IsNumber() && a.IsNumber():
		cast = "DOUBLE"
		measure = "a / e"
		patterns = numberPatterns
	case isTime(e) && isTime(a):
		cast = "TIMESTAMP"
		measure = "(epoch(a) - epoch(e)) / 86400"
		patterns = timePatterns
	}
	nullHint := d.hint("a join may find no match, or a COALESCE is missing", "a COALESCE may be missing")
	patterns = append([]pattern{
		{"a_null", cause{what: "NULL", hint: nullHint}},
		{"e_null", cause{what: "filled in where NULL is expected"}},
	}, patterns...)
	var rows [][]result.Cell
	for _, from := range slices.DeleteFunc([]string{paired.from, all}, func(from string) bool { return from == "" }) {
		tests := match.Each(len(patterns), "", func(i int) string { return ", bool_and((" + patterns[i].test + ") IS TRUE)" })
		var err error
		rows, err = d.Query(ctx, `SELECT min(m), max(m), bool_and(isfinite(m) IS TRUE) %s
			FROM (
				SELECT TRY_CAST(l.%s AS %s) AS e, TRY_CAST(r.%s AS %[3]s) AS a,
					l.%[2]s IS NULL AS e_null, r.%[4]s IS NULL AS a_null, %[5]s AS m
				FROM %[6]s WHERE differs_%[7]d)`,
			tests, expected.name(column), cast, actual.name(column), measure, from, column)
		if err != nil {
			return cause{}, err
		}
		patterns = holding(patterns, rows[0][3:])
	}
	if len(patterns) > 0 {
		return patterns[0].cause, nil
	}
	low, high := match.Float(rows[0][0]), match.Float(rows[0][1])
	switch {
	case rows[0][2].Text != "true":
		return cause{}, nil
	case cast == "TIMESTAMP":
		return shift(low, high), nil
	}
	return d.factor(low, high, paired.differ[column]), nil
}

func holding(patterns []pattern, holds []result.Cell) (kept []pattern) {
	for i, p := range patterns {
		if holds[i].Text == "true" {
			kept = append(kept, p)
		}
	}
	return kept
}

// shift describes dates that are between low and high days late.
func shift(low, high float64) cause {
	if low != high || low != math.Trunc(low) {
		return cause{}
	}
	if low < 0 {
		return cause{what: phrase.Count(int64(-low), "day") + " early"}
	}
	return cause{what: phrase.Count(int64(low), "day") + " late"}
}

// factor describes n numbers that are between low and high times what they should be.
func (d diagnosis) factor(low, high float64, n int64) cause {
	const join = "a join may repeat rows"
	if low <= 0 {
		return cause{}
	}
	ratio, size := (low+high)/2, "large"
	if ratio < 1 {
		ratio = 1 / ratio
		size = "small"
	}
	whole := math.Round(ratio)
	constant := high/low < 1.001
	isWhole := whole > 1 && math.Abs(ratio/whole-1) < 0.001
	found := cause{what: strconv.FormatFloat(ratio, 'g', 4, 64) + " times too " + size}
	if isWhole {
		found.what = fmt.Sprintf("%s times too %s", strconv.FormatFloat(whole, 'f', -1, 64), size)
	}
	switch {
	case constant && isWhole && whole == 100:
		found.hint = "one side may be a percentage and the other a fraction"
	case constant && isWhole && (whole == 1e3 || whole == 1e6):
		found.hint = "the units may differ"
	case constant && isWhole && size == "large":
		found.hint = d.hint(join, "")
	case constant && (isWhole || n > 1 && ratio > 1.01):
	case n > 1 && low > 1:
		return cause{what: "too large", hint: "a filter may be missing" + d.hint(", or "+join, ""), vague: true}
	case n > 1 && high < 1:
		return cause{what: "too small", hint: d.hint("a filter or an inner join", "a filter") + " may drop rows", vague: true}
	default:
		return cause{}
	}
	return found
}
