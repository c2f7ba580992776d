package variant

import (
	"context"
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/match"
)

// mostTests is how many conditions on one column are tried on its values.
const mostTests = 60

// values are what a column may hold in a planned variant.
type values struct {
	usual  []string // from the data
	edges  []string // at and beside the values where a condition of either query turns
	wanted []string // those of both that meet the most conditions of the expected query
	agreed []string // those that both queries take, or both leave out
	misses []string // a stored value for each other way in which the conditions come out
}

// adopt lets a key take the values that are asked of a column which refers to it.
func (v *values) adopt(child *values) {
	v.edges = slices.Concat(v.edges, child.edges)
	v.misses = slices.Concat(v.misses, child.misses)
	if v.wanted == nil {
		v.wanted = child.wanted
	}
}

func (c *column) conditionsAmong(conditions []analysis.Condition) []analysis.Condition {
	return lists.Filter(conditions, func(condition analysis.Condition) bool {
		return c.isIn(condition.Columns) && (condition.Table == "" || condition.Table == c.table.Name)
	})
}

func (c *column) testsOf(conditions []analysis.Condition) (tests []string) {
	for _, condition := range conditions {
		if condition.Test != "" && c.isIn(condition.Columns[:1]) && !slices.Contains(tests, condition.Test) {
			tests = append(tests, condition.Test)
		}
	}
	return tests[:min(len(tests), mostTests/2)]
}

func (p *Plan) findValues(ctx context.Context, c *column, expected, actual []analysis.Condition) (*values, error) {
	v := &values{usual: c.sampled()}
	expected, actual = c.conditionsAmong(expected), c.conditionsAmong(actual)
	if p.plausible {
		expected, actual = slices.DeleteFunc(expected, isIdiom), slices.DeleteFunc(actual, isIdiom)
	}
	if c.table.Rows > randomRows {
		stored, err := p.storedValues(ctx, c, slices.Concat(expected, actual))
		if err != nil {
			return nil, err
		}
		v.usual = sortedSet(append(v.usual, stored...))
	}
	if len(v.usual) < 2 && !p.isFixed(c) {
		v.usual = append(v.usual, c.madeUp(v.usual)...) // otherwise the column could not be told from a constant
	}
	expected = slices.DeleteFunc(expected, isMeasure)
	conditions := slices.Concat(expected, actual)
	var guesses, bounds []string
	for _, condition := range conditions {
		guesses = append(guesses, p.guesses(c, condition, v.usual)...)
		bounds = append(bounds, condition.Bounds...)
	}
	far := c.farFrom(expected)
	if p.plausible {
		guesses, far = c.plausible(guesses, bounds, v.usual), c.plausible(far, bounds, v.usual)
	}
	aims := c.testsOf(expected)
	tests := slices.Concat(aims, c.testsOf(actual))
	if len(v.usual) == 0 || len(guesses)+len(tests) == 0 {
		return v, nil
	}
	outcomes, err := p.try(ctx, c, tests, slices.Concat(v.usual, far), guesses, daysAround(conditions, v.usual))
	if isOfTheGuess(err) {
		// A test may be of another column by the same name.
		aims = nil
		outcomes, err = p.try(ctx, c, nil, v.usual, guesses, "")
	}
	spread := 3
	if p.plausible {
		spread = 8 // it needs several groups, such as months, to tell two rankings apart
	}
	v.choose(outcomes, len(aims), spread)
	isFilter := func(condition analysis.Condition) bool { return condition.Required || isMeasure(condition) }
	if p.plausible && aims != nil && len(tests) > len(aims) && lists.All(conditions, isFilter) {
		v.agreed = agreedOn(outcomes, len(aims), len(tests))
	}
	if aims == nil && len(expected) > 0 {
		v.wanted = v.edges // as for sum(x) > 500, which no one row decides
	}
	return v, err
}

func isMeasure(condition analysis.Condition) bool {
	return condition.Bounds == nil && condition.Literals == nil && condition.Test == ""
}

// isIdiom reports whether a test of a group has no constant but 0 or 1, as the guard of a division does.
// Those are no edges of the columns in it.
func isIdiom(condition analysis.Condition) bool {
	return condition.OfGroup && lists.All(slices.Concat(condition.Bounds, condition.Literals), func(constant string) bool {
		n := match.Float(result.Cell{Text: constant})
		return isNumber(constant) && (n == 0 || n == 1)
	})
}

// isOfTheGuess reports whether a part of a query failed on a column that it was only guessed to be about.
func isOfTheGuess(err error) bool {
	return fault.CodeOf(err) == fault.Query || fault.CodeOf(err) == fault.Unsupported
}

// outcome is what the tests make of a value: a bit for each that it meets.
type outcome struct {
	value  string
	met    uint64
	isEdge bool
}

// trySQL keeps the values that were given, and of a run of days those at which some test turns.
const trySQL = `
	SELECT value::VARCHAR, met, origin > 0 FROM (
		SELECT value, max(origin) AS origin, (%s)::BIGINT AS met
		FROM (SELECT TRY_CAST(text AS %s) AS value, origin FROM (%s) AS given(text, origin))
		WHERE value IS NOT NULL AND (%s) GROUP BY value
		QUALIFY max(origin) <> 1 OR met <> lag(met) OVER (ORDER BY value) OR met <> lead(met) OVER (ORDER BY value))
	QUALIFY origin <> 1 OR row_number() OVER (PARTITION BY met, origin ORDER BY value DESC) <= 6
	ORDER BY value`

func (p *Plan) try(ctx context.Context, c *column, tests, usual, guesses []string, days string) ([]outcome, error) {
	met := "0"
	for i, test := range tests {
		met += fmt.Sprintf(" + if(TRY(%s), %d, 0)", test, uint64(1)<<i)
	}
	given := fmt.Sprintf("SELECT unnest([%s]), 0 UNION ALL SELECT unnest([%s]::VARCHAR[]), 2",
		sqltext.QuoteValues(usual), sqltext.QuoteValues(guesses[:min(len(guesses), mostBoundaries)]))
	if days != "" && tests != nil {
		given += " UNION ALL " + days
	}
	allowed := "true"
	if p.plausible {
		allowed = c.notInFuture()
	}
	rows, err := p.session.Trusted(ctx, fmt.Sprintf(trySQL, met, c.Type, given, allowed))
	return lists.Map(rows, func(row Row) outcome {
		return outcome{row[0].Text, uint64(match.Integer(row[1])), row[2].Text == "true"}
	}), err
}

// choose sorts the outcomes into edges and wanted values. The first aims tests are those of the expected query.
// spread is how many wanted values may be no edges.
func (v *values) choose(outcomes []outcome, aims, spread int) {
	score := func(o outcome) int { return bits.OnesCount64(o.met & (1<<aims - 1)) }
	best := 1
	for _, o := range outcomes {
		best = max(best, score(o))
	}
	var others []string
	for _, o := range outcomes {
		if o.isEdge {
			v.edges = append(v.edges, o.value)
		}
		if score(o) == best && o.isEdge {
			v.wanted = append(v.wanted, o.value)
		} else if score(o) == best {
			others = append(others, o.value)
		}
	}
	for i, o := range outcomes {
		isAlike := func(other outcome) bool { return other.met == o.met }
		isTried := func(other outcome) bool { return other.isEdge && isAlike(other) }
		if !slices.ContainsFunc(outcomes, isTried) && slices.IndexFunc(outcomes, isAlike) == i {
			v.misses = append(v.misses, o.value)
		}
	}
	// Many other values would crowd out the edges.
	if len(others) > spread {
		others = lists.Times(spread, func(i int) string { return others[i*(len(others)-1)/(spread-1)] })
	}
	v.wanted = append(v.wanted, others...)
}

// agreedOn returns the values that meet all the expected query's tests just if they meet all the answer's.
func agreedOn(outcomes []outcome, aims, tests int) (agreed []string) {
	for _, o := range outcomes {
		ours, theirs := bits.OnesCount64(o.met&(1<<aims-1)), bits.OnesCount64(o.met>>aims)
		if (ours == aims) == (theirs == tests-aims) {
			agreed = append(agreed, o.value)
		}
	}
	return agreed
}

// farFrom returns numbers well away from the bounds, without which a sum would be little more than a count.
func (c *column) farFrom(conditions []analysis.Condition) (far []string) {
	for _, condition := range conditions {
		for _, bound := range condition.Bounds {
			n := match.Float(result.Cell{Text: bound})
			if c.Kind().IsNumber() && isNumber(bound) {
				far = append(far, fmt.Sprintf("%.0f", 3*n+1), fmt.Sprintf("%.0f", 30*n+7), fmt.Sprintf("%.0f", n/3))
			}
		}
	}
	return far
}

var regexSigns = regexp.MustCompile(`\(\?\w+\)|\.[*+]|[$^\\]`)

// coreOf returns a text that a pattern of LIKE or a plain regular expression finds.
func coreOf(pattern string) string {
	return strings.ReplaceAll(regexSigns.ReplaceAllString(pattern, ""), "%", "")
}

// guesses are values that may lie at the edge of a condition.
func (p *Plan) guesses(c *column, condition analysis.Condition, usual []string) (guesses []string) {
	constants := slices.Concat(condition.Bounds, condition.Literals, solvedBounds(condition))
	for _, constant := range sortedSet(constants) {
		switch {
		case constant == "" && c.Kind() != result.Text, len(usual) == 0:
		case holdsDays(usual) && isDay(constant) && c.Kind() == result.Timestamp:
			guesses = append(append(guesses, constant), aroundDay(constant, usual)...)
		case constant == "0" && c.Kind().IsNumber():
			guesses = append(guesses, c.around(constant, false, append(slices.Clip(usual), "-1"))...) // both sides of it
		case holdsDays(usual), c.Kind().IsNumber():
			guesses = append(guesses, c.around(constant, false, usual)...)
		case c.Kind() != result.Text:
			guesses = append(guesses, constant)
		case p.plausible:
			guesses = append(guesses, c.plausibleTexts(constant, condition, usual)...)
		default:
			guesses = append(guesses, c.textsAround(constant, condition, usual)...)
		}
	}
	return guesses
}

func (c *column) textsAround(constant string, condition analysis.Condition, usual []string) []string {
	texts := append([]string{constant}, c.around(constant, false, usual)...)
	if condition.Test == `("value" = `+sqltext.QuoteValue(constant)+")" {
		return texts // a plain equality has no other edge
	}
	core := coreOf(constant)
	texts = append(texts, core, core+" x", "x "+core, strings.ToLower(core), strings.ToUpper(core))
	length, err := strconv.Atoi(constant)
	if err == nil && length > 0 && length <= largestGroup && strings.Contains(condition.Test, "len") {
		texts = append(texts, strings.Repeat("x", length-1), strings.Repeat("x", length), strings.Repeat("x", length+1))
	}
	return texts
}

// solvedBounds works a bound back through the arithmetic on the other side, as 250 from x * 2 > 500.
func solvedBounds(condition analysis.Condition) (constants []string) {
	if len(condition.Bounds) == 0 || len(condition.Literals) != len(condition.Bounds)+1 {
		return nil
	}
	for _, bound := range condition.Bounds {
		for _, literal := range condition.Literals {
			if !isNumber(bound) || !isNumber(literal) || slices.Contains(condition.Bounds, literal) {
				continue
			}
			a, b := match.Float(result.Cell{Text: bound}), match.Float(result.Cell{Text: literal})
			for _, n := range []float64{a / b, a * b, a - b, a + b} {
				constants = append(constants, strconv.FormatFloat(n, 'g', 12, 64))
			}
		}
	}
	return constants
}

// daysAround returns SQL for every day near the dates that conditions name, or "" if the column holds none.
// Trying them all finds the edges of any test of a date: of its month, its age or its spelling.
func daysAround(conditions []analysis.Condition, usual []string) string {
	if !holdsDays(usual) {
		return ""
	}
	const span = "SELECT (%s + range::INTEGER)::VARCHAR || unnest([%s]), 1 FROM range(%d, 400)"
	clocks := sqltext.QuoteValues(clocksOf(usual))
	near := func(day string) string {
		return fmt.Sprintf(span, "DATE "+sqltext.QuoteValue(dayOf(day)), clocks, -400)
	}
	spans := []string{near(usual[0])}
	for _, condition := range conditions {
		if condition.ReadsTime {
			spans = append(spans, fmt.Sprintf(span, "now()::DATE", clocks, -4000))
		}
		for _, bound := range condition.Bounds {
			if days := aroundDay(strings.TrimRight(bound, "%-"), usual); days != nil {
				spans = append(spans, near(days[0][:len("2006")]+"-12-31"))
			}
		}
	}
	spans = sortedSet(spans)
	return strings.Join(spans[:min(len(spans), mostTests)], " UNION ALL ")
}

// madeUp gives values for a column that has too few to vary.
func (c *column) madeUp(seen []string) []string {
	kind := c.Kind()
	switch {
	case holdsDays(seen):
		return aroundDay(seen[0], seen)
	case kind == result.Date, kind == result.Timestamp:
		return []string{"2020-02-03", "2021-04-05"}
	case kind == result.Boolean:
		return []string{"true", "false"}
	case kind.IsNumber(), c.Type == "VARCHAR":
		return []string{"2", "7"}
	}
	return nil
}
