package parquet

import (
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
)

// footer is what the end of a file says of it.
type footer struct {
	rows                     int64
	schema                   []element // a tree, each parent before its children
	julianDates, julianInt96 bool
}

// element is a node of a file's schema. A list or a map takes several, in one of a few layouts.
type element struct {
	name, id string
	duckType string
	int96    bool
	children int
}

type node struct {
	element
	below []node
}

// tree takes the first element, and those under it, off a list.
func tree(elements []element) (node, []element) {
	n, rest := node{element: elements[0]}, elements[1:]
	for len(n.below) < n.children && len(rest) > 0 {
		var child node
		child, rest = tree(rest)
		n.below = append(n.below, child)
	}
	return n, rest
}

// root returns the file's columns, as DuckDB reads them.
func (f *footer) root() Field {
	top, _ := tree(f.schema)
	return Field{Type: Struct, Fields: f.fields(top.below)}
}

func (f *footer) fields(nodes []node) []Field {
	return lists.Map(nodes, f.field)
}

func (f *footer) field(n node) Field {
	field := Field{Name: n.name, ID: n.id, Type: n.duckType}
	for len(n.below) == 1 && n.below[0].duckType == n.duckType { // a mere wrapper
		n = n.below[0]
	}
	elementType, isList := strings.CutSuffix(n.duckType, "[]")
	switch {
	case isList && len(n.below) == 1 && n.below[0].duckType == elementType:
		field.Type, field.Fields = List, f.fields(n.below)
	case isList: // in the older layouts, the node that repeats is itself the element
		n.duckType = elementType
		field.Type, field.Fields = List, []Field{f.field(n)}
	case strings.HasPrefix(n.duckType, Map+"(") && len(n.below) == 2:
		field.Type, field.Fields = Map, f.fields(n.below)
	case strings.HasPrefix(n.duckType, Struct+"("):
		field.Type, field.Fields = Struct, f.fields(n.below)
	case n.int96:
		field.Int96, field.Julian = true, f.julianInt96
	case n.duckType == "DATE" || n.duckType == Instant: // Spark's times without a zone are newer than its change of calendar
		field.Julian = f.julianDates
	}
	return field
}
