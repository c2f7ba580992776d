package dialect

import (
	"maps"
	"strconv"
	"strings"
	"sync"
)

// expr is a translated expression. It stands in the tree in place of its node, which
// tells finished parts from the rest. One may be used in many places, so it never changes.
type expr struct {
	node      node
	typ       func() string // the DuckDB type, "" if unknown; lazy, as it may cost a call to the host
	tag       string        // a finer type of the dialect's own, which the tables set and test
	size      int           // nodes, counting a shared part each time it is used
	closed    bool          // reads no column, so DuckDB can take it for a constant
	volatile  bool
	queries   bool  // holds a subquery
	spansRows bool  // holds an aggregate or window function, outside any subquery
	whole     *expr // SQLite: a test of whether this DOUBLE is an integer there, which can differ from row to row
	doubtful  bool  // SQLite: the value depends on such a test that is no longer at hand, as outside its subquery
	// SQLite: this is such a test, and rests on how a column is stored. Once it is out of reach it counts as
	// false rather than doubtful. Otherwise no sum of prices could be divided outside its subquery.
	fromStorage bool

	arity int                 // of a lambda
	call  func([]*expr) *expr // translates a lambda's body for the given arguments
}

// finish makes an expr of a node whose parts are all translated.
func (t *translator) finish(v any) *expr {
	if e, ok := v.(*expr); ok {
		return e
	}
	e := &expr{node: v.(node), closed: true}
	e.measure(e.node)
	e.spansRows = e.spansRows && e.node.Text("class") != "SUBQUERY"
	e.typ = sync.OnceValue(func() string { return t.inferType(e.node) })
	if e.size > t.budget {
		return t.tooLarge()
	}
	return e
}

func (e *expr) measure(v any) {
	switch v := v.(type) {
	case *expr:
		e.size += v.size
		e.closed = e.closed && v.closed
		e.doubtful = e.doubtful || v.doubtful
		e.volatile = e.volatile || v.volatile
		e.spansRows = e.spansRows || v.spansRows
		e.queries = e.queries || v.queries
		e.fromStorage = e.fromStorage || v.fromStorage
	case []any:
		for _, item := range v {
			e.measure(item)
		}
	case node:
		class, function := v.Text("class"), v.Text("function_name")
		if class != "" {
			e.size++
		}
		e.queries = e.queries || class == "SUBQUERY"
		e.volatile = e.volatile || function == "random" || function == "uuid"
		e.spansRows = e.spansRows || class == "WINDOW" || v.Text("type") == "GROUPING_FUNCTION" || duckAggregates[function]
		if class == "COLUMN_REF" || class == "SUBQUERY" || e.spansRows || e.volatile {
			e.closed = false
		}
		for _, item := range v {
			e.measure(item)
		}
	}
}

// typed returns e with its type known.
func (e *expr) typed(typ string) *expr {
	c := *e
	c.typ = func() string { return typ }
	return &c
}

// like returns e with the type and tag of another.
func (e *expr) like(other *expr) *expr {
	c := *e
	c.typ = other.typ
	c.tag = other.tag
	c.whole = nil
	if other.whole != nil && !other.whole.fromStorage { // which reads columns that are out of reach here
		lost := &expr{node: constantNode("BOOLEAN", "false"), size: 1, doubtful: true}
		c.whole = lost.typed("BOOLEAN")
	}
	return &c
}

func (e *expr) tagged(tag string) *expr {
	c := *e
	c.tag = tag
	c.whole = nil
	return &c
}

func (e *expr) named(alias string) *expr {
	c := *e
	c.node = with(e.node, node{"alias": alias})
	return &c
}

// literal returns the text of a string or number constant.
func (e *expr) literal() (string, bool) {
	value, kind := literalOf(e.node)
	return value, kind != "" && kind != "NULL_LITERAL"
}

func (e *expr) integer() (int, bool) {
	value, _ := e.literal()
	n, err := strconv.Atoi(value)
	return n, err == nil
}

func literalOf(n node) (value, kind string) {
	literal := n.Node("literal")
	return literal.Text("text"), literal.Text("kind")
}

func constantNode(kind, value string) node {
	return node{"class": "CONSTANT", "type": "VALUE_CONSTANT", "literal": node{"kind": kind, "text": value}}
}

func (t *translator) string(value string) *expr { return t.finish(constantNode("STRING", value)) }
func (t *translator) integer(n int) *expr       { return t.finish(constantNode("INTEGER", strconv.Itoa(n))) }

func columnNode(names ...string) node {
	return node{"class": "COLUMN_REF", "type": "COLUMN_REF", "column_names": anys(names)}
}

// reference names a column or variable that holds the values of e.
func reference(e *expr, names ...string) *expr {
	return (&expr{node: columnNode(names...), size: 1}).like(e)
}

// unknown stands for an expression that could not be translated or found.
func unknown() *expr {
	return (&expr{node: constantNode("NULL_LITERAL", ""), size: 1}).typed("")
}

// plain returns a copy of v that holds only nodes. swap may put another node in an expr's place.
func plain(v any, swap func(*expr) node) any {
	switch v := v.(type) {
	case *expr:
		return plain(swap(v), swap)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = plain(item, swap)
		}
		return items
	case node:
		n := make(node, len(v))
		for key, item := range v {
			if !strings.HasPrefix(key, "query_location") {
				n[key] = plain(item, swap)
			}
		}
		return n
	}
	return v
}

func ownNode(e *expr) node { return e.node }

// with returns a shallow copy of n with some fields changed.
func with(n, changes node) node {
	c := maps.Clone(n)
	maps.Copy(c, changes)
	return c
}

func anys[T any](items []T) []any { return mapped(items, func(item T) any { return item }) }

func mapped[T, U any](items []T, f func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}

func set(words string) map[string]bool {
	s := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		s[word] = true
	}
	return s
}
