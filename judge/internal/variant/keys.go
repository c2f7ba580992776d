package variant

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/match"
)

const longestKey = 4

var calendarName = regexp.MustCompile(`(?i)calendar|(^|_)(date|time)s?(_|$|key)`)

// distinct counts the different values of an expression. It reads a long table whole only if its first rows all differ.
func (m *Model) distinct(ctx context.Context, t *table, value string) (int64, error) {
	const query = "SELECT count(DISTINCT %s) FROM %s"
	counts, err := m.count(ctx, query, value, t.head())
	if err == nil && counts[0] == firstRows {
		counts, err = m.count(ctx, query, value, t.from)
	}
	if err != nil {
		return 0, err
	}
	return counts[0], nil
}

// findKeys finds the keys: the first columns that together tell all rows apart, and each name or code that does so alone.
// An amount or a date that happens to be unique is not a key.
func (m *Model) findKeys(ctx context.Context, t *table) error {
	counts, err := m.count(ctx, "SELECT count(*) FROM %s", t.from)
	if err != nil {
		return err
	}
	t.Rows = counts[0]
	var leading []int
	for c := range t.Columns {
		leading = append(leading, c)
		if c >= longestKey && c < len(t.Columns)-1 {
			continue
		}
		value := match.Name(0)
		if c > 0 {
			value = "hash(row(" + strings.Join(lists.Map(leading, match.Name), ", ") + ")::VARCHAR)"
		}
		combinations, err := m.distinct(ctx, t, value)
		if err != nil {
			return err
		} else if combinations == t.Rows {
			t.uniques = append(t.uniques, leading)
			break
		}
	}
	for _, c := range t.named {
		if err := m.measure(ctx, c); err != nil {
			return err
		}
		c.key = c.distinct == t.Rows && (c.index == 0 || c.Kind() == result.Text || analysis.IsKeyName(c.Name))
		if c.key && c.index > 0 {
			t.uniques = append(t.uniques, []int{c.index})
		}
	}
	return nil
}

func (m *Model) measure(ctx context.Context, c *column) error {
	ends := "NULL::VARCHAR, NULL::VARCHAR"
	if c.Kind().IsNumber() || c.Kind() == result.Date || c.Kind() == result.Timestamp {
		ends = fmt.Sprintf("min(%s)::VARCHAR, max(%[1]s)::VARCHAR", match.Name(c.index))
	}
	rows, err := m.ask(ctx, "SELECT count(%s), %s FROM %s", match.Name(c.index), ends, c.table.from)
	if err != nil {
		return err
	}
	c.nullable = match.Integer(rows[0][0]) < c.table.Rows
	c.lowest, c.highest, c.latest = match.Float(rows[0][1]), match.Float(rows[0][2]), rows[0][2].Text
	c.distinct, err = m.distinct(ctx, c.table, match.Name(c.index))
	return err
}

// findLinks takes a column for a foreign key if a query or its name ties it to a unique column that has all its values,
// but for a share of dirt.
func (m *Model) findLinks(ctx context.Context, dirt float64) error {
	for _, parent := range m.named {
		for _, child := range m.named {
			if child == parent || parent.distinct != parent.table.Rows || !m.related(child, parent) {
				continue
			}
			cast := "::VARCHAR"
			if child.Type == parent.Type {
				cast = ""
			}
			const query = "SELECT count(v) FROM (SELECT %s AS v FROM %s) ANTI JOIN (SELECT %s AS v FROM %s) USING (v)"
			orphans, err := m.count(ctx, query,
				match.Name(child.index)+cast, child.table.from, match.Name(parent.index)+cast, parent.table.from)
			if err != nil {
				return err
			}
			if float64(orphans[0]) <= dirt*float64(child.table.Rows) {
				m.links = append(m.links, link{child, parent})
			}
		}
	}
	// Small numbers fit any table's id, so where the column's name says which id is meant, that settles it.
	found := slices.Clone(m.links)
	m.links = slices.DeleteFunc(m.links, func(l link) bool {
		return !l.byName() && slices.ContainsFunc(found, func(other link) bool {
			return other.child == l.child && other.byName() && strings.EqualFold(other.parent.Name, l.parent.Name)
		})
	})
	for _, c := range m.named {
		if !c.key && m.isParent(c) {
			c.key = true
			c.table.uniques = append(c.table.uniques, []int{c.index})
		}
		// The columns of a calendar follow from its date.
		dated := c.Kind() == result.Date || c.Kind() == result.Timestamp
		isDateKey := m.isParent(c) && (dated || calendarName.MatchString(c.Name))
		if c.key && (isDateKey || dated && calendarName.MatchString(c.table.Name)) {
			c.table.frozen = true
		}
	}
	return nil
}

func (m *Model) related(child, parent *column) bool {
	sameName := strings.EqualFold(child.Name, parent.Name)
	compared := slices.ContainsFunc(m.inputs.Comparisons, func(c analysis.Comparison) bool {
		if len(c.Columns) < 2 || !child.isIn(c.Columns) || !parent.isIn(c.Columns) {
			return false
		}
		return !sameName || strings.EqualFold(c.Columns[0], c.Columns[len(c.Columns)-1])
	})
	return compared || link{child, parent}.byName()
}

// byName holds for orders.customer_id and customers.id, or customers.customer_id.
func (l link) byName() bool {
	return l.child.table != l.parent.table && analysis.RefersTo(l.child.Name, l.parent.table.Table, l.parent.Name)
}
