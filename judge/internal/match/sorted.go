package match

import (
	"context"
	"fmt"
)

// Where labels repeat, the rows that share them can still be paired, in the order of their numbers.
// That is only one of the ways to pair them, so it can show a match or a cause, but never rule a match out.

// sortSideBySide pairs two equally long results by sorting them. A pair whose labels differ has no on_r.
func (m *Matcher) sortSideBySide(ctx context.Context, p Pairing) (table string, err error) {
	left, right := m.Forms(p)
	table = m.NewTable()
	_, err = m.Query(ctx, `CREATE TEMP TABLE %s AS SELECT * EXCLUDE (other), true AS on_l, if(h = other, true, NULL) AS on_r
		FROM (SELECT %s AS h, %s FROM %s ORDER BY ALL) POSITIONAL JOIN (SELECT %s AS other, %s FROM %s ORDER BY ALL)`,
		table, left.labels().Hash(), left.numbersAs("l"), p.Left.From, right.labels().Hash(), right.numbersAs("r"), p.Right.From)
	return table, err
}

// partsIdenticalRows reports whether sorting gave a row another partner than an identical one. A wrong
// value could then have been passed along from neighbour to neighbour.
func (m *Matcher) partsIdenticalRows(ctx context.Context, k *Keyed) (bool, error) {
	parted, err := m.Query(ctx, `WITH unlike AS NOT MATERIALIZED (SELECT %s AS l, %s AS r FROM %s WHERE l <> r)
		SELECT 1 FROM unlike WHERE l IN (SELECT r FROM unlike) LIMIT 1`, k.identity("l"), k.identity("r"), k.table)
	return len(parted) > 0, err
}

// identity returns SQL for a hash that tells one side's rows apart in the table: of the labels, and if need be the numbers.
func (k *Keyed) identity(side string) string {
	return k.identityOf("h", k.forms, func(link int) string { return fmt.Sprint(side, "_", link) })
}

func (k *Keyed) identityOf(labels string, forms Forms, number func(link int) string) string {
	if !k.Sorted {
		return labels
	}
	return "hash(" + labels + ", " + forms.eachNumber(", ", number) + ")"
}
