package forms

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/match"
)

// findRollup runs a query without its ROLLUP. What that adds is the total by construction, even of an average.
func findRollup(s *search, own, _ *Side) {
	if s.err != nil || len(own.steps) > 0 || s.needsTotals(own) {
		return
	}
	statement, err := analysis.In(s.matcher.Session).WithoutRollups(s.ctx, own.Statement)
	if s.err = err; statement == nil {
		return
	}
	rows := s.run(statement)
	if s.err != nil || rows.Count == own.Rows.Count {
		return
	}
	// Under a LIMIT or in a share of the whole, the total changes the other rows too.
	links := lists.Times(len(own.columns), func(i int) match.Link { return match.Link{Left: i, Right: i} })
	changed, err := s.matcher.Outside(s.ctx, match.Pairing{Left: own.Rows, Right: rows, Links: links})
	if s.err = err; changed == 0 && err == nil {
		s.foundTotals(own, own.Rows.Count-rows.Count)
		own.start(statement, rows)
		s.look()
	}
}

// needsTotals holds if the question asks for the expected totals, and the answer has shown none.
func (s *search) needsTotals(side *Side) bool {
	return s.isAskedOf(side, language.AsksTotal) && s.Answer.totals == 0
}

func (s *search) foundTotals(side *Side, count int64) {
	side.totals = count
	if count == 1 {
		s.found(side, "a total row")
	} else {
		s.found(side, "%d rows of totals", count)
	}
}

// findTotals drops the rows that are labelled as totals, if they are the sums of the others.
func findTotals(s *search, own, other *Side) {
	keys, measures := own.all(isLabel), own.all(isMeasure)
	marks := lists.Map(keys, func(c *column) string { return totalMark(c, other) })
	if len(measures) == 0 || lists.All(marks, func(mark string) bool { return mark == "false" }) || s.needsTotals(own) {
		return
	}
	isTotal := "(" + strings.Join(marks, " OR ") + ")"
	totals := s.count("SELECT count_if(%s) FROM %s", isTotal, own.Rows.From)
	if totals == 0 || totals == own.Rows.Count || totals*own.Rows.Count > mostTotalPairs {
		return
	}
	// A total covers the rows that have its other keys.
	covers := match.Each(len(keys), " AND ", func(i int) string {
		return fmt.Sprintf("(t.open%d OR t.%s = d.%[2]s)", i, keys[i].sql())
	})
	opens := match.Each(len(keys), ", ", func(i int) string {
		return fmt.Sprintf("%s OR coalesce(%s, '') = '' AS open%d", marks[i], keys[i].text(), i)
	})
	all := func(test func(*column) string) bool {
		const query = `SELECT count(*) FROM (SELECT 1 FROM (SELECT *, row_number() OVER () AS n, %s FROM %s WHERE %s) t
			JOIN (FROM %[2]s WHERE NOT %[3]s) d ON %[4]s GROUP BY t.n HAVING %[5]s)`
		return s.count(query, opens, own.Rows.From, isTotal, covers, strings.Join(lists.Map(measures, test), " AND ")) == totals
	}
	switch {
	case all(isSum):
		s.foundTotals(own, totals)
	case s.doubting && all(mayBeTotal):
		s.found(own, "a total row that is no sum of the other rows")
	default:
		return
	}
	s.apply(own, own.only("NOT %s", isTotal))
}

// mostTotalPairs bounds the check, which sets each total against each row.
const mostTotalPairs = 50_000_000

// totalMark returns SQL, never NULL, for whether a key marks its row as a total.
func totalMark(c *column, other *Side) string {
	labels := c.origin.Texts // a label that is in the data names something
	if c.side.Given {
		labels = c.values
	}
	labels = lists.Filter(labels, func(text string) bool { return language.Words(text).Is(language.Total) && !other.has(text) })
	otherHasNull := slices.ContainsFunc(other.columns, func(o *column) bool { return o.hasNull })
	switch {
	case len(labels) > 0:
		return fmt.Sprintf("coalesce(lower(trim(%s)) IN (%s), false)", c.text(), sqltext.QuoteValues(lists.Map(labels, folded)))
	case c.hasNull && !otherHasNull && (c.side.Given || c.side.Statement.Tree.Has(sqltree.Node.IsUnion)):
		return c.sql() + " IS NULL"
	}
	return "false"
}

// isSum allows for the rounding of each row, and takes the lowest of lowest values. A total may leave a column empty.
func isSum(c *column) string {
	for _, extreme := range []string{"min", "max"} {
		if c.origin.Calls(extreme) && !c.isSummed() && !c.origin.Calls("-", "/") {
			return fmt.Sprintf("any_value(t.%[1]s) = %[2]s(d.%[1]s)", c.sql(), extreme)
		}
	}
	half := 0.0
	if decimals, _ := c.precision(); c.isShown || c.origin.Rounds {
		half = math.Pow10(-decimals) / 2
	}
	const near = "abs(any_value(t.%[1]s) - sum(d.%[1]s)) <= 1e-9 * abs(sum(d.%[1]s)) + %[2]e * (count(*) + 1)"
	return fmt.Sprintf("coalesce("+near+", %[3]t)", c.sql(), half, len(c.side.all(isMeasure)) > 1)
}

// mayBeTotal is for a mean or a count of distinct values, which the other rows only bound.
func mayBeTotal(c *column) string {
	if !c.side.Given && !c.origin.Distinct && !c.origin.Calls("/", "//", "avg", "min", "max", "median", "quantile_cont") {
		return isSum(c)
	}
	const bounded = "(%s OR any_value(t.%[2]s) BETWEEN min(d.%[2]s) AND greatest(max(d.%[2]s), sum(d.%[2]s)))"
	return fmt.Sprintf(bounded, isSum(c), c.sql())
}
