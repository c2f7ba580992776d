package variant

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/assay-eval/assay/engine/result"
)

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// grow copies rows under new keys, so that a small table has room for every boundary.
// If a key cannot be made up, repair drops the copy.
func (t *table) grow(random *rand.Rand, rows []Row, size int) []Row {
	for n, original := 1, len(rows); len(rows) < size; n++ {
		row := slices.Clone(rows[random.IntN(original)])
		for _, unique := range t.uniques {
			// Of a key of several columns, only a part that no query names can be made up freely.
			free := slices.IndexFunc(unique, func(c int) bool { return len(unique) == 1 || !t.isNamed(c) })
			if free < 0 {
				continue
			}
			c := unique[free]
			if _, err := strconv.ParseInt(row[c].Text, 10, 64); err == nil {
				row[c].Text = strconv.FormatInt(t.highest(c)+int64(n), 10)
			} else if t.Columns[c].Type == "VARCHAR" {
				row[c].Text += fmt.Sprint(" ", n+1)
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func (t *table) highest(c int) (highest int64) {
	for _, row := range t.sample {
		n, _ := strconv.ParseInt(row[c].Text, 10, 64)
		highest = max(highest, n)
	}
	return highest
}

// repair drops rows that repeat a key or refer to a row that is gone. It reports false if that
// leaves a table empty: queries that differ only then, as count and sum do, are as good as the same.
func (m *Model) repair(data Data) bool {
	for i, t := range m.tables {
		for _, unique := range t.uniques {
			seen := map[string]bool{}
			data[i] = slices.DeleteFunc(data[i], func(row Row) (repeated bool) {
				key := t.keyOf(row, unique)
				repeated = seen[key]
				seen[key] = true
				return repeated
			})
		}
	}
	for dropped := true; dropped; {
		dropped = false
		for _, l := range m.links {
			parents := l.parent.cellsIn(data[l.parent.table.index])
			rows := &data[l.child.table.index]
			before := len(*rows)
			*rows = slices.DeleteFunc(*rows, func(row Row) bool {
				cell := row[l.child.index]
				return !cell.Null && !slices.Contains(parents, cell.Text)
			})
			dropped = dropped || len(*rows) < before
		}
	}
	return !slices.ContainsFunc(m.tables, func(t *table) bool { return len(data[t.index]) == 0 && len(t.sample) > 0 })
}

// keyOf spells 100 and 100.0 alike, as a boundary need not be written the way that DuckDB writes it.
func (t *table) keyOf(row Row, columns []int) (key string) {
	for _, c := range columns {
		cell := row[c]
		n, err := strconv.ParseFloat(cell.Text, 64)
		if err == nil && t.Columns[c].Kind() == result.Float {
			cell.Text = fmt.Sprint(n)
		}
		key += fmt.Sprintf("%q%t", cell.Text, cell.Null)
	}
	return key
}
