package variant

import (
	"context"
	"slices"
	"strconv"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/analysis"
)

const (
	// largestGroup is the most rows that a variant repeats to meet a count.
	largestGroup = 200
	// MixedFirst variants mix all sorts of rows. The probes follow, and after them the two take turns.
	MixedFirst, mostProbes = 7, 48
)

// Plan makes variants that meet the expected query's conditions, and try the edges of both queries'.
type Plan struct {
	*Model
	// A plausible plan keeps all that the data does, so that a difference is a real one. Any other keeps little,
	// as a rule that holds only by chance would hide a difference where nothing else vouches for the answer.
	plausible bool
	expected  []analysis.Condition
	values    map[*column]*values
	loose     []link // joins whose child has values that its parent lacks
	counts    []int  // numbers of rows that the queries ask about
	probes    []probe
}

// probe is a variant in which one column has one value throughout, and the others are as the expected query wants them.
// No other row can then hide what that value does, as it could under max, DISTINCT or LIMIT.
type probe struct {
	column *column
	cell   result.Cell
	apart  link // if set, a join that is to find no partner
}

// Probes is how many variants it takes to have tried each probe, and the mixed ones before them.
func (p *Plan) Probes() int { return MixedFirst + len(p.probes) }

// Aim adds probes for the edges of some conditions.
func (p *Plan) Aim(conditions []analysis.Condition) {
	for _, c := range p.named {
		if len(c.conditionsAmong(conditions)) == 0 {
			continue
		}
		v := p.values[c]
		for _, value := range append(sortedSet(v.edges), v.misses...) {
			if !slices.Contains(v.agreed, value) {
				p.probes = append(p.probes, probe{column: c, cell: result.Cell{Text: value}})
			}
		}
		if c.nullable {
			p.probes = append(p.probes, probe{column: c, cell: result.Cell{Null: true}})
		}
	}
	p.probes = p.probes[:min(len(p.probes), mostProbes)]
}

// NewPlan aims at the expected query's conditions, and at the edges of both queries'.
func NewPlan(
	ctx context.Context, session *engine.Session, inputs analysis.Inputs, expected, actual []analysis.Condition, plausible bool,
) (*Plan, error) {
	m, err := newModel(ctx, session, inputs)
	if err != nil {
		return nil, err
	}
	p := &Plan{Model: m, plausible: plausible, expected: expected, values: map[*column]*values{}}
	dirt := 0.0
	if plausible {
		dirt = strayShare
	}
	if err := m.findLinks(ctx, dirt); err != nil {
		return nil, err
	}
	p.orientLinks()
	if !plausible {
		p.relax()
	}
	p.findLooseLinks()
	for _, t := range m.tables {
		if err := m.addRows(ctx, t, t.head()); err != nil {
			return nil, err
		}
		if len(t.sample) == 0 {
			return nil, ErrUnfit
		}
		for _, c := range t.named {
			p.values[c], err = p.findValues(ctx, c, expected, actual)
			if err != nil {
				return nil, err
			}
		}
	}
	for _, l := range slices.Concat(p.links, p.loose) {
		p.values[l.parent].adopt(p.values[l.child])
	}
	p.probeJoins(p.loose)
	p.findCounts(slices.Concat(expected, actual))
	return p, p.addWantedRows(ctx)
}

func (p *Plan) probeJoins(loose []link) {
	for _, l := range loose {
		for _, c := range []*column{l.parent, l.child} {
			if usual := p.values[c].usual; usual != nil {
				p.probes = append(p.probes, probe{c, result.Cell{Text: usual[0]}, l})
			}
		}
	}
}

// DropRules is for a query that looks for what the data's rules forbid: a repeated key, an orphan or a missing value.
func (p *Plan) DropRules() {
	p.probeJoins(p.links)
	p.loose = slices.Concat(p.links, p.loose)
	p.links = nil
	for _, t := range p.tables {
		t.uniques = nil
		for _, c := range t.named {
			c.key = false
			for _, condition := range c.conditionsAmong(p.expected) {
				c.nullable = c.nullable || condition.SeeksNull
			}
		}
	}
}

// orientLinks is for two columns that hold each other's values. The one that comes first in its table is the key.
func (p *Plan) orientLinks() {
	found := slices.Clone(p.links)
	p.links = slices.DeleteFunc(p.links, func(l link) bool {
		return slices.Contains(found, link{l.parent, l.child}) && l.child.precedes(l.parent)
	})
}

// relax drops the rules that small data may keep by chance.
func (p *Plan) relax() {
	for _, c := range p.named {
		c.key = c.key && (p.isParent(c) || p.parentOf(c) == nil && (c.index == 0 || analysis.IsKeyName(c.Name)))
	}
	for _, t := range p.tables {
		t.frozen = false
		t.uniques = slices.DeleteFunc(t.uniques, func(unique []int) bool {
			return len(unique) > 1 || slices.ContainsFunc(t.named, func(c *column) bool { return c.index == unique[0] && !c.key })
		})
	}
}

// findLooseLinks adds the joins that the data does not keep.
func (p *Plan) findLooseLinks() {
	for _, parent := range p.named {
		for _, child := range p.named {
			comesFirst := parent.key && !child.key || parent.key == child.key && parent.precedes(child)
			if comesFirst && p.parentOf(child) == nil && p.parentOf(parent) != child && p.mayJoin(child, parent) {
				p.loose = append(p.loose, link{child, parent})
			}
		}
	}
}

func (c *column) precedes(other *column) bool {
	return c.index < other.index || c.index == other.index && c.table.index < other.table.index
}

func (p *Plan) mayJoin(child, parent *column) bool {
	alike := child.Kind() == parent.Kind() || child.Kind().IsNumber() && parent.Kind().IsNumber()
	return child.table != parent.table && alike && p.related(child, parent)
}

func (p *Plan) findCounts(conditions []analysis.Condition) {
	const common = 3 // groups of so many rows come about by themselves
	for _, condition := range conditions {
		for _, bound := range condition.Bounds {
			n, err := strconv.Atoi(bound)
			if condition.Counts && err == nil && n > common && n <= largestGroup && !slices.Contains(p.counts, n) {
				p.counts = append(p.counts, n)
			}
		}
	}
}
