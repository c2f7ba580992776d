package claims

import (
	"cmp"
	"math"
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/lists"
)

// quantity is something that any rows have, made of one measure or two.
type quantity struct {
	kind   quantityKind
	of, by *measure
	axis   int // along which a mean, a share or a count goes
	grain  figures.Grain
}

type quantityKind int

const (
	amount   quantityKind = iota // a cell, or the sum of some. What does not add up has its mean
	mean                         // of the rows
	meanOver                     // of the labels or periods along an axis
	weighted                     // the mean of a mean, by a count
	per                          // of / by
	minus                        // of - by
	plus                         // of + by
	margin                       // (of - by) / of
	excess                       // (of - by) / by
	share                        // of the whole along an axis
	count                        // of the labels or periods along an axis
)

// everyAxis makes a share one of all the rows, and a count one of rows.
const everyAxis = -3

// operation is what is done with the quantities of a pair.
type operation int

const (
	level operation = iota // nothing: there is no pair
	difference
	change
	ratio
)

// reading is one thing that a figure may stand for.
type reading struct {
	quantity
	pair
	operation operation
	value     float64
}

func (t *table) valueOf(q quantity, s selection) float64 {
	if q.kind == count {
		return t.countOf(q, s)
	}
	sum, n := q.of.sum(s.rows)
	var other float64
	if q.by != nil {
		other, _ = q.by.sum(s.rows)
	}
	switch q.kind {
	case amount:
		if n > 1 && !q.of.adds {
			return sum / float64(n)
		}
		return sum
	case mean:
		return sum / float64(n)
	case meanOver:
		return sum / t.countOf(q, s)
	case weighted:
		sum = 0
		for _, i := range s.rows {
			sum += q.of.values[i] * q.by.values[i]
		}
		return sum / other
	case share:
		other, _ = q.of.sum(t.wholeOf(q, s).rows)
		return sum / other
	case minus:
		return sum - other
	case plus:
		return sum + other
	case margin:
		return (sum - other) / sum
	case excess:
		return (sum - other) / other
	}
	return sum / other
}

func (t *table) countOf(q quantity, s selection) float64 {
	if q.axis == everyAxis {
		return float64(len(s.rows))
	}
	key := splitKey{identity: identityOf(s.rows), axis: q.axis, grain: q.grain}
	if _, isKnown := t.counts[key]; !isKnown {
		groups := map[group]bool{}
		for _, i := range s.rows {
			groups[t.groupOf(i, q.axis, q.grain)] = true
		}
		t.counts[key] = len(groups)
	}
	return float64(t.counts[key])
}

// wholeOf returns the rows of which a selection has a share. That of a month may be of its year.
func (t *table) wholeOf(q quantity, s selection) selection {
	period, isOne := s.period()
	switch {
	case q.axis == everyAxis:
		return t.choose()
	case q.axis == yearAxis && isOne:
		return t.with(s, pickOf(period.At(figures.Year)))
	}
	return t.without(s, q.axis)
}

// workOut returns a reading with its value. ok is false if it has no value, as with a division by zero.
func (t *table) workOut(q quantity, p pair, op operation) (r reading, ok bool) {
	r = reading{q, p, op, t.valueOf(q, p.at)}
	if op != level {
		switch base := t.baseOf(r); op {
		case difference:
			r.value -= base
		case change:
			r.value = (r.value - base) / math.Abs(base)
		default:
			r.value /= base
		}
	}
	return r, !math.IsNaN(r.value) && !math.IsInf(r.value, 0)
}

func (t *table) baseOf(r reading) float64 {
	base := t.valueOf(r.quantity, r.base)
	if r.ofMean && r.kind == amount && r.of.adds {
		return base * float64(len(r.at.rows)) / float64(len(r.base.rows))
	}
	return base
}

// ranked returns selections by a quantity, the largest first, without those that have none.
func (t *table) ranked(peers []selection, q quantity) []selection {
	if len(peers) == 0 {
		return nil
	}
	key := rankingKey{&peers[0], q}
	if known, has := t.rankings[key]; has {
		return known
	}
	values := lists.Map(peers, func(s selection) float64 { return t.valueOf(q, s) })
	places := lists.Filter(lists.Times(len(peers), func(i int) int { return i }), func(i int) bool {
		return !math.IsNaN(values[i])
	})
	slices.SortFunc(places, func(a, b int) int { return cmp.Or(cmp.Compare(values[b], values[a]), a-b) })
	t.rankings[key] = lists.Map(places, func(i int) selection { return peers[i] })
	return t.rankings[key]
}

// rankingKey knows peers by their first, as they are kept once split.
type rankingKey struct {
	first *selection
	by    quantity
}

// isCell reports whether a reading is a cell as it stands.
func (r reading) isCell() bool {
	return r.kind == amount && r.operation == level && r.of.cellsIn(r.at) == 1
}

func (r reading) isSame(other reading) bool {
	return r.quantity == other.quantity && r.operation == other.operation && r.at.isSame(other.at) && r.base.isSame(other.base)
}

// isExact reports whether the rows are enough to give a reading's true value.
func (t *table) isExact(r reading) bool {
	for _, s := range []selection{r.at, r.base} {
		isPooled := r.of != nil && r.of.cellsIn(s) > 1 &&
			(!r.of.adds && r.kind != mean && !r.ofMean || r.of.isDistinct && t.mayRepeat(r.of))
		if s.rows != nil && (!t.isWhole(s) || isPooled) {
			return false
		}
	}
	return r.kind != share || !t.partial
}

// mayRepeat reports whether what a column counts once may be in several rows. An order has one customer, but many products.
func (t *table) mayRepeat(m *measure) bool {
	return !m.has("=orders", "=invoices") || slices.ContainsFunc(t.dimensions, isOfItems)
}

func isOfItems(d *dimension) bool {
	return slices.ContainsFunc(d.keys, func(key string) bool { return slices.Contains(ofItems, key) })
}
