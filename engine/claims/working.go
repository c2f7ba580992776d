package claims

import (
	"cmp"
	"fmt"
	"math"

	"github.com/dustin/go-humanize"
)

func (q quantity) title() string {
	switch q.kind {
	case amount, share:
		return q.of.title()
	case mean, meanOver, weighted:
		return "the mean of " + q.of.title()
	case count:
		return "the count"
	}
	forms := map[quantityKind]string{
		per: "%s / %s", minus: "%s - %s", plus: "%s + %s", margin: "the margin of %s over %s", excess: "%s against %s",
	}
	return fmt.Sprintf(forms[q.kind], q.of.title(), q.by.title())
}

// working says what a reading is and how it comes about, such as "revenue of Q3 against Q2 is 25,240 / 41,100 - 1 = -38.6%".
func (t *table) working(r reading, asPercent bool) string {
	what := r.title()
	const longestTitle = 60
	switch {
	case len(r.at.title()) > longestTitle && len(r.at.rows) > 1:
		what += fmt.Sprintf(" for these %d rows", len(r.at.rows))
	case r.at.title() != "":
		what += " for " + r.at.title()
	case len(r.at.rows) > 1:
		what += " for all rows"
	}
	value := written(r.value)
	if asPercent {
		value = written(r.percent()) + "%"
	}
	at := written(t.valueOf(r.quantity, r.at))
	if r.operation != level {
		form := map[operation]string{difference: "%s - %s", change: "%s / %s - 1", ratio: "%s / %s"}[r.operation]
		return fmt.Sprintf("%s against %s is "+form+" = %s", what, r.baseTitle(), at, written(t.baseOf(r)), value)
	}
	if steps := t.stepsOf(r); steps != "" {
		value = steps + " = " + value
	}
	if r.kind == share {
		what = "the share of " + what
	}
	return what + " is " + value
}

func (t *table) stepsOf(r reading) string {
	const mostTerms = 6
	sumOf := func(m *measure, s selection) string {
		sum, _ := m.sum(s.rows)
		return written(sum)
	}
	switch r.kind {
	case share:
		return sumOf(r.of, r.at) + " / " + sumOf(r.of, t.wholeOf(r.quantity, r.at))
	case per:
		return sumOf(r.of, r.at) + " / " + sumOf(r.by, r.at)
	case meanOver:
		return sumOf(r.of, r.at) + " / " + written(t.countOf(r.quantity, r.at))
	case mean:
		_, n := r.of.sum(r.at.rows)
		return fmt.Sprint(sumOf(r.of, r.at), " / ", n)
	case amount:
		if len(r.at.rows) > 1 && len(r.at.rows) <= mostTerms && r.of.adds {
			steps := ""
			for _, i := range r.at.rows {
				steps += " + " + written(cmp.Or(max(r.of.values[i], 0), min(r.of.values[i], 0)))
			}
			return steps[len(" + "):]
		}
	}
	return ""
}

// percent returns a reading's value in per cent. A column may have it so already.
func (r reading) percent() float64 {
	isColumn := r.kind <= weighted && r.operation <= difference
	if isColumn && !r.of.isFraction {
		return r.value
	}
	return 100 * r.value
}

func written(value float64) string {
	if math.IsNaN(value) {
		return "NULL"
	}
	unit := 100.0
	if math.Abs(value) < 1 {
		unit = 10_000
	}
	return humanize.Commaf(math.Round(value*unit)/unit + 0)
}

func (p pair) baseTitle() string {
	if p.ofMean {
		return "the mean"
	}
	return cmp.Or(p.base.title(), "all rows")
}
