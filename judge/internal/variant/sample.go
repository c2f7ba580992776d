package variant

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/judge/internal/match"
)

// A table's sample has some random rows, some that hold the queries' constants, and those that other tables refer to.
const (
	randomRows   = 40
	matchingRows = 20
	referredRows = 100
)

const mostTables, mostBytes = 20, 4 << 20

// ErrUnfit means that the tables are too many, or their rows too long, for a variant to be small.
var ErrUnfit = errors.New("the tables are too large to vary")

func (m *Model) takeSample(ctx context.Context) error {
	for _, t := range m.tables {
		if err := m.addRows(ctx, t, "", randomRows); err != nil {
			return err
		}
	}
	m.findBoundaries()
	for _, t := range m.tables {
		var matches []string
		for _, c := range t.named {
			if c.boundaries != nil {
				const matching = "coalesce(lower(%s::VARCHAR) IN (%s), false)::INTEGER"
				values := sqltext.QuoteValues(lists.Map(c.boundaries, strings.ToLower))
				matches = append(matches, fmt.Sprintf(matching, match.Name(c.index), values))
			}
		}
		if err := m.addMore(ctx, t, strings.Join(matches, " + "), matchingRows); err != nil {
			return err
		}
	}
	m.findBoundaries() // now in the data's own letter case
	for range m.tables {
		for _, l := range m.links {
			have := l.parent.sampled()
			lacking := slices.DeleteFunc(l.child.sampled(), func(value string) bool { return slices.Contains(have, value) })
			if len(lacking) == 0 {
				continue
			}
			wanted := fmt.Sprintf("(%s::VARCHAR IN (%s))::INTEGER", match.Name(l.parent.index), sqltext.QuoteValues(lacking))
			if err := m.addMore(ctx, l.parent.table, wanted, referredRows); err != nil {
				return err
			}
		}
	}
	return nil
}

// addMore adds the rows that score highest, if above 0.
func (m *Model) addMore(ctx context.Context, t *table, score string, most int) error {
	if score == "" || len(t.sample) < randomRows || len(t.sample) > 3*referredRows {
		return nil
	}
	return m.addRows(ctx, t, score, most)
}

func (m *Model) addRows(ctx context.Context, t *table, score string, most int) error {
	cells := match.Each(len(t.Columns), ", ", func(i int) string { return match.Name(i) + "::VARCHAR" })
	order := " ORDER BY "
	if score != "" {
		order = fmt.Sprintf(" WHERE %s > 0 ORDER BY %[1]s DESC, ", score)
	}
	names := match.Each(len(t.Columns), ", ", match.Name)
	picked := fmt.Sprintf("SELECT * FROM %s%shash(%s) LIMIT %d", t.from, order, names, most)
	rows, err := m.session.Trusted(ctx, "SELECT "+cells+" FROM ("+picked+")")
	if err != nil {
		return err
	}
	before := t.sample
	bytes := 0
	for _, row := range rows {
		for _, cell := range row {
			bytes += len(cell.Text)
		}
		if !slices.ContainsFunc(before, func(other Row) bool { return slices.Equal(row, other) }) {
			t.sample = append(t.sample, row)
		}
	}
	if bytes > mostBytes {
		return ErrUnfit
	}
	return nil
}
