// Package sqltree reads and edits DuckDB's own syntax tree, as json_serialize_sql writes it.
package sqltree

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/refusal"
	"github.com/assay-eval/assay/engine/sqltext"
)

// Node is an object of the tree. Its values are Nodes, []any, strings, bools
// and json.Numbers. Reading a nil Node or an absent key gives the zero value.
type Node map[string]any

// Enclosed is the key of assay's own mark on a table or view in FROM. See sandbox.Enclose.
const Enclosed = "assay_enclosed"

// ErrNotQuery means that the SQL holds a statement other than a SELECT.
var ErrNotQuery = refusal.Errorf("only a query can run here, not a statement that changes data or settings")

// Decode reads what json_serialize_sql made of sql, and returns the root node of its one query.
func Decode(serialized, sql string) (Node, error) {
	decoder := json.NewDecoder(strings.NewReader(serialized))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return nil, refusal.Errorf("the query is nested too deeply to check: %w", err)
	}
	reply, _ := adopt(value).(Node)
	statements := reply.Nodes("statements")
	switch {
	case reply.Text("error_type") == "not implemented":
		return nil, ErrNotQuery
	case reply["error"] == true:
		return nil, parserError(reply, sql)
	case len(statements) != 1:
		return nil, refusal.Errorf("this is %d statements, and only one query can run at a time", len(statements))
	default:
		return statements[0].Node("node"), nil
	}
}

func parserError(reply Node, sql string) error {
	err := fault.Errorf(fault.Query, "Parser Error: %s", reply.Text("error_message"))
	offset, unplaced := strconv.Atoi(reply.Text("position"))
	if unplaced != nil {
		return err
	}
	return sqltext.ErrorAt(err, sql, offset)
}

// adopt turns decoded maps into Nodes.
func adopt(value any) any {
	switch v := value.(type) {
	case map[string]any:
		for key, child := range v {
			v[key] = adopt(child)
		}
		return Node(v)
	case []any:
		for i, child := range v {
			v[i] = adopt(child)
		}
	}
	return value
}

// Encode writes a query's root node as json_deserialize_sql reads it.
func Encode(query Node) (string, error) {
	text, err := json.Marshal(Node{"error": false, "statements": []any{Node{"node": query}}})
	return string(text), err
}

// Text returns the string under key.
func (n Node) Text(key string) string {
	text, _ := n[key].(string)
	return text
}

// Node returns the node under key.
func (n Node) Node(key string) Node {
	child, _ := n[key].(Node)
	return child
}

// Nodes returns the list of nodes under key.
func (n Node) Nodes(key string) []Node { return listOf[Node](n[key]) }

// Texts returns the list of strings under key.
func (n Node) Texts(key string) []string { return listOf[string](n[key]) }

// Path returns the parts of a table's or function's name.
func (n Node) Path() []string { return n.Node("qualified_name").Texts("path") }

func listOf[T any](value any) []T {
	list, _ := value.([]any)
	items := make([]T, 0, len(list))
	for _, item := range list {
		if typed, ok := item.(T); ok {
			items = append(items, typed)
		}
	}
	return items
}

// Modifier returns a query's modifier of the given type, such as LIMIT_MODIFIER.
func (n Node) Modifier(kind string) Node {
	for _, modifier := range n.Nodes("modifiers") {
		if modifier.Text("type") == kind {
			return modifier
		}
	}
	return nil
}

// Within returns the nodes that a value of a Node is or lists.
func Within(value any) []Node {
	switch v := value.(type) {
	case Node:
		return []Node{v}
	case []any:
		var nodes []Node
		for _, item := range v {
			nodes = append(nodes, Within(item)...)
		}
		return nodes
	}
	return nil
}

// Children returns the nodes directly below n, in a fixed order.
func (n Node) Children() []Node {
	var children []Node
	for _, key := range slices.Sorted(maps.Keys(n)) {
		children = append(children, Within(n[key])...)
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

// Clone returns a deep copy.
func (n Node) Clone() Node {
	copied, _ := clone(n).(Node)
	return copied
}

func clone(value any) any {
	switch v := value.(type) {
	case Node:
		copied := make(Node, len(v))
		for key, child := range v {
			copied[key] = clone(child)
		}
		return copied
	case []any:
		copied := make([]any, len(v))
		for i, child := range v {
			copied[i] = clone(child)
		}
		return copied
	}
	return value
}

// SameName reports whether DuckDB takes two names for one. It folds ASCII letters only: é is not É.
func SameName(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) {
		lower := a[i] | 0x20
		if a[i] != b[i] && (lower != b[i]|0x20 || lower < 'a' || lower > 'z') {
			return false
		}
	}
	return true
}

// PatternFunctions compare a text with a part of one.
var PatternFunctions = strings.Fields(`~~ !~~ ~~* !~~* like_escape ilike_escape not_like_escape not_ilike_escape
	starts_with ends_with prefix suffix contains`)
