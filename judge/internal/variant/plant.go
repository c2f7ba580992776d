package variant

import (
	"math/rand/v2"
	"slices"

	"github.com/assay-eval/assay/engine/result"
)

// Variants come in several sizes: few rows leave groups small and parents childless, many meet rare conditions.
var plantedRows = []int{4, 10, 7, 24, 3, 10, 16}

// planting is the making of one variant.
type planting struct {
	*Plan
	random *rand.Rand
	data   Data
	miss   float64 // how often a cell is not a wanted one
	few    bool    // columns repeat a few of their values
}

// Variant returns the same data for the same seed, or nil if it found none that keeps the rules.
func (p *Plan) Variant(seed int) Data {
	aimed := 1.0
	for _, v := range p.values {
		if v.wanted != nil {
			aimed++
		}
	}
	// A row shows the most when it misses about one of the expected query's conditions.
	g := &planting{Plan: p, random: rand.New(rand.NewPCG(uint64(seed), 1)), miss: []float64{0.5, 1, 0.8}[seed%3] / aimed, few: seed%2 == 0}
	for range tries {
		g.takeRows(plantedRows[seed%len(plantedRows)])
		done := map[*column]bool{}
		for _, t := range p.tables {
			for _, c := range t.named {
				g.fill(c, done)
			}
		}
		if p.counts != nil && seed%4 != 3 {
			g.repeatRow(pick(g.random, p.counts) + seed%3 - 1)
		}
		if p.repair(g.data) {
			return g.data
		}
	}
	return nil
}

// takeRows gives a table that others refer to fewer rows, so that they meet.
func (g *planting) takeRows(size int) {
	g.data = make(Data, len(g.tables))
	for i, t := range g.tables {
		n := size
		if g.isReferredTo(t) {
			n = 2 + size/2
		}
		for _, r := range g.random.Perm(len(t.sample))[:min(n, len(t.sample))] {
			g.data[i] = append(g.data[i], slices.Clone(t.sample[r]))
		}
		g.data[i] = t.grow(g.random, g.data[i], n)
	}
}

func (p *Plan) isReferredTo(t *table) bool {
	return slices.ContainsFunc(slices.Concat(p.links, p.loose), func(l link) bool { return l.parent.table == t && l.child.table != t })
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
		if l.child == c {
			g.fill(l.parent, done)
			joined = append(joined, l.parent.cellsIn(g.data[l.parent.table.index])...)
		}
	}
	if g.few && len(v.usual) > 3 {
		v.usual = []string{pick(g.random, v.usual), pick(g.random, v.usual), pick(g.random, v.usual)}
	}
	rows := g.data[c.table.index]
	for _, row := range rows {
		value := g.value(v, joined, g.parentOf(c) != nil)
		switch {
		case value == "" && v.usual == nil:
		case !c.key && c.nullable && g.random.Float64() < g.miss/3:
			row[c.index] = result.Cell{Null: true}
		case !c.key || (v.edges != nil || joined != nil) && !slices.Contains(c.cellsIn(rows), value):
			row[c.index] = result.Cell{Text: value}
		}
	}
}

// value draws a cell. A column that joins mostly takes one of the values it joins to, and if bound always.
func (g *planting) value(v values, joined []string, bound bool) string {
	if joined != nil && (bound || g.random.IntN(8) > 0) {
		isNotJoined := func(value string) bool { return !slices.Contains(joined, value) }
		v.wanted, v.edges = slices.DeleteFunc(slices.Clone(v.wanted), isNotJoined), slices.DeleteFunc(slices.Clone(v.edges), isNotJoined)
		v.usual = joined[:1+g.random.IntN(len(joined))] // the first are the likeliest
	}
	switch {
	case len(v.wanted) > 0 && g.random.Float64() >= g.miss:
		return pick(g.random, v.wanted)
	case len(v.edges) > 0 && g.random.IntN(4) > 0:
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
	if g.random.IntN(3) > 0 {
		rows = rows[:1]
	}
	// New keys count on from the highest, which may be one that was made up.
	copied := *t
	copied.sample = slices.Concat(t.sample, rows)
	g.data[t.index] = append(copied.grow(g.random, []Row{rows[0]}, n), rows[1:]...)
}

func (c *column) cellsIn(rows []Row) (cells []string) {
	for _, row := range rows {
		if !row[c.index].Null {
			cells = append(cells, row[c.index].Text)
		}
	}
	return cells
}
