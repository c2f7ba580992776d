package analysis

import (
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/sqltree"
	"github.com/assay-eval/assay/judge/internal/condition"
)

// Condition is a test, a LIMIT, a number or a measure on which a query's rows depend.
type Condition struct {
	Shape     string   // with Bounds, the same for a condition that another query has too
	Bounds    []string // the values that it compares with, worked out
	Literals  []string // the constants as its author wrote them
	Columns   []string // bare names in lower case, with those behind an alias
	Table     string   // of Columns[0], if the query says which
	Test      string   // if it tests one column of one row: that as SQL of a column called value
	Counts    bool     // it is a LIMIT, or may be about a number of rows
	ReadsTime bool     // it reads the clock
	SeeksNull bool     // it is IS NULL or IS NOT NULL

	statement *engine.Statement
	index     int
}

// Conditions lists those of a statement whose Inputs are not Partial.
func (a Analyzer) Conditions(ctx context.Context, statement *engine.Statement) ([]Condition, error) {
	isWritten := writtenIn(statement)
	aliases := aliasesOf(statement.Tree)
	tables := a.tableAliases(statement)
	var conditions []Condition
	for index, found := range condition.Find(statement.Tree, isWritten) {
		if found.Kind == condition.Limit && !slices.ContainsFunc(statement.AllTokens(), isLimit) {
			continue // a translation added it
		}
		c := Condition{
			Shape:     found.Shape(),
			Literals:  condition.Literals(found.Node, isWritten),
			Columns:   columnsIn(found.Node, aliases),
			Counts:    found.Kind == condition.Limit || found.Node.Has(isCount),
			ReadsTime: found.Node.Has(a.session.IsClock),
			SeeksNull: found.Node.TestsNull(),
			statement: statement,
			index:     index,
		}
		var err error
		c.Bounds, err = a.valuesOf(ctx, found.Bounds)
		if err != nil {
			return nil, err
		}
		if found.Kind == condition.Measure || found.Kind == condition.Ranking {
			c.Literals = nil // they belong to the tests inside it
		}
		if path := onlyColumn(found); path != nil && found.Bounds != nil {
			c.Columns = append([]string{strings.ToLower(path[len(path)-1])}, c.Columns...)
			if len(path) > 1 {
				c.Table = tables[strings.ToLower(path[len(path)-2])]
			}
			c.Test, err = a.testOf(ctx, found)
			if err != nil {
				return nil, err
			}
		}
		conditions = append(conditions, c)
	}
	return conditions, nil
}

func isCount(call sqltree.Node) bool { return strings.HasPrefix(call.FunctionName(), "count") }

// tableAliases gives the table that each alias stands for, or "" if it has several meanings.
func (a Analyzer) tableAliases(statement *engine.Statement) map[string]string {
	tables := map[string]string{}
	a.session.Scope().EachTable(statement.Tree, func(node sqltree.Node, table engine.Table) {
		for _, alias := range []string{strings.ToLower(node.Alias()), strings.ToLower(table.Name)} {
			if known, taken := tables[alias]; taken && known != table.Name {
				tables[alias] = ""
			} else {
				tables[alias] = table.Name
			}
		}
	})
	return tables
}

// onlyColumn returns the path of the one column that a test reads in one row, or nil.
func onlyColumn(c condition.Condition) (path []string) {
	if !condition.IsOfOneRow(c.Node) {
		return nil
	}
	for _, ref := range condition.ColumnRefs(c.Node) {
		if path != nil && !slices.Equal(path, ref.ColumnPath()) {
			return nil
		}
		path = ref.ColumnPath()
	}
	return path
}

func (a Analyzer) testOf(ctx context.Context, c condition.Condition) (string, error) {
	test := c.Node.Clone().SetAlias("")
	for _, ref := range condition.ColumnRefs(test) {
		ref.Become(sqltree.Column("value"))
	}
	if c.Negated {
		test = sqltree.Apply(sqltree.Not, test)
	}
	return a.printExpression(ctx, test)
}

func (a Analyzer) printExpression(ctx context.Context, expression sqltree.Node) (string, error) {
	sql, err := a.session.Print(ctx, sqltree.Select(nil, expression))
	return strings.TrimPrefix(sql, "SELECT "), err
}

// valuesOf works out constant expressions, as text. NULL is "".
func (a Analyzer) valuesOf(ctx context.Context, expressions []sqltree.Node) (values []string, err error) {
	for _, expression := range expressions {
		if expression.Is(sqltree.Constant) {
			values = append(values, expression.Literal())
			continue
		}
		sql, err := a.printExpression(ctx, expression)
		if err != nil {
			return nil, err
		}
		rows, err := a.session.Trusted(ctx, "SELECT ("+sql+")::VARCHAR")
		if err != nil {
			return nil, err
		}
		values = append(values, rows[0][0].Text)
	}
	return values, nil
}

// NearMisses returns copies of a condition's statement, on the substitutes, each with that condition just wrong.
func (a Analyzer) NearMisses(ctx context.Context, c Condition) (statements []*engine.Statement, err error) {
	isWritten := writtenIn(c.statement)
	for _, miss := range condition.NearMisses(condition.Find(c.statement.Tree, isWritten)[c.index]) {
		changed := *c.statement
		changed.Tree = c.statement.Tree.Clone()
		place := condition.Find(changed.Tree, isWritten)[c.index].Node
		if alias := place.Alias(); alias != "" {
			miss.SetAlias(alias)
		}
		place.Become(miss)
		statement, err := a.OnSubstitutes(ctx, &changed)
		if err != nil {
			return nil, err
		}
		statements = append(statements, statement)
	}
	return statements, nil
}
