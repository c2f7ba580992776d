package dialect

import (
	"slices"
	"strings"
)

// suspectUngrouped lets DuckDB's complaint of a column outside GROUP BY count against a SELECT that has one.
// A translation can bring about the same complaint, by writing one expression in two ways.
func (t *translator) suspectUngrouped(query node, s *scope) {
	t.suspect("GROUP BY clause", func() bool {
		g := t.groupingOf(query, s)
		if query.Text("aggregate_handling") == "FORCE_AGGREGATES" { // GROUP BY ALL
			return false
		}
		return g.ungrouped != nil && (g.aggregates || g.keys != nil || query.Node("having") != nil)
	})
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
	parts := slices.Concat(s.items, query.Modifier("ORDER_MODIFIER").Nodes("orders"), []node{query.Node("having")})
	g := &grouping{translator: t, scope: s.seeing(t.aliasesIn.groups, len(s.items))}
	for _, key := range query.Nodes("group_expressions") {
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
	class := n.Text("class")
	switch {
	case class == "":
		return n.Text("type") != "SELECT_NODE"
	case class == "FUNCTION" && g.roleOf(n) == aggregate:
		g.aggregates = true
		return false
	case slices.ContainsFunc(g.keys, func(key node) bool { return g.isKey(n, key) }):
		return false
	case class == "STAR":
		g.ungrouped = append(g.ungrouped, n)
	case class == "COLUMN_REF":
		found, _ := g.scope.find(n.Texts("column_names"))
		if found != nil && !g.scope.grouped[found] && !g.isComputedAlias(n) {
			g.ungrouped = append(g.ungrouped, n)
		}
	}
	return true
}

// isKey takes 1 + a for a + 1, as Spark does. It leaves a plain column to scope.grouped, which tells a.id from b.id.
func (g *grouping) isKey(n, key node) bool {
	class := n.Text("class")
	return class != "COLUMN_REF" && class == key.Text("class") && slices.Equal(ingredients(n), ingredients(key))
}

// ingredients lists the functions, constants and columns of an expression, sorted.
func ingredients(expression node) []string {
	var all []string
	expression.Walk(func(n node) bool {
		names := n.Texts("column_names")
		all = append(all, strings.ToLower(n.Text("function_name")+n.Text("text")+strings.Join(names[max(len(names)-1, 0):], "")))
		return true
	})
	slices.Sort(all)
	return all
}

// isComputedAlias reports whether a name may stand for an item of the select list and not for the column.
func (g *grouping) isComputedAlias(n node) bool {
	return n.Text("alias") == "" && aliasIndex(g.scope.items, variableName(n)) >= 0
}

// noteGroupedByAll marks the columns that GROUP BY ALL takes as keys.
func (t *translator) noteGroupedByAll(s *scope) {
	if found, _ := s.find([]string{"all"}); found != nil {
		t.unsupported("GROUP BY ALL beside a column named all")
	}
	for _, item := range s.items {
		if found, _ := s.find(item.Texts("column_names")); found != nil {
			s.grouped[found] = true
		}
	}
}

// hasGrandTotal reports whether a SELECT has a grouping set with no key, as ROLLUP and CUBE do.
func hasGrandTotal(query node) bool {
	sets, _ := query["group_sets"].([]any)
	return slices.ContainsFunc(sets, func(set any) bool {
		keys, _ := set.([]any)
		return len(keys) == 0
	})
}

// onlyWithRows adds to a translated HAVING, which may be nil, that a group is not empty.
func (t *translator) onlyWithRows(having any) *expr {
	some := t.fill("a > 0", t.finish(functionNode("count_star", nil)))
	if condition, ok := having.(*expr); ok {
		return t.fill("a AND b", condition, some)
	}
	return some
}

// groupedByItems groups a translated SELECT by each item that is not an aggregate.
func (t *translator) groupedByItems(query node) node {
	keys, positions := []any{}, []any{}
	for i, item := range query["select_list"].([]any) {
		if e, ok := item.(*expr); !ok {
			t.unsupported("* in a query that is grouped by all its columns")
		} else if !e.spansRows {
			positions = append(positions, len(keys))
			keys = append(keys, t.integer(i+1))
		}
	}
	return with(query, node{"aggregate_handling": "STANDARD_HANDLING", "group_expressions": keys, "group_sets": []any{positions}})
}

// groupedItem returns the index of the select item that a key of GROUP BY names, or -1.
func (t *translator) groupedItem(key node, s *scope) int {
	position, ok := t.finish(key).integer()
	if ok && key.Node("literal").Text("kind") == "INTEGER" {
		if t.noGroupPositions || position < 1 {
			t.wrong("%s cannot GROUP BY %d", t.title, position)
		}
		return position - 1
	}
	name := variableName(key)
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
	names := target.Texts("column_names")
	if found, taken := s.find(names); found != nil && taken == len(names) {
		s.grouped[found] = true
		if taken <= 2 {
			return columnNode(names...)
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
	aggregates := len(query["group_expressions"].([]any)) > 0
	var extreme node
	for _, part := range slices.Concat(s.items, query.Nodes("modifiers"), []node{query.Node("having")}) {
		part.Walk(func(n node) bool {
			if n.Text("class") == "FUNCTION" && t.roleOf(n) == aggregate {
				aggregates = true
				if name, _ := callName(n); (name == "min" || name == "max") && len(arguments(n)) == 1 {
					extreme = n
				}
			}
			return n.Text("class") != "SUBQUERY" || n.Node("child") != nil && t.roleOf(n.Node("child")) == aggregate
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
		return t.apply("_row_of_"+name, e, t.expr(arguments(extreme)[0], s))
	}
}
