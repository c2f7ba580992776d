package dialect

import (
	"strconv"
	"strings"
	"sync"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltree"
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
	e.spansRows = e.spansRows && !e.node.Is(sqltree.Subquery)
	e.typ = sync.OnceValue(func() string { return t.inferType(e.node) })
	if e.size > t.budget {
		return t.tooLarge()
	}
	return e
}

// finishArguments returns the arguments of a translated call.
func (t *translator) finishArguments(call node) []*expr {
	return lists.Map(call.HeldArguments(), t.finish)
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
		kind, function := v.Kind(), v.FunctionName()
		if v.IsExpression() {
			e.size++
		}
		e.queries = e.queries || kind == sqltree.Subquery
		e.volatile = e.volatile || function == "random" || function == "uuid"
		e.spansRows = e.spansRows || kind == sqltree.Window || v.Op() == sqltree.Grouping || duckAggregates[function]
		if kind == sqltree.ColumnRef || kind == sqltree.Subquery || e.spansRows || e.volatile {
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
		lost := &expr{node: sqltree.Literal(sqltree.BooleanLiteral, "false"), size: 1, doubtful: true}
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
	c.node = e.node.Copy().SetAlias(alias)
	return &c
}

// literal returns the text of a string or number constant.
func (e *expr) literal() (string, bool) {
	return e.node.Literal(), e.node.Is(sqltree.Constant) && e.node.LiteralKind() != sqltree.NullLiteral
}

func (e *expr) integer() (int, bool) {
	n, err := strconv.Atoi(e.node.Literal())
	return n, err == nil
}

func (t *translator) string(value string) *expr {
	return t.finish(sqltree.Literal(sqltree.StringLiteral, value))
}
func (t *translator) integer(n int) *expr { return t.finish(sqltree.Integer(n)) }

// reference names a column or variable that holds the values of e.
func reference(e *expr, names ...string) *expr {
	return (&expr{node: sqltree.Column(names...), size: 1}).like(e)
}

// unknown stands for an expression that could not be translated or found.
func unknown() *expr {
	return (&expr{node: sqltree.Literal(sqltree.NullLiteral, ""), size: 1}).typed("")
}

func set(words string) map[string]bool {
	s := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		s[word] = true
	}
	return s
}
