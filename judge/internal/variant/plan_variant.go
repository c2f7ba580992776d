package variant

import (
	"math/rand/v2"
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
)

// Variants come in several sizes: few rows leave groups small and parents childless, many meet rare conditions.
// A plausible plan looks for a difference once, and may use more: a hundred rows cost little more than ten.
var plantedRows, plausibleRows = []int{4, 10, 7, 24, 3, 10, 16}, []int{30, 10, 80, 40, 4, 100, 16}

const (
	tries     = 20
	probeRows = 4  // enough for a small HAVING count(*)
	manyRows  = 16 // enough that some rows are wanted ones though most miss
)

// planting is the making of one variant.
type planting struct {
	*Plan
	random *rand.Rand
	data   Data
	size   int
	miss   float64 // how often a cell is not a wanted one
	few    bool    // columns repeat a few values, so one group is the largest by far; otherwise groups are of similar size
	probe  probe

	through map[*column][]string // what wantedParents has found
}

// Variant returns the same data for the same seed, or nil if it found none that keeps the rules.
func (p *Plan) Variant(seed int) Data {
	g := p.newPlanting(seed)
	for range tries {
		g.takeRows()
		g.through = map[*column][]string{}
		done := map[*column]bool{}
		for _, c := range append(lists.Filter(p.named, p.isFixed), p.named...) {
			g.fill(c, done)
		}
		if p.counts != nil && g.probe.column != nil {
			g.repeatRow(slices.Max(p.counts) + 1)
		} else if p.counts != nil && seed%4 != 3 {
			g.repeatRow(pick(g.random, p.counts) + seed%3 - 1)
		}
		if p.repair(g.data) {
			return g.data
		}
	}
	return nil
}

func (p *Plan) newPlanting(seed int) *planting {
	g := &planting{Plan: p, random: rand.New(rand.NewPCG(uint64(seed), 1)), size: plantedRows[seed%len(plantedRows)]}
	if p.plausible {
		g.size = plausibleRows[seed%len(plausibleRows)]
	}
	g.few = seed < p.Probes() && seed%2 == 0 || seed%4 == 0
	aimed := 1.0
	for _, v := range p.values {
		if v.wanted != nil {
			aimed++
		}
	}
	// A row shows the most when it misses about one of the expected query's conditions.
	g.miss = []float64{0.5, 1, 0.8, 0.3, 0.2}[seed%5] / aimed
	if g.size >= manyRows && (!p.plausible || seed%3 == 0) {
		g.miss = 0.4 // there is room for rows that meet only one side of an OR
	}
	switch {
	case seed < MixedFirst || p.probes == nil:
	case seed < p.Probes():
		g.probe = p.probes[seed-MixedFirst]
		g.size = probeRows
		g.miss = 0
	case seed%3 == 0:
		// Under OR, a wanted value in another column would hide this one.
		g.probe = p.probes[seed/3%len(p.probes)]
		g.size = probeRows
		g.miss = 0.5
	}
	return g
}

// takeRows gives a table that others refer to fewer rows, so that they meet.
func (g *planting) takeRows() {
	g.data = make(Data, len(g.tables))
	for i, t := range g.tables {
		n := g.size
		probed := g.probe.column
		switch {
		case probed != nil && (g.isReferredTo(t) || probed.key && probed.table == t):
			n = 1
		case g.isReferredTo(t) && g.few && slices.ContainsFunc(t.named, g.isPickedByKey):
			n = 2 // only one row can have a wanted name, and many should refer to it
		case g.isReferredTo(t):
			n = 2 + g.size/2
		}
		for _, r := range g.random.Perm(len(t.sample))[:min(n, len(t.sample))] {
			g.data[i] = append(g.data[i], slices.Clone(t.sample[r]))
		}
		if !t.frozen {
			g.data[i] = t.grow(g.random, g.data[i], n)
		}
	}
}

func (p *Plan) isPickedByKey(c *column) bool {
	return p.isFixed(c) && !c.table.frozen && p.values[c].wanted != nil
}

func (p *Plan) isReferredTo(t *table) bool {
	return slices.ContainsFunc(slices.Concat(p.links, p.loose), func(l link) bool {
		return l.parent.table == t && l.child.table != t
	})
}

// fill sets a column in every row, after the columns that it refers to.
func (g *planting) fill(c *column, done map[*column]bool) {
	if done[c] {
		return
	}
	done[c] = true
	v := *g.values[c]
	var joined []string
	for _, l := range slices.Concat(g.links, g.loose) {
		if l.child == c && l != g.probe.apart {
			g.fill(l.parent, done)
			joined = append(joined, l.parent.cellsIn(g.data[l.parent.table.index])...)
		}
	}
	// Each column favours other rows of its parent, so that two ways to join do not pass for each other.
	g.random.Shuffle(len(joined), func(i, j int) { joined[i], joined[j] = joined[j], joined[i] })
	probed := g.probe.column
	if probed != nil && g.parentOf(probed) == c && !g.probe.cell.Null {
		v.wanted = []string{g.probe.cell.Text}
	}
	if parent := g.parentOf(c); g.plausible && parent != nil && v.wanted == nil {
		v.wanted = g.wantedParents(c, parent, done)
	}
	if g.few && len(v.usual) > 3 {
		v.usual = []string{pick(g.random, v.usual), pick(g.random, v.usual), pick(g.random, v.usual)}
	}
	rows := g.data[c.table.index]
	for _, row := range rows {
		value := g.value(v, joined, g.parentOf(c) != nil)
		switch {
		case g.isFixed(c) && c == probed:
			g.takeStored(c, row, g.probe.cell)
		case g.isFixed(c) && (v.edges != nil || v.wanted != nil) && (!c.key || !slices.Contains(c.cellsIn(rows), value)):
			g.takeStored(c, row, result.Cell{Text: value})
		case c.table.frozen:
		case c == g.probe.column:
			row[c.index] = g.probe.cell
		case value == "" && v.usual == nil:
		case !c.key && c.nullable && g.random.Float64() < g.miss/3:
			row[c.index] = result.Cell{Null: true}
		case !c.key || (v.edges != nil || joined != nil) && !slices.Contains(c.cellsIn(rows), value):
			row[c.index] = result.Cell{Text: value}
		}
	}
}

// wantedParents returns the keys of the rows that the expected query wants, if it wants only some.
// Most rows refer to those, or few would get through several joins.
func (g *planting) wantedParents(c, parent *column, done map[*column]bool) []string {
	all := g.data[parent.table.index]
	rows := all
	for _, other := range parent.table.named {
		if other.table == c.table {
			return nil
		}
		g.fill(other, done)
		wanted := g.values[other].wanted
		if wanted == nil {
			wanted = g.through[other]
		}
		if wanted != nil {
			rows = lists.Filter(rows, func(row Row) bool { return slices.Contains(wanted, row[other.index].Text) })
		}
	}
	if len(rows) < len(all) {
		g.through[c] = parent.cellsIn(rows)
	}
	return g.through[c]
}

// takeStored makes a row the stored one that has a value. With none such, only a calendar stays as it is.
func (g *planting) takeStored(c *column, row Row, cell result.Cell) {
	stored := lists.Filter(c.table.sample, func(other Row) bool { return other[c.index] == cell })
	if len(stored) > 0 {
		copy(row, pick(g.random, stored))
	} else if !c.table.frozen {
		grown := c.table.grow(g.random, []Row{row}, 2+g.random.IntN(manyRows)) // its other keys are new too
		copy(row, grown[len(grown)-1])
		row[c.index] = cell
	}
}

// value draws a cell. A column that joins mostly takes a value of its parent; if bound by a foreign key, it always does.
func (g *planting) value(v values, joined []string, bound bool) string {
	if joined != nil && (bound || g.miss == 0 || g.random.IntN(6) > 0) {
		isJoined := func(value string) bool { return slices.Contains(joined, value) }
		v.wanted = lists.Filter(v.wanted, isJoined)
		v.edges = lists.Filter(v.edges, isJoined)
		v.usual = joined
		if g.few {
			v.usual = joined[:1+g.random.IntN(len(joined))] // the first are the likeliest
		}
	}
	if len(v.wanted) > 0 && g.random.Float64() >= g.miss {
		return pick(g.random, v.wanted)
	}
	v.edges = lists.Filter(v.edges, func(value string) bool { return !slices.Contains(v.wanted, value) })
	switch {
	case len(v.edges) > 0 && g.random.IntN(3) > 0:
		return pick(g.random, v.edges)
	case len(v.usual) > 0:
		return pick(g.random, v.usual)
	}
	return ""
}

// repeatRow gives a table a group of n rows that are alike but for their keys, and sometimes no others.
func (g *planting) repeatRow(n int) {
	t := pick(g.random, g.tables)
	if g.isReferredTo(t) {
		t = pick(g.random, g.tables)
	}
	rows := g.data[t.index]
	if t.frozen {
		return
	}
	if g.random.IntN(3) > 0 {
		rows = rows[:1]
	}
	// New keys count on from the highest, which may be one that was made up.
	copied := *t
	copied.sample = slices.Concat(t.sample, rows)
	g.data[t.index] = append(copied.grow(g.random, []Row{rows[0]}, n), rows[1:]...)
}
