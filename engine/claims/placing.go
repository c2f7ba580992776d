package claims

import (
	"fmt"
	"math"
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// place finds where some rows stand among their peers. Its status is empty if they have none.
func (s *sentence) place(r rank, q quantity, at selection, axis int, ofMove bool) (v verdict) {
	p, _ := at.on(axis)
	members := []selection{at}
	if p.size() > 1 {
		members = s.split(at, axis, p.grain())
	}
	for _, member := range members {
		fields := s.fieldsOf(member, axis)
		for _, field := range slices.Backward(fields) {
			if v = s.placeAmong(r, q, member, field, ofMove); v.status.Holds() {
				break
			}
		}
		if !v.status.Holds() {
			return v
		}
	}
	return v
}

func (p pick) grain() figures.Grain {
	if p.periods == nil {
		return 0
	}
	return p.periods[0].Grain()
}

// fieldsOf returns the rows among which some may be ranked: all their peers, those of their year, and those of their group.
func (s *sentence) fieldsOf(at selection, axis int) [][]selection {
	peers := s.peers(at, axis)
	fields := [][]selection{peers}
	within := func(p pick) {
		fields = append(fields, lists.Filter(peers, func(peer selection) bool {
			return s.hasAll(s.rows[peer.rows[0]], []pick{p})
		}))
	}
	isSpokenOf := func(axis int) bool {
		names := func(t token) bool { return t.axis != nil && *t.axis == axis || t.has(language.Back) }
		named, _ := s.namedBefore(axis)
		return s.hasToken(names) || named != nil
	}
	if period, isOne := at.period(); axis == timeAxis && isOne && period.Grain() != figures.Year && s.speaksOfYear() {
		within(pickOf(period.At(figures.Year)))
	}
	for _, d := range s.dimensions {
		if _, isNamed := at.on(d.axis); len(at.rows) == 1 && !isNamed && len(d.values) < len(s.Rows.Rows) && isSpokenOf(d.axis) {
			within(d.pick(d.ofRow[s.rows[at.rows[0]].source]))
		}
	}
	return fields
}

// speaksOfYear reports whether a year is named by itself, here or above, so that "the best month" may be that year's.
func (s *sentence) speaksOfYear() bool {
	isYear := func(t token) bool {
		isWord := t.has(language.Duration) && language.Words(t.text).Has(language.Year)
		return isWord || len(t.picks) == 1 && t.picks[0].axis == yearAxis
	}
	return slices.ContainsFunc(append([]*sentence{s, s.previous}, s.above...), func(over *sentence) bool {
		return over != nil && over.hasToken(isYear)
	})
}

func (s *sentence) placeAmong(r rank, q quantity, at selection, peers []selection, ofMove bool) (v verdict) {
	if len(peers) < 2 || at.placeIn(peers) < 0 || !s.isWhole(at) {
		return v
	}
	if ofMove && !q.of.isChange() {
		return s.placeByMove(r, q, at, peers)
	}
	values := lists.Map(peers, func(peer selection) float64 { return s.valueOf(q, peer) })
	if ofMove && s.valueOf(q, at) < 0 { // the steepest fall
		r.either = true
	}
	r.either = r.either || r.isValued && isUnwanted(q.of)
	return s.placeByValues(r, reading{quantity: q, pair: pair{at: at}}, peers, values)
}

// placeByMove ranks by growth, which may be in amount or in per cent, and since the last period or the first.
func (s *sentence) placeByMove(r rank, q quantity, at selection, peers []selection) (v verdict) {
	const mostPeers = 500
	r.either = true
	for _, op := range []operation{change, difference} {
		for _, fromFirst := range []bool{true, false} {
			values := lists.Map(peers[:min(len(peers), mostPeers)], func(peer selection) float64 {
				base, isPeriod := s.step(peer, -1)
				if parts := s.split(peer, timeAxis, s.grain); !isPeriod && len(parts) > 1 {
					peer, base = parts[len(parts)-1], parts[len(parts)-2]
					if fromFirst {
						base = parts[0]
					}
				}
				if moved, ok := s.workOut(q, pair{at: peer, base: base}, op); ok && !peer.isSame(base) {
					return moved.value
				}
				return math.NaN()
			})
			if v = s.placeByValues(r, reading{quantity: q, pair: pair{at: at}}, peers[:len(values)], values); v.status.Holds() {
				v.working = "it moves the most in " + q.title()
				return v
			}
		}
	}
	return verdict{} // there are more ways to measure growth than these
}

func (s *sentence) placeByValues(r rank, of reading, peers []selection, values []float64) (v verdict) {
	own := of.at.placeIn(peers)
	if own < 0 || math.IsNaN(values[own]) {
		return v
	}
	// Rows that tie share their places.
	above := lists.Count(values, func(value float64) bool { return value > values[own] })
	below := lists.Count(values, func(value float64) bool { return value < values[own] })
	tied := lists.Count(values, func(value float64) bool { return value == values[own] })
	fits := func(ahead int) bool { return ahead < r.to && ahead+tied >= r.from }
	ahead, end, best := above, "top", own
	if r.isLow {
		ahead, end = below, "bottom"
	}
	for j, value := range values {
		if r.isLow && value < values[best] || !r.isLow && value > values[best] {
			best = j
		}
	}
	v = verdict{kind: rankKind, status: Derived, firm: true, reading: of}
	v.working = fmt.Sprintf("by %s, %s (%s) is number %d from the %s of %d",
		of.title(), of.at.title(), written(values[own]), ahead+1, end, above+below+tied)
	if !fits(ahead) && (!r.either || !fits(above+below-ahead)) {
		v.status = Contradicted
		if best != own {
			v.reading.base = peers[best]
			v.working += fmt.Sprintf(", and %s (%s) is first", peers[best].title(), written(values[best]))
		}
	}
	return v
}

// isUnwanted reports whether less of a measure may be better.
func isUnwanted(m *measure) bool {
	return m.has(unwanted...) || !m.adds && !m.has("=rating", "=margin")
}
