package builtin

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
)

var (
	aggregate = regexp.MustCompile(`(?i)\b(sum|count|avg|median)\s*\(`)
	// noMeasure names numbers that mean nothing once they are averaged.
	noMeasure = regexp.MustCompile(`(?i:(^|[_ ])(id|key|no|number|code|zip|line|year|quarter|month|week|day))$|[a-z]I[dD]$`)
)

// Suggest makes questions from an agent's terms, tables and examples, one of each kind in turn. It needs no model.
func (s *Schema) Suggest(ctx context.Context, workspace *engine.Workspace) ([]string, error) {
	if err := s.load(ctx, workspace, s.definition.Dialect); err != nil {
		return nil, err
	}
	var terms, counts, averages, trends, examples []string
	for _, e := range s.expressions {
		if aggregate.MatchString(e.SQL) {
			terms = append(terms, fmt.Sprintf("What is %s%s?", spoken(e.Name), s.breakdown(e.SQL)))
		}
	}
	for _, t := range s.tables {
		group := first(t.columns, isGroup)
		for _, name := range t.Measures {
			terms = append(terms, fmt.Sprintf("What is %s%s?", spoken(name), by(group)))
		}
		if t.isMetricView() {
			continue
		}
		if group == nil {
			counts = append(counts, fmt.Sprintf("How many rows does %s have?", spoken(t.Name)))
		} else {
			counts = append(counts, fmt.Sprintf("How many %s are there for each %s?", spoken(t.Name), spoken(group.name)))
		}
		if c := first(t.columns, isMeasure); c != nil {
			averages = append(averages, fmt.Sprintf("What is the average %s of %s%s?", spoken(c.name), spoken(t.Name), by(group)))
		}
		if c := first(t.columns, isDate); c != nil {
			trends = append(trends, fmt.Sprintf("How many %s are there in each year of %s?", spoken(t.Name), spoken(c.name)))
		}
	}
	for _, e := range s.examples {
		examples = append(examples, e.Question)
	}
	var all []string
	for turn := range max(len(terms), len(counts), len(examples)) {
		for _, kind := range [][]string{terms, counts, averages, trends, examples} {
			all = append(all, kind[min(turn, len(kind)):min(turn+1, len(kind))]...)
		}
	}
	return all, nil
}

// breakdown names a group of a table that an expression reads, or of one joined to it.
func (s *Schema) breakdown(sql string) string {
	near := slices.DeleteFunc(slices.Clone(s.tables), func(t *table) bool {
		return !strings.Contains(strings.ToLower(sql), strings.ToLower(t.Name))
	})
	read := slices.Clone(near)
	for _, j := range s.joins {
		if slices.Contains(read, j.left) {
			near = append(near, j.right)
		}
	}
	for _, t := range near {
		if group := first(t.columns, isGroup); group != nil {
			return by(group)
		}
	}
	return ""
}

func (c *column) resultKind() result.Kind { return result.Column{Type: c.kind}.Kind() }

func isMeasure(c *column) bool { return c.resultKind().IsNumber() && !noMeasure.MatchString(c.name) }

func isDate(c *column) bool {
	return c.resultKind() == result.Date || c.resultKind() == result.Timestamp
}

func isGroup(c *column) bool {
	return len(c.values) > 1 && len(c.values) <= 20 && !strings.EqualFold(c.name, "name") && !noMeasure.MatchString(c.name)
}

func by(group *column) string {
	if group == nil {
		return ""
	}
	return " by " + spoken(group.name)
}

func spoken(name string) string { return strings.ReplaceAll(name, "_", " ") }
