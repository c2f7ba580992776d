// Package sqltree reads and edits DuckDB's own syntax tree, as json_serialize_sql writes it.
// No other package need spell the keys of that JSON.
//
// A node of one Kind has the parts that are listed for it in expression.go, call.go, query.go and table.go.
// A part that it lacks reads as the zero value. Each Set method changes its node and returns it, so
// call Copy first to keep the original.
package sqltree

import (
	"maps"
	"reflect"

	"github.com/assay-eval/assay/datasets/lists"
)

// Node is an object of the tree. Its values are Nodes, []any, strings, bools and json.Numbers.
//
// While it is being rewritten, a tree may hold a value of the rewriter's own in the place
// of an expression. Only Resolve and the methods that start with Held see those.
type Node map[string]any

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

func (n Node) list(key string) []any {
	list, _ := n[key].([]any)
	return list
}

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

// eachOf returns one part of each node in a list.
func (n Node) eachOf(key, part string) []Node {
	return lists.Map(n.Nodes(key), func(item Node) Node { return item.Node(part) })
}

func (n Node) set(key string, value any) Node {
	n[key] = value
	return n
}

// change replaces a part, if there is one.
func (n Node) change(key string, change func(Node) any) Node {
	if part := n.Node(key); part != nil {
		n[key] = change(part)
	}
	return n
}

// Copy returns a node that shares its parts with n.
func (n Node) Copy() Node { return maps.Clone(n) }

// Clone returns a deep copy of a tree that holds only nodes.
func (n Node) Clone() Node { return Resolve(n, func(part Node) Node { return part }) }

// Resolve returns a deep copy in which swap has put a node in the place of each held value.
// It leaves out where in the SQL each node stood.
func Resolve[Held any](n Node, swap func(Held) Node) Node {
	copied := make(Node, len(n))
	for key, part := range n {
		if !isLocation(key) {
			copied[key] = resolve(part, swap)
		}
	}
	return copied
}

func resolve[Held any](value any, swap func(Held) Node) any {
	switch v := value.(type) {
	case Node:
		return Resolve(v, swap)
	case []any:
		return lists.Map(v, func(item any) any { return resolve(item, swap) })
	case Held:
		return Resolve(swap(v), swap)
	}
	return value
}

// Become makes n another node, wherever it is in its tree.
func (n Node) Become(other Node) {
	other = other.Copy()
	clear(n)
	maps.Copy(n, other)
}

// Same reports whether n is the very same node as another, and not only its equal.
func (n Node) Same(other Node) bool {
	return reflect.ValueOf(n).UnsafePointer() == reflect.ValueOf(other).UnsafePointer()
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
