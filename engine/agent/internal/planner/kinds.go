package planner

import (
	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/engine/plan"
	"github.com/assay-eval/assay/engine/result"
)

// What the name of a table or a column says it is.
var (
	isSale   = naming.AnyWord("order sale purchase transaction invoice booking trade")
	isPerson = naming.AnyWord(`customer client user person salesperson employee member patient
		supplier vendor merchant store`)
	isMoneyTable = naming.AnyWord("sale payment expense refund donation")
	isQuantity   = naming.AnyWord("quantity unit")
	isRevenue    = naming.AnyWord("revenue sale turnover amount total subtotal value extended")
	isNoRevenue  = naming.AnyWord("tax fee discount refund cost quantity unit count number dose weight expense")
)

// isMainAmount holds for the money that a row is about, unlike its tax or its fee.
func isMainAmount(c *plan.Column) bool {
	return (c.Role == plan.Amount || c.Role == plan.Metric) && isRevenue(c.Words) && !isNoRevenue(c.Words)
}

func isYear(c *plan.Column) bool { return c.Role == plan.Year || c.Words == "year" }

// namesRows reports whether a column tells its table's rows apart.
func namesRows(c *plan.Column) bool { return c.Unique || c == c.Table.Name() }

var isRate = naming.AnyWord("price cost salary rate ratio percent percentage average score rating age level balance limit per")

// addsUp holds for an amount, and for whole numbers of things, such as cups.
func addsUp(c *plan.Column) bool {
	isThings := c.Kind() == result.Integer && naming.Plural(c.Words) == c.Words && !isRate(c.Words)
	return c.Role == plan.Amount || c.Role == plan.Metric || isThings
}
