package analysis

import (
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/sqltree"
)

// FormulaPrefix stands before the name of each column in a Formula's SQL.
const FormulaPrefix = "the "

// Formula is an expression of one row that a query works out, such as price * quantity.
type Formula struct {
	SQL      string
	Columns  []string // in lower case
	Compares bool     // it compares or subtracts
}

// Formulas returns the outermost such expressions of some statements, and the arithmetic inside them.
func (a Analyzer) Formulas(ctx context.Context, statements ...*engine.Statement) (formulas []Formula, err error) {
	const most = 16
	var found []node
	for _, statement := range statements {
		found = append(found, formulasIn(statement.Tree, false)...)
	}
	seen := map[string]bool{}
	for _, expression := range found {
		if seen[expression.Shape()] || len(formulas) == most {
			continue
		}
		seen[expression.Shape()] = true
		f := Formula{Compares: expression.Has(func(n node) bool { return n.Compares() || n.FunctionName() == "-" })}
		expression = expression.Clone().SetAlias("")
		for _, ref := range columnRefs(expression) {
			name := strings.ToLower(ref.ColumnName())
			f.Columns = append(f.Columns, name)
			ref.SetColumnPath([]string{FormulaPrefix + name})
		}
		if f.SQL, err = a.printExpression(ctx, expression); err != nil {
			return nil, err
		}
		formulas = append(formulas, f)
	}
	return formulas, nil
}

func formulasIn(n node, inside bool) (found []node) {
	isWorkedOut := n.IsExpression() && !n.Is(sqltree.ColumnRef, sqltree.Conjunction) && isOfOneRow(n) && !isConstant(n)
	if isWorkedOut && (!inside || slices.Contains([]string{"*", "+", "-"}, n.FunctionName())) {
		found = append(found, n)
	}
	for _, child := range n.Children() {
		found = append(found, formulasIn(child, inside || isWorkedOut && !n.Compares())...)
	}
	return found
}
