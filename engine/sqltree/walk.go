package sqltree

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
)

// within returns the nodes that a value of a Node is or lists.
func within(value any) []Node {
	switch v := value.(type) {
	case Node:
		return []Node{v}
	case []any:
		var nodes []Node
		for _, item := range v {
			nodes = append(nodes, within(item)...)
		}
		return nodes
	}
	return nil
}

func (n Node) keys() []string { return slices.Sorted(maps.Keys(n)) }

// Children returns the nodes directly below n, in a fixed order.
func (n Node) Children() []Node {
	var children []Node
	for _, key := range n.keys() {
		children = append(children, within(n[key])...)
	}
	return children
}

// Walk visits n and then, unless visit returns false, everything below it.
func (n Node) Walk(visit func(Node) bool) {
	if visit(n) {
		for _, child := range n.Children() {
			child.Walk(visit)
		}
	}
}

// All yields n and everything below it.
func (n Node) All() iter.Seq[Node] { return n.Above() }

// Above yields n and what is below it, but does not look inside a node of one of the kinds.
func (n Node) Above(kinds ...Kind) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		more := true
		n.Walk(func(part Node) bool {
			more = more && yield(part)
			return more && !part.Is(kinds...)
		})
	}
}

// Find returns the nodes of All that pass a test.
func (n Node) Find(test func(Node) bool) []Node { return lists.Filter(slices.Collect(n.All()), test) }

// Has reports whether a node of Above passes a test.
func (n Node) Has(test func(Node) bool, above ...Kind) bool {
	for part := range n.Above(above...) {
		if test(part) {
			return true
		}
	}
	return false
}

// WalkOwn is Walk for the parts of a query that are not in a query within it.
func (n Node) WalkOwn(visit func(Node) bool) {
	n.Walk(func(part Node) bool { return part.Same(n) || !part.IsQuery() && visit(part) })
}

// FindOwn returns those parts of a query that pass a test.
func (n Node) FindOwn(test func(Node) bool) (found []Node) {
	n.WalkOwn(func(part Node) bool {
		if test(part) {
			found = append(found, part)
		}
		return true
	})
	return found
}

// Strings returns the string constants in a tree.
func (n Node) Strings() []string {
	return lists.Map(n.Find(func(part Node) bool { return part.LiteralKind() == StringLiteral }), Node.Literal)
}

// Aliased returns the expressions that each alias in a query stands for. The aliases are in lower case.
func (n Node) Aliased() map[string][]Node {
	aliased := map[string][]Node{}
	for part := range n.All() {
		if alias := strings.ToLower(part.Alias()); alias != "" && part.IsExpression() {
			aliased[alias] = append(aliased[alias], part)
		}
	}
	return aliased
}

// Scoped yields each node with the names that WITH gives there. Outside its clause's scope a name means a table again.
func (n Node) Scoped() iter.Seq2[Node, []string] {
	return func(yield func(Node, []string) bool) { n.scoped(nil, yield) }
}

func (n Node) scoped(ctes []string, yield func(Node, []string) bool) bool {
	if !yield(n, ctes) {
		return false
	}
	for _, cte := range n.CTEs() {
		if !cte.Node("value").scoped(ctes, yield) {
			return false
		}
		ctes = append(slices.Clip(ctes), cte.CTEName())
	}
	for _, key := range n.keys() {
		inScope := ctes
		if key == "right" && n.Is(RecursiveQuery) {
			inScope = append(slices.Clip(ctes), n.Text("cte_name"))
		}
		for _, child := range within(n[key]) {
			if key != "cte_map" && !child.scoped(inScope, yield) {
				return false
			}
		}
	}
	return true
}

var predicateKeys = []string{"where_clause", "having", "qualify", "condition", "filter", "filter_expr", "when_expr"}

// Inputs yields the Children, each with whether it stands as a condition. It leaves out
// those that are no value: a column's position, a type, or the decimals of a rounding.
func (n Node) Inputs() iter.Seq2[Node, bool] {
	return func(yield func(Node, bool) bool) {
		for _, key := range n.keys() {
			takesPositions := key == "group_expressions" || key == "distinct_on_targets" || n.IsSortKey()
			rounds := key == "arguments" && strings.HasPrefix(n.FunctionName(), "round")
			for i, child := range within(n[key]) {
				isSetting := takesPositions && child.Is(Constant) || rounds && i > 0 || key == "cast_type"
				if !isSetting && !yield(child, slices.Contains(predicateKeys, key)) {
					return
				}
			}
		}
	}
}

// Shape is the same for expressions that are written alike, but for aliases, qualifiers and the case of names.
func (n Node) Shape() string {
	if n.Is(ColumnRef) {
		return strings.ToLower(n.ColumnName())
	}
	var parts []string
	for _, key := range n.keys() {
		children := within(n[key])
		for _, child := range children {
			parts = append(parts, child.Shape())
		}
		if children == nil && key != "alias" && !isLocation(key) {
			parts = append(parts, fmt.Sprint(n[key]))
		}
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func isLocation(key string) bool { return strings.HasPrefix(key, "query_location") }
