package variant

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/match"
)

// What a plausible plan may put in a column.

const (
	// A column has a fixed list of values, as a status does, if it has at most so many.
	mostListed = 25
	// strayShare of the rows may lack their parent, and a join is still meant to hold.
	strayShare = 0.003
	// enoughRows is how many it takes to believe that a column never has 0.
	enoughRows = 30
)

// isListed reports whether a column has few values, each in so many rows on average.
func (c *column) isListed(repeats int64) bool {
	return c.distinct <= mostListed && c.distinct*repeats <= c.table.Rows
}

// storedValues returns values that the sample may lack: all of a short list, and those that have a query's texts.
func (m *Model) storedValues(ctx context.Context, c *column, conditions []analysis.Condition) ([]string, error) {
	test, from := "true", c.table.head()
	if c.distinct > mostListed {
		var tests []string
		for _, condition := range conditions {
			for _, literal := range condition.Literals {
				tests = append(tests, "contains(lower(v), "+sqltext.QuoteValue(strings.ToLower(coreOf(literal)))+")")
			}
		}
		if c.Kind() != result.Text || tests == nil {
			return nil, nil
		}
		test, from = strings.Join(tests[:min(len(tests), mostTests)], " OR "), c.table.from
	}
	const query = "FROM (SELECT DISTINCT %s::VARCHAR AS v FROM %s) WHERE v IS NOT NULL AND (%s) ORDER BY length(v), v LIMIT %d"
	rows, err := m.ask(ctx, query, match.Name(c.index), from, test, mostListed)
	return lists.Map(rows, func(row Row) string { return row[0].Text }), err
}

var searchesText = regexp.MustCompile(`~~|LIKE|contains|starts_with|ends_with|prefix|suffix|regexp|instr|strpos`)

// plausibleTexts keeps the data's letter case. It makes up a longer text only where a query looks for a part of one.
func (c *column) plausibleTexts(constant string, condition analysis.Condition, usual []string) []string {
	if language.Words(constant).Is(language.Total) {
		return nil // the label of a row that the query adds
	}
	if !searchesText.MatchString(condition.Test) {
		return c.around(constant, false, usual)
	}
	isWhole := slices.ContainsFunc(usual, func(value string) bool { return strings.EqualFold(value, coreOf(constant)) })
	if isWhole || c.isListed(3) {
		return nil
	}
	return c.around(coreOf(constant), true, usual)
}

// plausible drops the guesses that the column could not have. bounds are the queries' own constants for it.
func (c *column) plausible(guesses, bounds, usual []string) []string {
	if !c.Kind().IsNumber() {
		seen := map[string]bool{}
		return lists.Filter(guesses, func(guess string) bool {
			isOtherCase := seen[strings.ToLower(guess)]
			seen[strings.ToLower(guess)] = true
			return slices.Contains(usual, guess) || !isOtherCase
		})
	}
	number := func(text string) float64 { return match.Float(result.Cell{Text: text}) }
	isOutside := func(text string) bool { return number(text) < c.lowest || number(text) > c.highest }
	// A flag or a rating has all its values already, unless a query knows of another.
	isFlag := c.lowest == 0 && c.highest == 1
	isScale := c.Kind() == result.Integer && float64(c.distinct) == c.highest-c.lowest+1 && (isFlag || c.isListed(20))
	isScale = isScale && !slices.ContainsFunc(bounds, func(bound string) bool { return isOutside(bound) && number(bound) != 0 })
	return lists.Filter(guesses, func(guess string) bool {
		keepsSign := number(guess) > 0 || c.lowest < 0 || number(guess) == 0 && (c.lowest == 0 || c.table.Rows < enoughRows)
		return keepsSign && (!isScale || !isOutside(guess))
	})
}

// notInFuture returns SQL that keeps the values of a column of past dates in the past.
func (c *column) notInFuture() string {
	if c.Kind() != result.Date && c.Kind() != result.Timestamp {
		return "true"
	}
	return fmt.Sprintf("value::DATE <= now()::DATE OR TRY_CAST(%s AS DATE) > now()::DATE", sqltext.QuoteValue(dayOf(c.latest)))
}

// isFixed reports whether a column's values go with their rows: a code with its name, or a day with its year.
func (p *Plan) isFixed(c *column) bool {
	return p.plausible && (c.table.frozen || c.key && p.parentOf(c) == nil)
}

// addWantedRows brings the rows that have an edge of such a column into the sample.
func (p *Plan) addWantedRows(ctx context.Context) error {
	for _, c := range p.named {
		v := p.values[c]
		if edges := slices.Concat(v.edges, v.misses, v.wanted); p.isFixed(c) && edges != nil && c.table.Rows > randomRows {
			wanted := sqltext.QuoteValues(sortedSet(edges))
			from := fmt.Sprintf("%s WHERE %s::VARCHAR IN (%s)", c.table.from, match.Name(c.index), wanted)
			if err := p.addRows(ctx, c.table, from); err != nil {
				return err
			}
		}
	}
	return nil
}
