package judge

import (
	"context"
	"errors"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge/internal/outcome"
	"github.com/assay-eval/assay/judge/reason"
	"github.com/assay-eval/assay/judge/warning"
)

// manyTableRows is where it takes too long to run the expected query dozens of times.
const manyTableRows = 1_000_000

// gradeChoice grades an answer that differs, if the cause may be a free pick inside the expected query, as in a window.
func (c *comparison) gradeChoice(ctx context.Context) (g Grade, decided bool, err error) {
	choices, err := c.query.choices()
	if choices == nil && err == nil {
		return g, false, nil
	}
	search := outcome.Search{Matcher: c.matcher, Choices: choices, Rows: c.rows, Ordered: c.ordered}
	search.Few = c.brief || c.query.tableRows > manyTableRows
	var found outcome.Kind
	if err == nil {
		found, err = search.Run(ctx)
	}
	if _, blamed := errors.AsType[*failure](err); !blamed && fault.IsOfQuery(err) {
		return NeedsReview.Because(reason.FreePick, "The results differ, but the expected query may be free to pick among rows, "+
			"and trying its other picks failed: %s", sentence(err)), true, nil
	}
	if found == outcome.NoChoice || err != nil {
		return g, false, err
	}
	if choices.OnlyLimits {
		c.warnOfTie()
	} else {
		c.warn(warning.UnstableExpected,
			"The expected query picks among rows that tie, or lists them in no set order: add a sort key.")
	}
	c.noteGap(search.Gap)
	switch {
	case found == outcome.Valid && choices.OnlyLimits:
		return otherPick, true, nil
	case found == outcome.Valid:
		return Good.Because(reason.ValidPick, "The expected query is free to pick among rows, "+
			"and gives the answer's result by another pick."), true, nil
	case found == outcome.WholeTie:
		return allTiedRows, true, nil
	case found == outcome.Possible:
		return NeedsReview.Because(reason.FreePick,
			"The results differ only where the expected query is free to pick among rows. "+
				"The answer may be another valid pick, but none that was tried gives it."), true, nil
	}
	return g, false, nil
}
