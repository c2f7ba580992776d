package analysis

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/sqltree"
)

// Origin is what a query's text says about one column of its result. It follows aliases by name, so it may say too much.
type Origin struct {
	Name      string         // as written, or "" if the engine made it up
	Sources   []string       // the columns and aliases behind it, in lower case
	Tables    []engine.Table // that have those columns, as far as their qualifiers tell
	Functions []string
	Texts     []string // its string constants
	Fillers   []string // the constants that it gives in place of NULL

	Aggregated bool
	Distinct   bool // an aggregate takes each value once
	SortKey    bool
	Rounds     bool // after any aggregate
	Decimals   *int // to which it is rounded last, if the query says so
}

// Calls reports whether one of some functions or operators makes the column.
func (o Origin) Calls(functions ...string) bool {
	return slices.ContainsFunc(o.Functions, func(name string) bool { return slices.Contains(functions, name) })
}

// Origins returns that of each column.
func (a Analyzer) Origins(statement *engine.Statement) []Origin {
	names := a.GivenNames(statement)
	aliased := definitions(statement.Tree)
	tables, _ := a.session.TablesOf(statement)
	tableNames := a.tableAliases(statement)
	origins := make([]Origin, len(statement.Columns))
	for i, column := range statement.Columns {
		o := &origins[i]
		if names[i] != "" {
			o.Name = column.Name
		}
		eachPart(statement.Tree, aliased, statement, i, func(part node, at within) {
			o.note(part)
			o.Tables = append(o.Tables, tablesBehind(part, tables, tableNames)...)
			// A cast inside a call only gives an operand its type.
			if !at.aggregate && !at.cut && (isRound(part) || !at.call && isRounding(part) && !part.Has(isCut)) {
				if !at.product && o.Decimals == nil {
					o.Decimals = decimalsOf(part)
				}
				o.Rounds = true
			}
		})
	}
	for _, order := range statement.Tree.OrderBy() {
		for _, i := range sortedColumns(order.SortedBy(), statement) {
			origins[i].SortKey = true
		}
	}
	return origins
}

func (o *Origin) note(part node) {
	switch {
	case part.Is(sqltree.ColumnRef):
		o.Sources = append(o.Sources, strings.ToLower(part.ColumnName()))
	case part.LiteralKind() == sqltree.StringLiteral:
		o.Texts = append(o.Texts, part.Literal())
	case part.FunctionName() != "":
		o.Functions = append(o.Functions, part.FunctionName())
		o.Aggregated = o.Aggregated || isAggregate(part)
		o.Distinct = o.Distinct || part.IsDistinct()
	}
	for _, filler := range fillersOf(part) {
		for filler.Is(sqltree.Cast) {
			filler = filler.Child()
		}
		if filler.Is(sqltree.Constant) && filler.LiteralKind() != sqltree.NullLiteral {
			o.Fillers = append(o.Fillers, filler.Literal())
		}
	}
}

func tablesBehind(ref node, tables []engine.Table, byAlias map[string]string) []engine.Table {
	path := ref.ColumnPath()
	return lists.Filter(tables, func(table engine.Table) bool {
		named := ""
		if len(path) > 1 {
			named = byAlias[strings.ToLower(path[len(path)-2])]
		}
		return len(path) > 0 && (named == "" || named == table.Name) && hasColumn(table, ref.ColumnName())
	})
}

// fillersOf returns what an expression gives where a value is NULL. The ELSE 0 of a sum stands for no rows.
func fillersOf(n node) (fillers []node) {
	switch {
	case n.Op() == sqltree.Coalesce:
		return n.Operands()[1:]
	case n.FunctionName() == "ifnull":
		return n.Arguments()[1:]
	case !n.Is(sqltree.Case):
		return nil
	}
	for i, when := range n.Whens() {
		if when.Op() == sqltree.IsNull {
			fillers = append(fillers, n.Thens()[i])
		}
	}
	if number, isNumber := numberOf(n.Else()); isNumber && number == 0 || n.Whens()[0].Op() == sqltree.IsNotNull {
		fillers = append(fillers, n.Else())
	}
	return fillers
}

var exactTypes = strings.Fields("decimal numeric integer int bigint smallint hugeint")

func isRound(n node) bool { return n.FunctionName() == "round" || n.FunctionName() == "round_even" }

func isCut(n node) bool {
	return slices.Contains([]string{"trunc", "floor", "ceil", "ceiling", "//"}, n.FunctionName())
}

// isRounding holds for a cast too, as a DECIMAL or an integer has no room for more decimals.
func isRounding(n node) bool {
	return isRound(n) || n.Is(sqltree.Cast) && slices.Contains(exactTypes, strings.ToLower(n.CastType())) && !isConstant(n)
}

// decimalsOf returns those of a rounding, if they are a constant.
func decimalsOf(rounding node) *int {
	sizes := rounding.Arguments()
	if !isRound(rounding) {
		sizes = rounding.CastSizes()
	}
	if len(sizes) < 2 {
		return new(0)
	}
	given := sizes[1]
	for given.Is(sqltree.Cast) {
		given = given.Child()
	}
	if decimals, err := strconv.Atoi(given.Literal()); err == nil {
		return &decimals
	}
	return nil
}

// definitions returns the expressions behind each name: by an alias, in the later branches of a union, or by a list of names.
func definitions(tree node) map[string][]node {
	defined := tree.Aliased()
	define := func(names []string, query node) {
		for i, name := range names {
			defined[strings.ToLower(name)] = append(defined[strings.ToLower(name)], selectedAt(query, i, len(names))...)
		}
	}
	for n := range tree.All() {
		if n.Is(sqltree.SetOperation) {
			nameOf := func(item node) string { return cmp.Or(item.Alias(), item.ColumnName()) }
			define(lists.Map(n.Operands()[0].SelectList(), nameOf), n)
		}
		define(n.CTEColumns(), n.CTEQuery())
		define(n.ColumnAliases(), n.Query())
	}
	return defined
}

// within says what stands around a part of an expression.
type within struct{ call, aggregate, product, cut bool }

// eachPart visits the expressions that make a column, outermost first. tree is the statement's, or a copy of it.
func eachPart(tree node, aliased map[string][]node, statement *engine.Statement, column int, visit func(node, within)) {
	seen := map[string]bool{}
	var follow func(n node, at within)
	follow = func(n node, at within) {
		visit(n, at)
		at.aggregate = at.aggregate || isAggregate(n)
		at.call = at.call || n.Is(sqltree.Function)
		at.cut = at.cut || isCut(n)
		at.product = at.product || n.FunctionName() == "*" || n.FunctionName() == "/"
		parts := n.Children()
		switch name := strings.ToLower(n.ColumnName()); {
		case name != "" && !seen[name]:
			seen[name] = true
			parts = aliased[name]
		case n.Is(sqltree.SelectQuery):
			parts = n.SelectList()
		}
		for _, part := range parts {
			follow(part, at)
		}
	}
	roots := selectedAt(tree, column, len(statement.Columns))
	if roots == nil {
		roots = []node{sqltree.Column(statement.Columns[column].Name)}
	}
	for _, root := range roots {
		follow(root, within{})
	}
}

// selectedAt returns a column's expression in each branch of a query, or nil where a * hides it.
func selectedAt(query node, column, width int) (found []node) {
	for _, branch := range query.Operands() {
		found = append(found, selectedAt(branch, column, width)...)
	}
	selected := query.SelectList()
	if len(selected) == width && !slices.ContainsFunc(selected, sqltree.OfKind(sqltree.Star)) {
		found = append(found, selected[column])
	}
	return found
}

// sortedColumns returns the columns of the result that a top-level sort key names or repeats.
func sortedColumns(key node, statement *engine.Statement) []int {
	width := len(statement.Columns)
	found := outputColumns(key, statement.Tree, statement.Columns)
	for i := range width {
		if slices.ContainsFunc(selectedAt(statement.Tree, i, width), func(n node) bool { return n.Shape() == key.Shape() }) {
			found = append(found, i)
		}
	}
	return lists.Filter(found, func(i int) bool { return i >= 0 && i < width })
}

// SortNames returns the names in a query's top-level sort keys, and those behind them.
func SortNames(statement *engine.Statement) (names []string) {
	aliases := aliasesOf(statement.Tree)
	for _, order := range statement.Tree.OrderBy() {
		names = append(names, columnsIn(order, aliases)...)
		for _, i := range sortedColumns(order.SortedBy(), statement) {
			names = append(names, statement.Columns[i].Name)
		}
	}
	return names
}
