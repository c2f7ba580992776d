package match

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
)

// buckets is how finely many rows are fingerprinted, so that only the parts that differ are read again.
// With this few, DuckDB groups them in a plain array.
const buckets = 2048

func bucketOf(hash string) string { return fmt.Sprintf("(%s & %d::UBIGINT)", hash, buckets-1) }

// Hash returns SQL for a row's hash, with every value taken exactly.
func (forms Forms) Hash() string {
	parts := []string{}
	for _, form := range forms {
		parts = append(parts, form.Value)
		if form.IsText {
			// In DuckDB's text hash, changes to the last bytes of two 8-byte words cancel
			// as often as 1 time in 256. Shifted by half a word, they cannot do so again.
			parts = append(parts, "'~~~~' || "+form.Value)
		}
	}
	if len(parts) == 0 {
		parts = append(parts, "0")
	}
	// hash(a, b) ends in an XOR, and sums of XORs cancel when cells trade rows; the outer hash mixes that away.
	return "hash(hash(" + strings.Join(parts, ", ") + "))"
}

// suspects says where two fingerprints differ.
type suspects struct {
	any     bool
	buckets []string // nil if the rows were not split, or most buckets differ
}

// filter returns a condition that keeps every row that could be unmatched.
func (s suspects) filter(hash string) string {
	if s.buckets == nil {
		return "true"
	}
	return bucketOf(hash) + " IN (" + strings.Join(s.buckets, ", ") + ")"
}

// fingerprint compares the count and the sum of the row hashes, which ignore order.
func (m *Matcher) fingerprint(ctx context.Context, p Pairing, leftHash, rightHash string) (suspects, error) {
	if surplus := p.Left.Count - p.Right.Count; max(surplus, -surplus) > 4*buckets {
		return suspects{any: true}, nil // most buckets differ, unless the rows are copies of a few
	}
	if max(p.Left.Count, p.Right.Count) <= ManyRows {
		if p.Left.Count != p.Right.Count {
			return suspects{any: true}, nil
		}
		sums, err := m.Query(ctx, "SELECT sum(%s) FROM %s UNION ALL SELECT sum(%s) FROM %s",
			leftHash, p.Left.From, rightHash, p.Right.From)
		return suspects{any: err != nil || sums[0][0] != sums[1][0]}, err
	}
	differing := map[string]string{}
	for _, side := range []struct {
		rows Rows
		hash string
	}{{p.Left, leftHash}, {p.Right, rightHash}} {
		side.rows.From = fmt.Sprintf("(SELECT %s AS h FROM %s)", side.hash, side.rows.From)
		sums, err := m.read(ctx, side.rows, bucketOf("h")+", count(*) || ' ' || sum(h)", "GROUP BY 1")
		if err != nil {
			return suspects{}, err
		}
		for _, sum := range sums {
			if bucket := sum[0].Text; differing[bucket] == sum[1].Text {
				delete(differing, bucket)
			} else {
				differing[bucket] = sum[1].Text
			}
		}
	}
	found := suspects{any: len(differing) > 0}
	if len(differing) < buckets/2 {
		found.buckets = slices.Collect(maps.Keys(differing))
	}
	return found, nil
}

// Changes reports whether a query gives other rows than r, or byCount another number of them.
// Its columns must be of the same types.
func (m *Matcher) Changes(ctx context.Context, r Rows, query *engine.Statement, byCount bool) (bool, error) {
	sum := "SELECT sum(hash(row(" + r.Names() + ")::VARCHAR)) FROM "
	if byCount {
		sum = "SELECT count(*) FROM "
	}
	changed, err := m.Query(ctx, "SELECT (%s) IS DISTINCT FROM (%s)", sum+r.From, sum+query.Relation())
	return err == nil && changed[0][0].Text == "true", err
}

// Identical reports whether the linked columns hold exactly the same bag of rows.
func (m *Matcher) Identical(ctx context.Context, p Pairing) (bool, error) {
	found, err := m.exactSuspects(ctx, p)
	return err == nil && !found.any, err
}

func (m *Matcher) exactSuspects(ctx context.Context, p Pairing) (suspects, error) {
	if p.headsAgree() {
		return suspects{}, nil
	}
	return m.suspects.Get(p.key(), func() (suspects, error) {
		left, right := m.Forms(p)
		if lacking, err := m.lacksFirstFractions(ctx, p, left, right); lacking || err != nil {
			return suspects{any: true}, err
		}
		return m.fingerprint(ctx, p, left.Hash(), right.Hash())
	})
}

// lacksFirstFractions reports whether many right rows lack most of the first values of the last column of fractions.
// That shows noise or a wrong factor in a tenth of the time that a fingerprint takes.
func (m *Matcher) lacksFirstFractions(ctx context.Context, p Pairing, left, right Forms) (bool, error) {
	if p.Right.Count <= ManyRows || p.Left.Count != p.Right.Count {
		return false, nil
	}
	for i, link := range slices.Backward(p.Links) {
		if column := p.Left.Columns[link.Left]; !isNumeric(column) || isWhole(column) || left[i].IsText {
			continue
		}
		values := m.NewTable()
		wanted, err := m.Integers(ctx, "CREATE TEMP TABLE %[1]s AS FROM %[2]s; SELECT count(DISTINCT v) FROM %[1]s",
			values, first(p.Left, left[i].Value+" AS v", SampleRows))
		if err != nil {
			return false, err
		}
		found, err := m.read(ctx, p.Right, "count(DISTINCT "+right[i].Value+")", "WHERE "+right[i].Value+" IN (FROM "+values+")")
		return err == nil && 2*Integer(found[0][0]) < wanted[0], err
	}
	return false, nil
}

func (p Pairing) key() string { return fmt.Sprint(p.Left.From, p.Right.From, p.Links) }
