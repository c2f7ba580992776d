package assistant

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/judge/edit"
)

func TestARuleGoesNoFurtherThanTheExpectedQueries(t *testing.T) {
	t.Parallel()
	const (
		paid    = "SELECT sum(o.total) FROM orders o WHERE (o.status = 'paid')"
		all     = "SELECT count(*) FROM orders"
		isPaid  = "orders.status = 'paid'"
		inYear  = "SELECT count(*) FROM orders WHERE fiscal_year = "
		noOrder = "SELECT count(*) FROM stores"
	)
	// The first two questions of each are those of the cause. Each is words, a query and perhaps a group.
	for _, c := range []struct {
		kind      edit.Kind
		sql, want string
		questions [][]string
	}{
		{edit.ConditionAdded, isPaid, "Every query that reads orders must have the condition " + isPaid,
			[][]string{{"Income?", paid}, {"Takings?", paid}, {"Turnover?", paid}, {"Stores?", noOrder}}},
		{edit.ConditionAdded, isPaid, "In questions that say revenue or sell: the status filter for revenue is " + isPaid,
			[][]string{{"Revenue?", paid}, {"What sells?", paid}, {"Our revenues", paid}, {"Sell?", paid}, {"Orders?", all}}},
		{edit.ConditionAdded, isPaid, "",
			[][]string{{"Revenue?", paid}, {"Our revenue", paid}, {"Revenue, paid or not", all}}},
		{edit.ConditionAdded, isPaid, "",
			[][]string{{"Revenue?", paid, "one"}, {"Our revenue", paid, "one"}, {"Revenue in all", paid, "one"}}},
		{edit.ConditionChanged, "orders.fiscal_year = 1", "the column for fiscal is orders.fiscal_year",
			[][]string{{"Fiscal 1?", inYear + "1"}, {"FY1?", inYear + "1"}, {"Fiscal 2?", inYear + "2"}, {"Orders?", all}}},
		{edit.ConditionChanged, "orders.fiscal_year = 1", "", // the word would not reach the questions that failed
			[][]string{{"FY1?", inYear + "1"}, {"FY 1", inYear + "1"},
				{"Fiscal 2?", inYear + "2"}, {"Fiscal 3?", inYear + "3"}, {"Fiscal 4?", inYear + "4"}, {"Orders?", all}}},
		{edit.ConditionRemoved, isPaid, "Do not add the condition",
			[][]string{{"Orders?", all}, {"Sales?", all}}},
		{edit.ConditionRemoved, isPaid, "only if the question asks for it, or says revenue",
			[][]string{{"Orders?", all}, {"Sales?", all}, {"Revenue?", paid}, {"Our revenue", paid}}},
		{edit.Aggregate, "sum(orders.total)", "revenue is sum(orders.total).",
			[][]string{{"Revenue?", paid}, {"Our revenue", paid}, {"Orders?", all}}},
		{edit.Limit, "LIMIT 1", "", [][]string{{"Top order", all + " LIMIT 1"}, {"Best order", all + " LIMIT 1"}}},
	} {
		s := &study{}
		for i, q := range c.questions {
			question := datasets.Question{ID: fmt.Sprint(i), Question: q[0], ExpectedSQL: q[1], Group: strings.Join(q[2:], "")}
			s.entries = append(s.entries, benchmarks.Entry{Position: i, Question: question})
		}
		s.truths = truthsOf(s.entries)
		general := edit.General{Before: "year(orders.day) = 1", After: c.sql, Tables: []string{"orders"}}
		got := s.ruleFor(benchmarks.Cause{Kind: c.kind, SQL: c.sql, Results: []int{1, 2}, Questions: 2, Edit: general}).Text()
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%v gave %q, not %q", c.questions, got, c.want)
		}
	}
}
