package sqltree

import (
	"maps"
	"reflect"
	"strconv"
)

// Call returns a call of a function.
func Call(name string, arguments ...Node) Node {
	listed := make([]any, len(arguments))
	for i, argument := range arguments {
		listed[i] = Node{"expression": argument}
	}
	return Node{
		"class": "FUNCTION", "type": "FUNCTION", "function_name": name, "qualified_name": Node{"path": []any{name}},
		"arguments": listed, "order_bys": Node{"type": "ORDER_MODIFIER"},
	}
}

// Column returns a reference to a column, or to a table's whole row.
func Column(name string) Node {
	return Node{"class": "COLUMN_REF", "type": "COLUMN_REF", "column_names": []any{name}}
}

// Star returns the * of a select list.
func Star() Node { return Node{"class": "STAR", "type": "STAR", "columns": false} }

// Integer returns a constant.
func Integer(n int64) Node {
	literal := Node{"kind": "INTEGER", "text": strconv.FormatInt(n, 10)}
	return Node{"class": "CONSTANT", "type": "VALUE_CONSTANT", "literal": literal}
}

// Select returns a query of some expressions.
func Select(from Node, selected ...any) Node {
	return Node{
		"type": "SELECT_NODE", "select_list": selected, "from_table": from,
		"aggregate_handling": "STANDARD_HANDLING", "cte_map": Node{},
	}
}

// Become makes n another node, wherever it is in its tree.
func (n Node) Become(other Node) {
	other = maps.Clone(other)
	clear(n)
	maps.Copy(n, other)
}

// Is reports whether n is the very same node as another, and not only its equal.
func (n Node) Is(other Node) bool {
	return reflect.ValueOf(n).UnsafePointer() == reflect.ValueOf(other).UnsafePointer()
}

// List returns items as a node holds them.
func List[T any](items []T) []any {
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = item
	}
	return list
}
