package match

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The search for any way to pair close rows is bounded by the pairs that it tests and those that it keeps.
const maxPairsTested, maxPairsKept = 50_000_000, 200_000

// cancelClose strikes out rows whose numbers match, by the cheapest means first.
func (m *Matcher) cancelClose(ctx context.Context, p Pairing) (rest Pairing, unsure bool, err error) {
	if p.Left.Count == 0 || p.Right.Count == 0 {
		return p, false, nil
	}
	rest = p
	var searched bool
	if p.Left.Count*p.Right.Count > maxPairsKept {
		rest, err = m.cancelSorted(ctx, rest)
		if err != nil {
			return rest, false, err
		}
	}
	rest, searched, err = m.cancelBySearch(ctx, rest)
	if err != nil || searched {
		return rest, false, err
	}
	// Too many to search: first strike out the rows that round alike, in either of the ways that match.
	left, right := m.Forms(p)
	roundings := []func(tolerance, string) string{tolerance.rounded}
	if slices.ContainsFunc(left, func(f Form) bool { return f.tolerance.coarser }) { // else the two are the same
		roundings = append(roundings, tolerance.inDigits)
	}
	for _, round := range roundings {
		rest, err = m.cancel(ctx, rest, left.withNumbers(round).Hash(), right.withNumbers(round).Hash(), suspects{})
		if err != nil {
			return rest, false, err
		}
		rest, searched, err = m.cancelBySearch(ctx, rest)
		if err != nil || searched {
			return rest, false, err
		}
	}
	return rest, true, nil
}

// cancelSorted sorts the rows that share their labels, and strikes out each such
// group whose rows then match one for one. With one number to a row, or one row
// to a group, no other pairing can do better.
func (m *Matcher) cancelSorted(ctx context.Context, p Pairing) (Pairing, error) {
	left, right := m.Forms(p)
	numbered := func(forms Forms, r Rows, name string) string {
		order := Each(len(forms.loose()), ", ", func(i int) string { return fmt.Sprint(name, "_", i) })
		const query = `(SELECT *, row_number() OVER (PARTITION BY %[1]s ORDER BY %[2]s) AS %[1]s_place
			FROM (SELECT %[3]s FROM %[4]s))`
		return fmt.Sprintf(query, name, order, forms.Split(name), r.From)
	}
	failed := m.NewTable()
	_, err := m.Query(ctx, `CREATE TEMP TABLE %s AS SELECT DISTINCT coalesce(l, r)
		FROM %s FULL JOIN %s ON l = r AND l_place = r_place WHERE %s IS NOT TRUE`,
		failed, numbered(left, p.Left, "l"), numbered(right, p.Right, "r"), left.Match("l", "r"))
	if err != nil {
		return p, err
	}
	return m.keep(ctx, p, left.labels().Hash()+" IN (FROM "+failed+")", right.labels().Hash()+" IN (FROM "+failed+")")
}

// cancelBySearch strikes out as many pairs as there can be, unless that is past the bounds.
// Only the positions of rows that match leave DuckDB.
func (m *Matcher) cancelBySearch(ctx context.Context, p Pairing) (rest Pairing, searched bool, err error) {
	left, right := m.Forms(p)
	if p.Left.Count*p.Right.Count > maxPairsTested {
		sizes := "(SELECT %s AS h, count(*) AS n FROM %s GROUP BY h)"
		pairs, err := m.Integers(ctx, "SELECT sum(l.n * r.n) FROM "+sizes+" l JOIN "+sizes+" r USING (h)",
			left.labels().Hash(), p.Left.From, right.labels().Hash(), p.Right.From)
		if err != nil || pairs[0] > max(maxPairsTested, p.Left.Count) {
			return p, false, err
		}
	}
	edges, err := m.Query(ctx,
		"SELECT a.pos, b.pos FROM (SELECT pos, %s FROM %s) a JOIN (SELECT pos, %s FROM %s) b ON %s LIMIT %d",
		left.Split("l"), p.Left.From, right.Split("r"), p.Right.From, left.Match("l", "r"), maxPairsKept+1)
	if err != nil || len(edges) > maxPairsKept || len(edges) == 0 {
		return p, len(edges) == 0, err
	}
	options := map[int64][]int64{}
	for _, edge := range edges {
		options[Integer(edge[0])] = append(options[Integer(edge[0])], Integer(edge[1]))
	}
	var lefts, rights []string
	for r, l := range maximumMatching(options) {
		lefts = append(lefts, strconv.FormatInt(l, 10))
		rights = append(rights, strconv.FormatInt(r, 10))
	}
	unpaired := func(paired []string) string {
		return "pos NOT IN (SELECT unnest('[" + strings.Join(paired, ",") + "]'::BIGINT[]))"
	}
	rest, err = m.keep(ctx, p, unpaired(lefts), unpaired(rights))
	return rest, true, err
}

// keep filters both sides of a leftover.
func (m *Matcher) keep(ctx context.Context, p Pairing, leftWhere, rightWhere string) (Pairing, error) {
	kept := func(r Rows, where string) string {
		return fmt.Sprintf("SELECT %s, twin FROM %s WHERE %s ORDER BY pos", r.Names(), r.From, where)
	}
	return m.storeParts(ctx, p, kept(p.Left, leftWhere), kept(p.Right, rightWhere))
}
