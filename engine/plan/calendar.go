package plan

import (
	"context"
	"time"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
)

// FiscalColumn returns a calendar's column for the fiscal year or quarter, or nil.
func (t *Table) FiscalColumn(part Part) *Column {
	return lists.Find(t.Columns, func(c *Column) bool {
		isNamedSo := c.Words == "fiscal "+string(part) || c.Words == "financial "+string(part)
		return isNamedSo && c.Kind() == result.Integer && t.IsCalendar()
	})
}

// findFiscal reads from a calendar when its last fiscal year begins.
func (l learner) findFiscal(ctx context.Context) error {
	calendar := lists.Find(l.Tables, func(t *Table) bool { return t.FiscalColumn(YearNumber) != nil })
	if calendar == nil || calendar.FiscalColumn(YearNumber).Distinct < 2 {
		return nil
	}
	day := lists.Find(calendar.Columns, func(c *Column) bool { return c.Role == Date && c.Unique })
	last, err := l.row(ctx, "SELECT %s, left(min(%s)::VARCHAR, 10) FROM %s GROUP BY 1 ORDER BY 1 DESC NULLS LAST LIMIT 1",
		quoted(calendar.FiscalColumn(YearNumber)), quoted(day), calendar.relation())
	if err != nil {
		return err
	}
	first, _ := time.Parse(time.DateOnly, last[1].Text)
	first = first.AddDate(0, 0, 14) // a year of whole weeks begins near the first of a month
	if ahead := int(integer(last[0])) - first.Year(); ahead == 0 || ahead == 1 {
		l.Fiscal = &Fiscal{Late: int(first.Month()) - 1, Ahead: ahead}
	}
	return nil
}
