package dialect

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/sqltree"
)

// writtenSelect is a SELECT before its translation, with the names that it sees.
type writtenSelect struct {
	query node
	scope *scope
}

// leavesUngrouped reports whether a SELECT has a column outside its GROUP BY. It costs too much to run on every query,
// so it only confirms DuckDB's complaint of that, which a translation can bring about by writing one expression in two ways.
func (t *translator) leavesUngrouped(w writtenSelect) bool {
	g := t.groupingOf(w.query, w.scope)
	return !w.query.GroupsByAll() && g.ungrouped != nil && (g.aggregates || g.keys != nil || w.query.Having() != nil)
}

// grouping looks through the parts of a SELECT that come after its GROUP BY.
type grouping struct {
	*translator
	scope      *scope
	keys       []node
	aggregates bool
	ungrouped  []node // columns and stars
}

func (t *translator) groupingOf(query node, s *scope) *grouping {
	parts := slices.Concat(s.items, query.OrderBy(), []node{query.Having()})
	g := &grouping{translator: t, scope: s.seeing(t.aliasesIn.groups, len(s.items))}
	for _, key := range query.GroupKeys() {
		if item := t.groupedItem(key, g.scope); item >= 0 && item < len(s.items) {
			key = s.items[item]
		}
		g.keys = append(g.keys, key)
	}
	for _, part := range parts {
		part.Walk(g.visit)
	}
	return g
}

func (g *grouping) visit(n node) bool {
	switch {
	case !n.IsExpression():
		return !n.Is(sqltree.SelectQuery)
	case g.isAggregate(n):
		g.aggregates = true
		return false
	case slices.ContainsFunc(g.keys, func(key node) bool { return isKey(n, key) }):
		return false
	case n.Is(sqltree.Star):
		g.ungrouped = append(g.ungrouped, n)
	case n.Is(sqltree.ColumnRef):
		found, _ := g.scope.find(n.ColumnPath())
		if found != nil && !g.scope.grouped[found] && !g.isComputedAlias(n) {
			g.ungrouped = append(g.ungrouped, n)
		}
	}
	return true
}

func (t *translator) isAggregate(n node) bool {
	return n.Is(sqltree.Function) && t.roleOf(n) == aggregate
}

// isKey takes 1 + a for a + 1, as Spark does. It leaves a plain column to scope.grouped, which tells a.id from b.id.
func isKey(n, key node) bool {
	return !n.Is(sqltree.ColumnRef) && n.Is(key.Kind()) && slices.Equal(ingredients(n), ingredients(key))
}

// ingredients lists the functions, constants and columns of an expression, sorted.
func ingredients(expression node) (all []string) {
	for n := range expression.All() {
		all = append(all, strings.ToLower(n.FunctionName()+n.Literal()+n.ColumnName()))
	}
	slices.Sort(all)
	return all
}

// isComputedAlias reports whether a name may stand for an item of the select list and not for the column.
func (g *grouping) isComputedAlias(n node) bool {
	return n.Alias() == "" && aliasIndex(g.scope.items, n.BareName()) >= 0
}

// noteGroupedByAll marks the columns that GROUP BY ALL takes as keys.
func (t *translator) noteGroupedByAll(s *scope) {
	if found, _ := s.find([]string{"all"}); found != nil {
		t.unsupported("GROUP BY ALL beside a column named all")
	}
	for _, item := range s.items {
		if found, _ := s.find(item.ColumnPath()); found != nil {
			s.grouped[found] = true
		}
	}
}

// hasGrandTotal reports whether a SELECT has a grouping set with no key, as ROLLUP and CUBE do.
func hasGrandTotal(query node) bool {
	return slices.ContainsFunc(query.GroupSets(), func(set []any) bool { return len(set) == 0 })
}

// onlyWithRows adds to the HAVING of a translated query that a group is not empty.
func (t *translator) onlyWithRows(query node) {
	some := t.fill("a > 0", t.finish(sqltree.Call("count_star")))
	if having, ok := query.HeldHaving().(*expr); ok {
		some = t.fill("a AND b", having, some)
	}
	query.SetHaving(some)
}

// groupByItems groups a translated SELECT that has no keys by each item that is not an aggregate, in place.
func (t *translator) groupByItems(query node) {
	var keys []any
	for i, item := range query.HeldSelectList() {
		if e, ok := item.(*expr); !ok {
			t.unsupported("* in a query that is grouped by all its columns")
		} else if !e.spansRows {
			keys = append(keys, t.integer(i+1))
		}
	}
	query.AddGroupKeys(keys...)
}

// groupedItem returns the index of the select item that a key of GROUP BY names, or -1.
func (t *translator) groupedItem(key node, s *scope) int {
	position, ok := t.finish(key).integer()
	if ok && key.LiteralKind() == sqltree.IntegerLiteral {
		if t.noGroupPositions || position < 1 {
			t.wrong("%s cannot GROUP BY %d", t.title, position)
		}
		return position - 1
	}
	name := key.BareName()
	found, _ := s.find([]string{name})
	if name == "" || found != nil || s.rule == noAliases {
		return -1
	}
	return aliasIndex(s.items, name)
}

func (t *translator) groupKey(key node, s *scope) any {
	target := key
	item := t.groupedItem(key, s)
	if item >= 0 && item < len(s.items) {
		target = s.items[item]
		s.keys[item] = true
	}
	names := target.ColumnPath()
	if found, taken := s.find(names); found != nil && taken == len(names) {
		s.grouped[found] = true
		if taken <= 2 {
			return sqltree.Column(names...)
		}
	}
	if item >= 0 {
		return key
	}
	return t.expr(key, s)
}

// bareColumnRule returns what a column that is neither grouped nor aggregated stands for: its value in the
// row that gives the query's last min or max, or else in the first row. It is nil if the query does not aggregate.
func (t *translator) bareColumnRule(query node, s *scope) func(*expr) *expr {
	aggregates := query.HasGroupKeys()
	var extreme node
	for _, part := range slices.Concat(s.items, query.Modifiers(), []node{query.Having()}) {
		part.Walk(func(n node) bool {
			if t.isAggregate(n) {
				aggregates = true
				if name, _ := callName(n); (name == "min" || name == "max") && len(n.Arguments()) == 1 {
					extreme = n
				}
			}
			return !n.Is(sqltree.Subquery) || t.roleOf(n.Child()) == aggregate
		})
	}
	if !aggregates {
		return nil
	}
	return func(e *expr) *expr {
		outer := t.clauses
		defer func() { t.clauses = outer }()
		t.clauses = t.clausesOf(extreme, s)
		if extreme == nil {
			return t.apply("_first_row", e)
		}
		name, _ := callName(extreme)
		t.clauses.distinct = false
		return t.apply("_row_of_"+name, e, t.expr(extreme.Arguments()[0], s))
	}
}
