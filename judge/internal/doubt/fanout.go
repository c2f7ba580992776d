package doubt

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/outline"
)

// figuresOf has each aggregate as the query computes it, and with each row once. A row has the value v, and comes n times.
// A sum of 0 and 1 is a count, and a count of one row's repeats is a way to count the rows that it is joined to.
var figuresOf = map[string]string{
	"sum":   "sum(v::DOUBLE * n) AS given, if(bool_and(v::DOUBLE IN (0, 1)), given, sum(v::DOUBLE)) AS once",
	"avg":   "sum(v::DOUBLE * n) / sum(n) AS given, if(bool_and(v::DOUBLE IN (0, 1)), given, avg(v::DOUBLE)) AS once",
	"count": "sum(n)::DOUBLE AS given, if(count(*) = 1, given, count(*)) AS once",
}

var synonyms = map[string]string{"total": "sum", "mean": "avg", "count_big": "count"}

// fanOutSQL gives the group that the repeats change most, how many they change, and how many there are.
const fanOutSQL = `
	SELECT given, once, count(*) OVER (), groups FROM (
		SELECT %[1]s, count(*) OVER () AS groups
		FROM (SELECT c0 AS v, * EXCLUDE (c0), count(*) AS n FROM $rows WHERE c0 IS NOT NULL GROUP BY ALL)
		GROUP BY (%[2]s))
	WHERE abs(given - once) > 1e-9 * abs(once) ORDER BY abs(given - once) DESC, given LIMIT 1`

// FanOut says which of the query's aggregates take a row several times because of a join, or returns "".
func (p *Prober) FanOut(ctx context.Context) (string, error) {
	var findings, tried []string
	for _, call := range p.query.Exprs() {
		if !isAdditive(call) || slices.Contains(tried, fmt.Sprint(call.Block.Start, call.Key())) {
			continue
		}
		tried = append(tried, fmt.Sprint(call.Block.Start, call.Key()))
		finding, err := p.fanOutOf(ctx, call)
		if err != nil {
			return "", err
		}
		findings = append(findings, finding)
	}
	return sentences("The expected query's join repeats rows.", findings), nil
}

func functionOf(call *outline.Expr) string {
	if usual, has := synonyms[call.Op]; has {
		return usual
	}
	return call.Op
}

// isAdditive reports whether repeated rows change an aggregate, and the query does nothing to make up for them.
func isAdditive(call *outline.Expr) bool {
	if !call.IsAggregate() || figuresOf[functionOf(call)] == "" || call.Distinct != (outline.Span{}) || len(call.Args) == 0 {
		return false
	}
	return !call.Args[0].Has(func(e *outline.Expr) bool {
		isSharedOut := e.Is("/") && e.Args[1].Has((*outline.Expr).IsAggregate)
		return isSharedOut || e.IsWindow() || e.IsSubquery()
	})
}

func (p *Prober) fanOutOf(ctx context.Context, call *outline.Expr) (string, error) {
	numbers := newNumbering()
	value, ids := call.Args[0].Text(), numbers.behind(call.Args[0])
	if len(ids) > 0 && lists.All(numbers.values, func(v *outline.Expr) bool { return p.isRate(ctx, v) }) {
		return "", nil
	}
	if functionOf(call) == "count" && (value == "*" || value == "1") {
		if source, column := p.counted(call); source != nil {
			value, ids = "1", numbers.from(source, column)
		}
	}
	if len(ids) == 0 || !numbers.passesJoin {
		return "", nil
	}
	if len(call.Args) > 1 { // it has a FILTER
		value = fmt.Sprintf("CASE WHEN %s THEN %s END", call.Args[1].Text(), value)
	}
	keys := groupKeys(call.Block)
	positions := lists.Times(len(keys), func(i int) string { return fmt.Sprint("c", i+1) })
	rows, err := p.probe(ctx, numbers.rowsOf(call.Block, slices.Concat([]string{value}, keys, ids)),
		fmt.Sprintf(fanOutSQL, figuresOf[functionOf(call)], strings.Join(positions, ", ")))
	if len(rows) == 0 {
		return "", err
	}
	given, once, changed, groups := figure(rows[0][0]), figure(rows[0][1]), rows[0][2].Text, rows[0][3].Text
	subject := "Its " + phrase.Excerpt(call.Text(), longest)
	if groups != "1" {
		subject += fmt.Sprintf(" is affected in %s of %s groups: in one it", changed, groups)
	}
	tables := english.WordSeries(numbers.tables, "and")
	return fmt.Sprintf("%s is %s, but %s with each row of %s taken once.", subject, given, once, tables), nil
}

func figure(cell result.Cell) string {
	number, _ := strconv.ParseFloat(cell.Text, 64)
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', 12, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// groupKeys returns what a block groups by, with no positions or aliases of its own select list.
func groupKeys(b *outline.Block) (keys []string) {
	var add func(*outline.Expr)
	add = func(key *outline.Expr) {
		switch {
		case key.Is("rollup", "cube"):
			for _, arg := range key.Args {
				add(arg)
			}
		case key.Defined != nil && key.Source == nil && key.Defined.IsWritten():
			add(key.Defined)
		default:
			keys = append(keys, key.Text())
		}
	}
	for _, item := range b.Group.Items {
		add(item.Expr)
	}
	for _, item := range b.Select.Items {
		if b.GroupsByAll && !aggregatesIn(item.Expr) {
			add(item.Expr)
		}
	}
	return keys
}

var (
	ofOneUnit = regexp.MustCompile(`(?i)price|prijs|preis|tarie?f|(\b|_)(unit|rate|per)(\b|_)`)
	ofOneUse  = regexp.MustCompile(`(?i)cost|kosten|fee|weight|gewicht|credits|points|duration|minutes`)
	ofAll     = regexp.MustCompile(`(?i)tota+l|gesamt|sum`)
)

// isRate reports whether a value is meant to count once for each row that refers to it, as a product's price does for
// each sale. The data looks the same as for an order's total and its lines, so only names and dates can tell.
func (p *Prober) isRate(ctx context.Context, value *outline.Expr) bool {
	if value.Stored == "" || ofAll.MatchString(value.Stored) {
		return false
	}
	columns, _ := p.session.Columns(ctx, value.Source.Path)
	hasEvents := slices.ContainsFunc(columns, func(c result.Column) bool {
		return c.Kind() == result.Date || c.Kind() == result.Timestamp || strings.Contains(strings.ToLower(c.Name), "date")
	})
	return ofOneUnit.MatchString(value.Stored) || ofOneUse.MatchString(value.Stored) && !hasEvents
}
