package variant

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/memo"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/match"
)

const longestKey = 4

var (
	keyName      = regexp.MustCompile(`(?i:(^|[_ ])(id|key|code|no|number|sku)$)|[a-z](I[dD]|Key|Code)$`)
	calendarName = regexp.MustCompile(`(?i)calendar|(^|_)(date|time)s?(_|$|key)`)
)

// known keeps counts by query and version of the data, as a run asks for the same ones for many questions.
var known = memo.Memo[[]int64]{Size: 10_000}

func (m *Model) count(ctx context.Context, version, format string, args ...any) ([]int64, error) {
	query := fmt.Sprintf(format, args...)
	return known.Get(version+query, func() ([]int64, error) {
		rows, err := m.session.Trusted(ctx, query)
		if err != nil {
			return nil, err
		}
		return lists.Map(rows[0], match.Integer), nil
	})
}

// distinct counts the combinations of some columns' values, and the rows.
func (m *Model) distinct(ctx context.Context, t *table, columns ...int) (combinations, rows int64, err error) {
	names := strings.Join(lists.Map(columns, match.Name), ", ")
	counts, err := m.count(ctx, t.version, "SELECT count(DISTINCT hash(row(%s)::VARCHAR)), count(*) FROM %s", names, t.from)
	if err != nil {
		return 0, 0, err
	}
	return counts[0], counts[1], nil
}

// findKeys finds the keys: the first columns that together tell all rows apart, and each name or code that does so alone.
// An amount or a date that happens to be unique is not a key.
func (m *Model) findKeys(ctx context.Context, t *table) error {
	var leading []int
	for c := range t.Columns {
		leading = append(leading, c)
		if c >= longestKey && c < len(t.Columns)-1 {
			continue
		}
		combinations, rows, err := m.distinct(ctx, t, leading...)
		if err != nil {
			return err
		} else if combinations == rows {
			t.uniques = append(t.uniques, leading)
			break
		}
	}
	for _, c := range t.named {
		const query = "SELECT count(*), count(%s), count(DISTINCT %[1]s) FROM %s"
		counts, err := m.count(ctx, t.version, query, match.Name(c.index), t.from)
		if err != nil {
			return err
		}
		t.Rows = counts[0]
		c.nullable = counts[1] < counts[0]
		c.distinct = counts[2]
		c.key = c.distinct == t.Rows && (c.index == 0 || c.Kind() == result.Text || keyName.MatchString(c.Name))
		if c.key && c.index > 0 {
			t.uniques = append(t.uniques, []int{c.index})
		}
	}
	return nil
}

func (m *Model) findEquivalents(ctx context.Context, t *table) error {
	for i, a := range t.named {
		for _, b := range t.named[:i] {
			if a.distinct != b.distinct || a.distinct < 2 || 2*a.distinct > t.Rows || a.nullable != b.nullable {
				continue
			}
			combinations, _, err := m.distinct(ctx, t, a.index, b.index)
			if err != nil {
				return err
			}
			if combinations == a.distinct || a.nullable && combinations == a.distinct+1 {
				a.equivalents = append(a.equivalents, b.index)
				b.equivalents = append(b.equivalents, a.index)
			}
		}
	}
	return nil
}

// findLinks takes a column for a foreign key if a query or its name ties it to a unique column that has all its values.
func (m *Model) findLinks(ctx context.Context) error {
	for _, parent := range m.named {
		for _, child := range m.named {
			if child == parent || parent.distinct != parent.table.Rows || !m.related(child, parent) {
				continue
			}
			orphans, err := m.count(ctx, child.table.version+parent.table.version,
				"SELECT count(v) FROM (SELECT %s::VARCHAR AS v FROM %s) ANTI JOIN (SELECT %s::VARCHAR AS v FROM %s) USING (v)",
				match.Name(child.index), child.table.from, match.Name(parent.index), parent.table.from)
			if err != nil {
				return err
			}
			if orphans[0] == 0 {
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
	child := strings.ToLower(l.child.Name)
	stem := strings.TrimRight(strings.ToLower(l.parent.table.Name), "s")
	return keyName.MatchString(l.parent.Name) && keyName.MatchString(l.child.Name) && l.child.table != l.parent.table &&
		(strings.EqualFold(child, l.parent.Name) && child != "id" || strings.HasPrefix(child, stem))
}
