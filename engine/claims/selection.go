package claims

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
)

// The axes of time. Those of dimensions are their places. A sentence may name a year in one place and its quarter in another,
// so they are two until rows are selected.
const timeAxis, yearAxis = -1, -2

// selectedAxis returns the axis that a pick has once rows are selected, when a year is a period like any other.
func selectedAxis(axis int) int {
	if axis == yearAxis {
		return timeAxis
	}
	return axis
}

// pick is the labels of one dimension, or the periods, that some words name.
type pick struct {
	axis    int
	labels  []int
	periods []figures.Period
	title   string
}

func (d *dimension) pick(label int) pick {
	title := d.values[label]
	if d.numeric || title == "" {
		title = d.name + " " + cmp.Or(title, "NULL")
	}
	return pick{axis: d.axis, labels: []int{label}, title: title}
}

func pickOf(periods ...figures.Period) pick {
	return pick{axis: timeAxis, periods: periods, title: phrase.FirstFew(lists.Map(periods, figures.Period.String), 4)}
}

func (p pick) size() int { return len(p.labels) + len(p.periods) }

// joined returns what two picks of one axis name together.
func (p pick) joined(other pick) pick {
	if other.title == p.title {
		return p
	}
	title := p.title + " and " + other.title
	return pick{p.axis, slices.Concat(p.labels, other.labels), slices.Concat(p.periods, other.periods), title}
}

// selection is the rows that some picks choose.
type selection struct {
	picks []pick
	rows  []int
	name  string // if the picks do not say it
}

func (s selection) title() string {
	if s.name != "" {
		return s.name
	}
	return strings.Join(lists.Map(s.picks, func(p pick) string { return p.title }), ", ")
}

func (s selection) on(axis int) (found pick, has bool) {
	i := slices.IndexFunc(s.picks, func(p pick) bool { return p.axis == axis })
	if i < 0 {
		return found, false
	}
	return s.picks[i], true
}

// period returns the selection's, if it has just one.
func (s selection) period() (figures.Period, bool) {
	p, _ := s.on(timeAxis)
	if len(p.periods) != 1 {
		return figures.Period{}, false
	}
	return p.periods[0], true
}

func otherAxes(picks []pick, axis int) []pick {
	return lists.Filter(picks, func(p pick) bool { return p.axis != axis })
}

// choose returns the rows that have every pick. Of two on one axis, the last counts.
func (t *table) choose(picks ...pick) selection {
	var s selection
	for _, p := range picks {
		s.picks = append(otherAxes(s.picks, p.axis), p)
	}
	if years, has := s.on(yearAxis); has {
		parts, _ := s.on(timeAxis)
		s.picks = append(otherAxes(otherAxes(s.picks, yearAxis), timeAxis), pickOf(within(years.periods, parts.periods)...))
	}
	slices.SortFunc(s.picks, func(a, b pick) int { return b.axis - a.axis })
	key := keyOf(s.picks)
	if known, has := t.selections[key]; has {
		return known
	}
	if len(s.picks) == 0 {
		for i := range t.rows {
			s.rows = append(s.rows, i)
		}
	} else { // the rows of all picks but the last are mostly known already
		last := len(s.picks) - 1
		for _, i := range t.choose(s.picks[:last]...).rows {
			if t.hasAll(t.rows[i], s.picks[last:]) {
				s.rows = append(s.rows, i)
			}
		}
	}
	t.selections[key] = s
	return s
}

func keyOf(picks []pick) string {
	var key []byte
	add := func(numbers ...int) {
		for _, number := range numbers {
			key = binary.AppendVarint(key, int64(number))
		}
	}
	for _, p := range picks {
		add(p.axis, p.size())
		add(p.labels...)
		for _, period := range p.periods {
			add(period[:]...)
		}
	}
	return string(key)
}

// within puts parts of a year into each of some years, unless they have their own.
func within(years, parts []figures.Period) (periods []figures.Period) {
	if parts == nil {
		return years
	}
	for _, part := range parts {
		for _, year := range years {
			if period := year.With(part); !slices.Contains(periods, period) {
				periods = append(periods, period)
			}
		}
	}
	return periods
}

func (t *table) hasAll(r row, picks []pick) bool {
	for _, p := range picks {
		if p.axis >= 0 && !slices.Contains(p.labels, t.dimensions[p.axis].ofRow[r.source]) ||
			p.axis < 0 && !slices.ContainsFunc(p.periods, func(period figures.Period) bool { return period.Holds(r.period) }) {
			return false
		}
	}
	return true
}

func (t *table) with(s selection, picks ...pick) selection {
	return t.choose(slices.Concat(s.picks, picks)...)
}

func (t *table) without(s selection, axis int) selection {
	return t.choose(otherAxes(s.picks, axis)...)
}

// identity tells a list of rows from others without reading it. Selections are kept, so the same rows are mostly the same list.
type identity struct {
	first *int
	size  int
}

func identityOf(rows []int) identity {
	if len(rows) == 0 {
		return identity{}
	}
	return identity{&rows[0], len(rows)}
}

type splitKey struct {
	identity
	title string
	axis  int
	grain figures.Grain
}

// split parts a selection along an axis. Periods are of a grain, and in order.
func (t *table) split(s selection, axis int, grain figures.Grain) (parts []selection) {
	key := splitKey{identityOf(s.rows), s.title(), axis, grain}
	if known, has := t.splits[key]; has {
		return known
	}
	places := map[group]int{}
	others := otherAxes(s.picks, axis)
	for _, i := range s.rows {
		g := t.groupOf(i, axis, grain)
		place, known := places[g]
		if !known {
			place = len(parts)
			places[g] = place
			parts = append(parts, selection{picks: append(slices.Clip(others), t.pickOn(axis, g.label, g.period))})
		}
		parts[place].rows = append(parts[place].rows, i)
	}
	if axis == timeAxis {
		slices.SortFunc(parts, func(a, b selection) int {
			return comparePeriods(a.picks[len(others)].periods[0], b.picks[len(others)].periods[0])
		})
	}
	t.splits[key] = parts
	return parts
}

// group is where a row falls along an axis.
type group struct {
	label  int
	period figures.Period
}

func (t *table) groupOf(row, axis int, grain figures.Grain) group {
	if axis == timeAxis {
		return group{period: t.rows[row].period.At(grain)}
	}
	return group{label: t.dimensions[axis].ofRow[t.rows[row].source]}
}

func (t *table) pickOn(axis, label int, period figures.Period) pick {
	if axis == timeAxis {
		return pickOf(period)
	}
	return t.dimensions[axis].pick(label)
}

// peers returns a selection's like along an axis, itself among them.
func (t *table) peers(s selection, axis int) []selection {
	grain := t.grain
	if p, has := s.on(timeAxis); has {
		grain = min(grain, p.periods[0].Grain())
		if p.periods[0].Grain() == figures.Weekday {
			grain = figures.Weekday
		}
	}
	return t.split(t.without(s, axis), axis, grain)
}

// placeIn returns which of its peers a selection is, or -1.
func (s selection) placeIn(peers []selection) int {
	return slices.IndexFunc(peers, s.isSame)
}

// axes returns those along which the table's rows differ.
func (t *table) axes() (axes []int) {
	for _, d := range t.dimensions {
		if len(d.values) > 1 {
			axes = append(axes, d.axis)
		}
	}
	if t.isTimed() {
		axes = append(axes, timeAxis)
	}
	return axes
}

// isWhole reports whether a selection is sure to have all the rows that it names.
func (t *table) isWhole(s selection) bool {
	named := 1
	for _, p := range s.picks {
		named *= p.size()
	}
	period, isOne := s.period()
	isLong := isOne && period.Grain() < t.grain
	isKey := func(p pick) bool { return p.axis >= 0 && len(t.dimensions[p.axis].values) == len(t.Rows.Rows) }
	isPinned := len(s.picks) >= max(1, len(t.axes())) || slices.ContainsFunc(s.picks, isKey)
	return !t.partial || len(t.Rows.Rows) == 1 && !t.Rows.Truncated || isPinned && !isLong && len(s.rows) == named
}

// sum returns NaN if the rows have no value.
func (m *measure) sum(rows []int) (sum float64, count int) {
	const worthKeeping = 100
	if len(rows) < worthKeeping {
		return m.addUp(rows)
	}
	known, has := m.sums[identityOf(rows)]
	if !has {
		known.sum, known.count = m.addUp(rows)
		m.sums[identityOf(rows)] = known
	}
	return known.sum, known.count
}

type knownSum struct {
	sum   float64
	count int
}

func (m *measure) addUp(rows []int) (sum float64, count int) {
	for _, i := range rows {
		if !math.IsNaN(m.values[i]) {
			sum += m.values[i]
			count++
		}
	}
	if count == 0 {
		return math.NaN(), 0
	}
	return sum, count
}

// allAxes returns those along which a sentence can name rows.
func (t *table) allAxes() []int {
	return append(lists.Times(len(t.dimensions), func(i int) int { return i }), timeAxis)
}

// openAxes returns those along which a selection's rows differ, without its naming them.
func (t *table) openAxes(s selection) []int {
	return lists.Filter(t.axes(), func(axis int) bool {
		p, has := s.on(axis)
		return len(s.rows) > 1 && (!has || axis == timeAxis && p.periods[0].Grain() < t.grain)
	})
}

// timeGrains returns those by which a report may speak of the table's periods, the longest first.
func (t *table) timeGrains() []figures.Grain {
	usual := []figures.Grain{figures.Year, figures.Quarter, figures.Month, figures.Week, figures.Day}
	return lists.Filter(usual, func(g figures.Grain) bool {
		return t.grains[g] && (g == t.grain || g < t.grain && g != figures.Week)
	})
}

// step returns the period so many after a selection's, among those that have rows.
func (t *table) step(s selection, by int) (selection, bool) {
	if _, isOne := s.period(); !isOne {
		return s, false
	}
	peers := t.peers(s, timeAxis)
	place := s.placeIn(peers)
	if place < 0 || place+by < 0 || place+by >= len(peers) {
		return s, false
	}
	return peers[place+by], true
}

func (s selection) isSame(other selection) bool {
	return identityOf(s.rows) == identityOf(other.rows) || slices.Equal(s.rows, other.rows)
}

// cellsIn returns how many values the rows have.
func (m *measure) cellsIn(s selection) int {
	_, n := m.sum(s.rows)
	return n
}

// isApartFrom reports whether two selections both have rows, and neither is a part of the other.
func (s selection) isApartFrom(other selection) bool {
	if s.rows == nil || other.rows == nil {
		return false
	}
	return !slices.Contains(other.rows, s.rows[0]) && !slices.Contains(s.rows, other.rows[0])
}

func (t *table) isBefore(a, b selection) bool {
	return comparePeriods(t.rows[a.rows[0]].period, t.rows[b.rows[0]].period) < 0
}
