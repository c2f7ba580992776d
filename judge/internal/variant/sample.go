package variant

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/memo"
	"github.com/assay-eval/assay/judge/internal/match"
)

const (
	// randomRows is the size of a table's sample. Some rows that the queries ask for may be added.
	randomRows = 40
	// firstRows is as far as a long table is read for a sample, or to learn a rule.
	firstRows = 100_000
)

const mostTables, mostBytes, mostKnownBytes = 20, 4 << 20, 32 << 10

// ErrUnfit means that the tables are too many, or their rows too long, for a variant to be small.
var ErrUnfit = errors.New("the tables are too large to vary")

// known keeps rows by query and version of the data, as a run asks for the same ones for many questions.
var known = memo.Memo[[]Row]{Size: 2000}

// ask runs a query on the real tables, whose rows must be few.
func (m *Model) ask(ctx context.Context, format string, args ...any) ([]Row, error) {
	query := fmt.Sprintf(format, args...)
	key := fmt.Sprint(m.session.Settings().IgnoresCase(), query)
	for _, t := range m.tables {
		if strings.Contains(query, t.from) {
			key += t.version
		}
	}
	var long []Row
	rows, err := known.Get(key, func() ([]Row, error) {
		rows, err := m.session.Trusted(ctx, query)
		bytes := 0
		for _, cell := range slices.Concat(rows...) {
			bytes += len(cell.Text)
		}
		if bytes <= mostKnownBytes {
			return rows, err
		} else if bytes <= mostBytes {
			long = rows
		}
		return nil, ErrUnfit // an error is not remembered
	})
	if long != nil {
		return long, nil
	}
	return rows, err
}

// count asks for one row of integers.
func (m *Model) count(ctx context.Context, format string, args ...any) ([]int64, error) {
	rows, err := m.ask(ctx, format, args...)
	if err != nil {
		return nil, err
	}
	return lists.Map(rows[0], match.Integer), nil
}

// head is an item for FROM with the table's first rows.
func (t *table) head() string { return fmt.Sprintf("(FROM %s LIMIT %d)", t.from, firstRows) }

func (t *table) names() string { return match.Each(len(t.Columns), ", ", match.Name) }

func (t *table) cells() string {
	return match.Each(len(t.Columns), ", ", func(i int) string { return match.Name(i) + "::VARCHAR" })
}

// addRows adds rows to a table's sample. The same data gives the same ones.
func (m *Model) addRows(ctx context.Context, t *table, from string) error {
	rows, err := m.ask(ctx, "SELECT %s FROM (FROM %s ORDER BY hash(%s) LIMIT %d)", t.cells(), from, t.names(), randomRows)
	before := t.sample
	for _, row := range rows {
		if !slices.ContainsFunc(before, func(other Row) bool { return slices.Equal(row, other) }) {
			t.sample = append(t.sample, row)
		}
	}
	return err
}
