package variant

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/match"
)

// rule is a formula that gives a column's value in every row of the real data, such as price * quantity for a total,
// or greatest(paid, billed) for the day of a payment. A variant keeps the rule by having that value too.
type rule struct {
	target  *column
	reads   []*column
	formula func(real bool) string // on a scope, in the real data or in the variant
	keeps   string                 // SQL for the rows that may stay, if not all
	factor  *column                // if set, it is scaled first, so that the target keeps the value that was planned
	defines bool                   // it leaves no room for another rule of its target
}

func always(formula string) func(bool) string { return func(bool) string { return formula } }

// scope is the columns that a rule of a table can read: its own, and those of the rows that it refers to.
type scope struct {
	*table
	links   []link
	columns []*column
}

func (m *Model) scopeOf(t *table) scope {
	s := scope{table: t, columns: t.named}
	for _, l := range m.links {
		isNew := !slices.ContainsFunc(s.columns, func(c *column) bool { return c.table == l.parent.table })
		if l.child.table == t && isNew {
			s.links = append(s.links, l)
			s.columns = slices.Concat(s.columns, l.parent.table.named)
		}
	}
	return s
}

// inScope is what any scope calls a column.
func (c *column) inScope() string { return fmt.Sprintf("t%d_%d", c.table.index, c.index) }

// from returns the scope as an item for FROM. Its columns also have their own names, for a query's expressions.
// own is the table's rows, and real says which rows of the other tables they refer to.
func (s scope) from(own string, real bool) string {
	selected := []string{fmt.Sprintf("t%d.*", s.index)}
	for i, c := range s.columns {
		value := fmt.Sprintf("t%d.%s", c.table.index, match.Name(c.index))
		selected = append(selected, value+" AS "+c.inScope())
		if !slices.ContainsFunc(s.columns[:i], func(other *column) bool { return strings.EqualFold(other.Name, c.Name) }) {
			selected = append(selected, value+" AS "+sqltext.QuoteName(analysis.FormulaPrefix+strings.ToLower(c.Name)))
		}
	}
	joined := fmt.Sprintf("(FROM %s) t%d", own, s.index)
	for _, l := range s.links {
		joined += fmt.Sprintf(" LEFT JOIN (FROM %s) t%d ON t%[2]d.%s::VARCHAR = t%d.%s::VARCHAR",
			l.parent.table.rows(real), l.parent.table.index, match.Name(l.parent.index), s.index, match.Name(l.child.index))
	}
	return "(SELECT " + strings.Join(selected, ", ") + " FROM " + joined + ")"
}

// stored is the first rows of the real data.
func (s scope) stored() string { return s.from(s.head(), true) }

func (t *table) rows(real bool) string {
	if real {
		return t.from
	}
	return analysis.SubstituteSource(t.Table)
}

// adopt adds a rule before those that read its target, unless that would have them go round in a circle.
func (m *Model) adopt(r rule) {
	at := slices.IndexFunc(m.rules, func(o rule) bool { return o.target != r.target && slices.Contains(o.reads, r.target) })
	if at < 0 {
		at = len(m.rules)
	}
	sets := func(o rule) bool { return o.target == r.target && o.defines || o.factor == r.target }
	isTaken := slices.ContainsFunc(m.rules, sets)
	isCircle := slices.ContainsFunc(m.rules[at:], func(o rule) bool { return slices.Contains(r.reads, o.target) })
	if !isTaken && !isCircle {
		m.rules = slices.Insert(m.rules, at, r)
	}
}

// keepRules changes the substitutes, once they are loaded.
func (m *Model) keepRules(ctx context.Context) error {
	for _, r := range m.rules {
		if r.factor != nil {
			const scaling = "coalesce(%[1]s * %[2]s / nullif(%[3]s, 0), %[1]s)"
			scaled := fmt.Sprintf(scaling, r.factor.inScope(), r.target.inScope(), r.formula(false))
			if err := m.set(ctx, r.factor, scaled, ""); err != nil {
				return err
			}
		}
		if err := m.set(ctx, r.target, r.formula(false), r.keeps); err != nil {
			return err
		}
	}
	return nil
}

func (m *Model) set(ctx context.Context, c *column, value, where string) error {
	t := c.table
	selected := lists.Times(len(t.Columns), match.Name)
	selected[c.index] = "TRY_CAST(" + value + " AS " + c.Type + ")"
	query := fmt.Sprintf("SELECT %s FROM %s s WHERE %s",
		strings.Join(selected, ", "), m.scopeOf(t).from(t.rows(false), false), cmp.Or(where, "true"))
	return analysis.In(m.session).SubstituteBy(ctx, t.Table, query)
}
