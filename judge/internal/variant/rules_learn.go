package variant

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/match"
)

const (
	// leastRows is how many must keep a rule before it is believed.
	leastRows = 8
	// mostOperands bounds the search for a formula, which tries each two numbers for each third.
	mostOperands = 8
	// unlikely is the chance below which a pattern of NULL is no accident.
	unlikely = 1e-4
)

// LearnRules finds the plain rules that the real data follows in the columns that the queries name, and has each
// variant keep them from now on. It reports whether there are any. formulas are the queries' own expressions.
func (p *Plan) LearnRules(ctx context.Context, formulas []analysis.Formula) (bool, error) {
	learners := []func(context.Context, scope, []analysis.Formula) error{
		p.learnFormulas, p.learnTotals, p.learnLookups, p.learnNulls, p.learnOrders,
	}
	for _, learn := range learners {
		for _, t := range p.tables {
			if t.frozen {
				continue
			}
			if err := learn(ctx, p.scopeOf(t), formulas); err != nil {
				return false, err
			}
		}
	}
	return len(p.rules) > 0, nil
}

// targets are the columns that a rule may set. Those that no condition aims at come first, so that the others keep their edges.
func (p *Plan) targets(s scope) []*column {
	free := lists.Filter(s.named, func(c *column) bool { return !c.key && c.distinct > 0 })
	isAimed := func(c *column) bool { return p.values[c].edges != nil }
	return append(lists.Filter(free, func(c *column) bool { return !isAimed(c) }), lists.Filter(free, isAimed)...)
}

func (p *Plan) isAmount(c *column) bool { return c.Kind().IsNumber() && !c.key && p.parentOf(c) == nil }

// tryRules adopts those of some rules that give each real row its value, to the cent.
func (p *Plan) tryRules(ctx context.Context, s scope, rules []rule) error {
	if len(rules) == 0 || s.Rows < leastRows {
		return nil
	}
	breaches := lists.Map(rules, func(r rule) string {
		value, formula := r.target.inScope(), r.formula(true)
		if r.target.Kind().IsNumber() {
			const near = "coalesce(abs(%[1]s - TRY_CAST(%[2]s AS DOUBLE)) <= 0.00501, %[1]s IS NULL AND %[2]s IS NULL)"
			return "count_if(NOT " + fmt.Sprintf(near, value, "("+formula+")") + ")"
		}
		return fmt.Sprintf("count_if(%s::VARCHAR IS DISTINCT FROM TRY_CAST(%s AS %s)::VARCHAR)", value, formula, r.target.Type)
	})
	counts, err := p.count(ctx, "SELECT %s FROM %s s", strings.Join(breaches, ", "), s.stored())
	if isOfTheGuess(err) {
		return nil // the formula is not of this table
	}
	for i, count := range counts {
		// A few rows of two values agree by chance.
		if r := rules[i]; count == 0 && (r.target.distinct > 2 || r.target.distinct == 2 && s.Rows >= enoughRows) {
			r.factor = p.factorOf(r)
			p.adopt(r)
		}
	}
	return err
}

// factorOf returns a fraction that a rule reads and nothing aims at, if a condition aims at its target.
func (p *Plan) factorOf(r rule) *column {
	if p.values[r.target].edges == nil || !p.isAmount(r.target) {
		return nil
	}
	return lists.Find(r.reads, func(c *column) bool {
		isRuled := slices.ContainsFunc(p.rules, func(other rule) bool { return other.target == c })
		return c.table == r.target.table && p.isAmount(c) && c.Kind() != result.Integer && p.values[c].edges == nil && !isRuled
	})
}

// readsOf returns the columns of a scope that a formula reads, or nil if it needs others.
func (s scope) readsOf(formula analysis.Formula) (reads []*column) {
	for _, name := range formula.Columns {
		c := lists.Find(s.columns, func(c *column) bool { return strings.EqualFold(c.Name, name) })
		if c == nil {
			return nil
		}
		reads = append(reads, c)
	}
	return reads
}

// learnFormulas finds a column that is an expression of a query, a copy, or a product or sum of two others.
func (p *Plan) learnFormulas(ctx context.Context, s scope, formulas []analysis.Formula) error {
	giving := func(formula string, reads ...*column) (rules []rule) {
		for _, c := range p.targets(s) {
			if !slices.Contains(reads, c) {
				rules = append(rules, rule{target: c, reads: reads, formula: always(formula), defines: true})
			}
		}
		return rules
	}
	for _, formula := range formulas {
		if reads := s.readsOf(formula); reads != nil {
			if err := p.tryRules(ctx, s, giving("TRY("+formula.SQL+")", reads...)); err != nil {
				return err
			}
		}
	}
	var rules []rule
	for _, a := range s.columns {
		rules = append(rules, lists.Filter(giving(a.inScope(), a), func(r rule) bool {
			return r.target.Kind() == a.Kind() && p.parentOf(r.target) != a
		})...)
	}
	amounts := lists.Filter(s.columns, p.isAmount)
	amounts = amounts[:min(len(amounts), mostOperands)]
	for i, a := range amounts {
		for _, b := range amounts[:i] {
			for _, operator := range []string{"*", "+"} {
				formula := a.inScope() + "::DOUBLE " + operator + " " + b.inScope()
				rules = append(rules, lists.Filter(giving(formula, a, b), func(r rule) bool { return p.isAmount(r.target) })...)
			}
		}
	}
	return p.tryRules(ctx, s, rules)
}

// learnTotals finds a column that sums or counts the rows which refer to its own, as an order's total does its lines.
func (p *Plan) learnTotals(ctx context.Context, s scope, formulas []analysis.Formula) error {
	for _, l := range lists.Filter(p.links, func(l link) bool { return l.parent.table == s.table && l.child.table != s.table }) {
		lines := p.scopeOf(l.child.table)
		sums := []analysis.Formula{{SQL: "1", Columns: []string{l.child.Name}}}
		for _, c := range lists.Filter(lines.named, p.isAmount) {
			sums = append(sums, analysis.Formula{SQL: c.inScope(), Columns: []string{c.Name}})
		}
		for _, summed := range append(sums, formulas...) {
			total := func(real bool) string {
				return fmt.Sprintf("(SELECT sum(%s) FROM %s d WHERE d.%s = s.%s)",
					summed.SQL, lines.from(lines.rows(real), real), l.child.inScope(), l.parent.inScope())
			}
			var rules []rule
			for _, c := range lists.Filter(p.targets(s), p.isAmount) {
				if reads := lines.readsOf(summed); reads != nil && !slices.Contains(reads, c) {
					orZero := func(real bool) string { return "coalesce(" + total(real) + ", 0)" }
					rules = append(rules,
						rule{target: c, reads: reads, formula: total, keeps: total(false) + " IS NOT NULL", defines: true},
						rule{target: c, reads: reads, formula: orZero, defines: true})
				}
			}
			if err := p.tryRules(ctx, s, rules); err != nil {
				return err
			}
		}
	}
	return nil
}

// lookupSQL takes the value that goes with a stored key, and gives the rows of a made-up key one value too.
const lookupSQL = `coalesce((SELECT min(row(r.%[1]s)) FROM %[2]s r WHERE r.%[3]s IS NOT DISTINCT FROM s.%[3]s),
	min(row(s.%[1]s)) OVER (PARTITION BY s.%[3]s))[1]`

// learnLookups finds a column that follows from another whose values repeat, as a country does from a city.
func (p *Plan) learnLookups(ctx context.Context, s scope, _ []analysis.Formula) error {
	for _, c := range p.targets(s) {
		for _, by := range s.named {
			// A code and its name go both ways, which is less likely by chance.
			isSupported := by.distinct == c.distinct && 2*by.distinct <= s.Rows || 3*by.distinct <= s.Rows && s.Rows >= enoughRows
			if by == c || p.parentOf(c) != nil || c.distinct < 2 || by.distinct < c.distinct || !isSupported {
				continue
			}
			key, value := match.Name(by.index), match.Name(c.index)
			const query = "SELECT count(*) FROM (SELECT 1 FROM %s GROUP BY %s HAVING count(DISTINCT row(%s)) > 1)"
			breaches, err := p.count(ctx, query, s.head(), key, value)
			if err != nil {
				return err
			}
			if breaches[0] == 0 {
				formula := fmt.Sprintf(lookupSQL, value, s.head(), key)
				p.adopt(rule{target: c, reads: []*column{by}, formula: always(formula), defines: true})
			}
		}
	}
	return nil
}

// learnNulls finds a column that is always NULL, or never, where a status has some value or another column has none.
func (p *Plan) learnNulls(ctx context.Context, s scope, _ []analysis.Formula) error {
	for _, c := range lists.Filter(p.targets(s), func(c *column) bool { return c.nullable && len(p.values[c].usual) > 0 }) {
		for _, by := range s.columns {
			key := "coalesce(" + by.inScope() + "::VARCHAR, '')"
			if !by.isListed(2) {
				key = "(" + by.inScope() + " IS NULL)::VARCHAR"
			}
			if by == c || !by.isListed(2) && !by.nullable {
				continue
			}
			const query = "SELECT %s, count(*), count(%s) FROM %s GROUP BY 1 ORDER BY 1"
			groups, err := p.ask(ctx, query, key, c.inScope(), s.stored())
			if err != nil {
				return err
			}
			if never, ever := pureGroups(groups); len(never)+len(ever) > 0 {
				filler := sqltext.QuoteValue(p.values[c].usual[0])
				formula := fmt.Sprintf("CASE WHEN list_contains([%[1]s], %[2]s) THEN NULL WHEN list_contains([%[3]s], %[2]s) "+
					"THEN coalesce(%[4]s::VARCHAR, %[5]s) ELSE %[4]s::VARCHAR END",
					sqltext.QuoteValues(never), key, sqltext.QuoteValues(ever), c.inScope(), filler)
				p.adopt(rule{target: c, reads: []*column{by}, formula: always(formula)})
			}
		}
	}
	return nil
}

// pureGroups takes rows of a key, a count and a count of values. It returns the keys that never have a value,
// and those that always do, beyond chance.
func pureGroups(groups []Row) (never, ever []string) {
	var rows, filled float64
	isPure := true
	for _, group := range groups {
		rows += match.Float(group[1])
		filled += match.Float(group[2])
		isPure = isPure && (group[2].Text == "0" || group[2] == group[1])
	}
	isPure = isPure && rows >= enoughRows
	for _, group := range groups {
		size := match.Float(group[1])
		if group[2].Text == "0" && (isPure || math.Pow(1-filled/rows, size) < unlikely) {
			never = append(never, group[0].Text)
		} else if group[2] == group[1] && (isPure || math.Pow(filled/rows, size) < unlikely) {
			ever = append(ever, group[0].Text)
		}
	}
	return never, ever
}

// learnOrders finds a date that is never before another, and an amount that is never above one that it is set against.
func (p *Plan) learnOrders(ctx context.Context, s scope, formulas []analysis.Formula) error {
	isDate := func(c *column) bool { return c.Kind() == result.Date || c.Kind() == result.Timestamp }
	for _, c := range p.targets(s) {
		for _, other := range s.columns {
			meet := slices.ContainsFunc(formulas, func(f analysis.Formula) bool {
				return f.Compares && c.isIn(f.Columns) && other.isIn(f.Columns)
			})
			isPair := isDate(c) && isDate(other) || p.isAmount(c) && p.isAmount(other) && meet
			if other == c || !isPair {
				continue
			}
			const query = "SELECT count_if(%[1]s < %[2]s), count_if(%[1]s > %[2]s) FROM %[3]s"
			counts, err := p.count(ctx, query, c.inScope(), other.inScope(), s.stored())
			if err != nil {
				return err
			}
			for i, breach := range []string{"<", ">"} {
				if counts[i] == 0 && counts[1-i] >= leastRows {
					formula := fmt.Sprintf("if(%[1]s %[2]s %[3]s, %[3]s, %[1]s)", c.inScope(), breach, other.inScope())
					p.adopt(rule{target: c, reads: []*column{other}, formula: always(formula)})
				}
			}
		}
	}
	return nil
}
