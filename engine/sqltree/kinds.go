package sqltree

import (
	"slices"
	"strings"
)

// Kind is what a node is. A node that only holds others, such as an entry of WITH, has none.
type Kind string

// The kinds of expression.
const (
	Constant    Kind = "CONSTANT"
	ColumnRef   Kind = "COLUMN_REF"
	Position    Kind = "POSITIONAL_REFERENCE" // #2
	Star        Kind = "STAR"
	Parameter   Kind = "PARAMETER"
	Function    Kind = "FUNCTION" // an aggregate too, and an operator such as + or LIKE
	Window      Kind = "WINDOW"
	Lambda      Kind = "LAMBDA"
	Cast        Kind = "CAST"
	TypeName    Kind = "TYPE"
	Collate     Kind = "COLLATE"
	Case        Kind = "CASE"
	Comparison  Kind = "COMPARISON"
	Between     Kind = "BETWEEN"
	Conjunction Kind = "CONJUNCTION"
	Operator    Kind = "OPERATOR"
	Subquery    Kind = "SUBQUERY"
)

// The kinds of query that only read, and of their modifiers.
const (
	SelectQuery    Kind = "SELECT_NODE"
	SetOperation   Kind = "SET_OPERATION_NODE"
	RecursiveQuery Kind = "RECURSIVE_CTE_NODE"

	DistinctClause Kind = "DISTINCT_MODIFIER"
	OrderClause    Kind = "ORDER_MODIFIER"
	LimitClause    Kind = "LIMIT_MODIFIER"
)

// The kinds of item in FROM.
const (
	NoTable       Kind = "EMPTY"
	BaseTable     Kind = "BASE_TABLE"
	DerivedTable  Kind = "DERIVED_TABLE" // DuckDB calls it SUBQUERY, as it does the expression
	Values        Kind = "EXPRESSION_LIST"
	TableFunction Kind = "TABLE_FUNCTION"
	Join          Kind = "JOIN"
	Pivot         Kind = "PIVOT"
	Show          Kind = "SHOW_REF" // DESCRIBE too
)

// Kind returns what a node is.
func (n Node) Kind() Kind {
	if class := n.Text("class"); class != "" {
		return Kind(class)
	}
	if kind := Kind(n.Text("type")); kind != Subquery {
		return kind
	}
	return DerivedTable
}

// Is reports whether a node is of one of the kinds.
func (n Node) Is(kinds ...Kind) bool { return slices.Contains(kinds, n.Kind()) }

// IsExpression reports whether a node stands for a value.
func (n Node) IsExpression() bool { return n.Text("class") != "" }

// IsQuery also holds for INSERT, COPY and the like, which DuckDB parses as queries inside WITH.
func (n Node) IsQuery() bool { return strings.HasSuffix(n.Text("type"), "_NODE") }

// OfKind is Is as a test, for Has and the like.
func OfKind(kinds ...Kind) func(Node) bool { return func(n Node) bool { return n.Is(kinds...) } }

// Op is what a Comparison, a Conjunction or an Operator does.
type Op string

// The operations that assay looks for.
const (
	Equal       Op = "COMPARE_EQUAL"
	NotEqual    Op = "COMPARE_NOTEQUAL"
	Less        Op = "COMPARE_LESSTHAN"
	AtMost      Op = "COMPARE_LESSTHANOREQUALTO"
	Greater     Op = "COMPARE_GREATERTHAN"
	AtLeast     Op = "COMPARE_GREATERTHANOREQUALTO"
	Distinct    Op = "COMPARE_DISTINCT_FROM"
	NotDistinct Op = "COMPARE_NOT_DISTINCT_FROM"
	In          Op = "COMPARE_IN"
	NotIn       Op = "COMPARE_NOT_IN"
	And         Op = "CONJUNCTION_AND"
	Or          Op = "CONJUNCTION_OR"
	Not         Op = "OPERATOR_NOT"
	IsNull      Op = "OPERATOR_IS_NULL"
	IsNotNull   Op = "OPERATOR_IS_NOT_NULL"
	Coalesce    Op = "OPERATOR_COALESCE"
	Try         Op = "OPERATOR_TRY"
	Grouping    Op = "GROUPING_FUNCTION"
)

// Op returns what an expression does.
func (n Node) Op() Op { return Op(n.Text("type")) }

// SetOp makes it do something else.
func (n Node) SetOp(op Op) Node { return n.set("type", string(op)) }

// Compares reports whether a node is a Comparison, BETWEEN, or IN with a list.
func (n Node) Compares() bool { return strings.HasPrefix(n.Text("type"), "COMPARE_") }

// TestsNull reports whether a node is IS NULL or IS NOT NULL.
func (n Node) TestsNull() bool { return n.Op() == IsNull || n.Op() == IsNotNull }

var patternFunctions = strings.Fields(`~~ !~~ ~~* !~~* like_escape ilike_escape not_like_escape not_ilike_escape
	starts_with ends_with prefix suffix contains`)

// MatchesPattern reports whether a node compares a text with a part of one, as LIKE does.
func (n Node) MatchesPattern() bool { return slices.Contains(patternFunctions, n.FunctionName()) }

// LiteralKind is how a Constant is written.
type LiteralKind string

// The kinds of literal.
const (
	NullLiteral    LiteralKind = "NULL_LITERAL"
	BooleanLiteral LiteralKind = "BOOLEAN"
	IntegerLiteral LiteralKind = "INTEGER"
	NumericLiteral LiteralKind = "NUMERIC" // with a point or an exponent
	StringLiteral  LiteralKind = "STRING"
)
