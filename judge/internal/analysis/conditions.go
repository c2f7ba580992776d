package analysis

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// Condition is a test, a LIMIT, a number or a measure on which a query's rows depend.
type Condition struct {
	Shape     string   // with Bounds, the same for a condition that another query has too
	Bounds    []string // the values that it compares with, worked out
	Literals  []string // the constants as its author wrote them
	Columns   []string // bare names in lower case, with those behind an alias
	Table     string   // of Columns[0], if the query says which
	Test      string   // if it tests one column of one row: that as SQL of a column called value
	Required  bool     // it is a Test that every row must meet
	Counts    bool     // it is a LIMIT, or may be about a number of rows
	Measures  bool     // it is a sort key, an aggregate or the like, and no test
	OfGroup   bool     // it has an aggregate
	ReadsTime bool     // it reads the clock
	SeeksNull bool     // it is IS NULL or IS NOT NULL

	statement *engine.Statement
	index     int
	isTest    bool
}

// Conditions lists those of a statement whose Inputs are not Partial.
func (a Analyzer) Conditions(ctx context.Context, statement *engine.Statement) (conditions []Condition, err error) {
	isWritten := writtenIn(statement)
	aliases := aliasesOf(statement.Tree)
	tables := a.tableAliases(statement)
	for index, found := range findSites(statement.Tree, isWritten) {
		if found.kind == limitSite && !slices.ContainsFunc(statement.AllTokens(), isLimit) {
			continue // a translation added it
		}
		c := Condition{
			Shape:     found.shape(),
			Literals:  literalsIn(found.node, isWritten),
			Columns:   columnsIn(found.node, aliases),
			Counts:    found.kind == limitSite || found.node.Has(isCount),
			Measures:  found.kind == measureSite || found.kind == rankingSite,
			OfGroup:   found.node.Has(isAggregate, sqltree.Subquery),
			ReadsTime: found.node.Has(a.session.IsClock),
			SeeksNull: found.node.TestsNull(),
			statement: statement,
			index:     index,
			isTest:    found.kind == testSite,
		}
		if c.Bounds, err = a.valuesOf(ctx, found.bounds); err != nil {
			return nil, err
		}
		if c.Measures {
			c.Literals = nil // they belong to the tests inside it
		}
		if path := onlyColumn(found); path != nil && (found.bounds != nil || found.node.Is(sqltree.ColumnRef)) {
			c.Columns = append([]string{strings.ToLower(path[len(path)-1])}, c.Columns...)
			if len(path) > 1 {
				c.Table = tables[strings.ToLower(path[len(path)-2])]
			}
			c.Required = !found.optional
			if c.Test, err = a.testOf(ctx, found); err != nil {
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
func onlyColumn(c site) (path []string) {
	if !isOfOneRow(c.node) {
		return nil
	}
	for _, ref := range columnRefs(c.node) {
		if path != nil && !slices.Equal(path, ref.ColumnPath()) {
			return nil
		}
		path = ref.ColumnPath()
	}
	return path
}

func (a Analyzer) testOf(ctx context.Context, c site) (string, error) {
	test := c.node.Clone().SetAlias("")
	for _, ref := range columnRefs(test) {
		ref.Become(sqltree.Column("value"))
	}
	if c.negated {
		test = sqltree.Apply(sqltree.Not, test)
	}
	return a.printExpression(ctx, test)
}

// printExpression gives NULL where a translation raises an error, which TRY could not catch.
func (a Analyzer) printExpression(ctx context.Context, expression sqltree.Node) (string, error) {
	expression = expression.Clone()
	for _, call := range expression.Find(func(n node) bool { return n.FunctionName() == "error" }) {
		call.Become(sqltree.Literal(sqltree.NullLiteral, ""))
	}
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
	for _, miss := range nearMisses(findSites(c.statement.Tree, isWritten)[c.index]) {
		changed := *c.statement
		changed.Tree = c.statement.Tree.Clone()
		place := findSites(changed.Tree, isWritten)[c.index].node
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

// HasIdleClock reports whether a condition reads the clock and comes out the same for every stored row, or may do so.
func (a Analyzer) HasIdleClock(ctx context.Context, inputs Inputs, conditions []Condition) (bool, error) {
	for _, c := range conditions {
		if !c.ReadsTime || !c.isTest {
			continue
		}
		works := false
		for _, table := range inputs.Tables {
			if c.Test == "" || !hasColumn(table, c.Columns[0]) || c.Table != "" && c.Table != table.Name {
				continue
			}
			from, _ := a.session.Scope().Locate(table)
			const query = "SELECT count(DISTINCT %s) > 1 FROM (SELECT %s AS value FROM %s)"
			rows, err := a.session.Trusted(ctx, fmt.Sprintf(query, c.Test, sqltext.QuoteName(c.Columns[0]), from))
			if err != nil {
				return false, err
			}
			works = works || rows[0][0].Text == "true"
		}
		if !works {
			return true, nil
		}
	}
	return false, nil
}
