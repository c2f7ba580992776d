package variant

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
)

const mostBoundaries = 200

// around returns a constant and the values beside it. It goes by the values seen, as text may well hold dates or numbers.
func (c *column) around(constant string, pattern bool, seen []string) []string {
	kind := c.Kind()
	switch {
	case holdsDays(seen):
		return aroundDay(strings.TrimRight(constant, "%-"), seen)
	case kind.IsNumber(), kind == result.Text && !pattern && lists.All(seen, isNumber):
		return c.aroundNumber(constant, seen)
	case kind != result.Text:
		return nil
	}
	core := constant
	// Another letter case than the data's own would only show that one query ignores case.
	for _, value := range seen {
		lower := strings.ToLower(value)
		at := strings.Index(lower, strings.ToLower(core))
		if at >= 0 && len(value) == len(lower) && (pattern || len(value) == len(core)) {
			core = value[at:min(len(value), at+len(core))]
			break
		}
	}
	if pattern {
		return []string{core, "x " + core, core + " x", "x " + core + " x"}
	}
	return []string{core}
}

func isNumber(text string) bool {
	n, err := strconv.ParseFloat(text, 64)
	return err == nil && !math.IsNaN(n) && !math.IsInf(n, 0)
}

func (c *column) aroundNumber(constant string, seen []string) (values []string) {
	n, _ := strconv.ParseFloat(constant, 64)
	if !isNumber(constant) || math.Abs(n) > 1e15 {
		return nil
	}
	_, fraction, _ := strings.Cut(constant, ".")
	digits := max(2, len(fraction))
	hasFraction := func(v string) bool { return strings.ContainsAny(strings.TrimSuffix(v, ".0"), ".e") }
	if c.Kind() == result.Decimal {
		_, digits = c.Digits()
	} else if !slices.ContainsFunc(seen, hasFraction) {
		digits = 0
	}
	signed := slices.ContainsFunc(seen, func(v string) bool { return strings.HasPrefix(v, "-") })
	step := math.Pow10(-digits)
	for _, value := range []float64{n - step, n, n, n + step} {
		if value >= 0 || signed || n < 0 {
			values = append(values, strconv.FormatFloat(value, 'f', digits, 64))
		}
	}
	return values
}

func dayOf(text string) string { return text[:min(len(text), len(time.DateOnly))] }

func isDay(text string) bool {
	_, err := time.Parse(time.DateOnly, dayOf(text))
	return err == nil
}

func holdsDays(seen []string) bool { return len(seen) > 0 && lists.All(seen, isDay) }

// clocksOf returns what follows the day in some values. A time of day is given only where the data has them.
func clocksOf(seen []string) []string {
	first := seen[0][len(time.DateOnly):]
	i := slices.IndexFunc(seen, func(v string) bool { return v[len(time.DateOnly):] != first })
	if i < 0 || first == "" {
		return []string{first}
	}
	return []string{first[:1] + "00:00:00", seen[i][len(time.DateOnly):]}
}

// aroundDay takes a day, a month or a year, and returns the days at both its ends.
func aroundDay(constant string, seen []string) (values []string) {
	var first, next time.Time
	if day, err := time.Parse(time.DateOnly, dayOf(constant)); err == nil {
		first, next = day, day.AddDate(0, 0, 1)
	} else if month, err := time.Parse("2006-01", constant); err == nil {
		first, next = month, month.AddDate(0, 1, 0)
	} else if year, err := time.Parse("2006", constant); err == nil {
		first, next = year, year.AddDate(1, 0, 0)
	} else {
		return nil
	}
	for _, day := range []time.Time{first.AddDate(0, 0, -1), first, next.AddDate(0, 0, -1), next} {
		for _, clock := range clocksOf(seen) {
			values = append(values, day.Format(time.DateOnly)+clock)
		}
	}
	return values
}
