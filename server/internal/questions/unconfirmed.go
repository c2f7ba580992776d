package questions

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
)

// AddUnconfirmed adds a draft's new questions to an agent's benchmark. Unlike Import, it never replaces a ground truth.
func AddUnconfirmed(
	ctx context.Context, workspace *engine.Workspace, name string, draft *datasets.Benchmark, dialect string,
) (*Imported, error) {
	report := &Imported{}
	version, err := edit(ctx, workspace, name, func(d *agent.Definition) error {
		if own := cmp.Or(d.Dialect, "duckdb"); dialect != "" && !strings.EqualFold(dialect, own) {
			return fault.Errorf(fault.Conflict, "the draft's queries are in the dialect %s, and agent %s has %s: "+
				"audit the log in that dialect, or change the agent's", dialect, d.Name, own)
		}
		report.Added = 0
		for _, drafted := range draft.Questions {
			q := stored(drafted)
			q.ID, q.Unconfirmed = "", true
			if strings.EqualFold(q.Catalog, d.Catalog) {
				q.Catalog = ""
			}
			if appendNew(d, q) == nil { // its only error is that the benchmark has the question
				report.Added++
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if known := len(draft.Questions) - report.Added; known > 0 {
		report.Notes = []string{fmt.Sprintf("The benchmark has %d of them already, and those were left as they are.", known)}
	}
	report.Version, report.Total = version.Number, len(version.Definition.Benchmark)
	return report, nil
}

// Confirm accepts a question's ground truth. checked is the query that the person saw, in case it has been edited since.
func Confirm(ctx context.Context, workspace *engine.Workspace, name, id, checked string) (*Saved, error) {
	return editOne(ctx, workspace, name, func(d *agent.Definition) (int, error) {
		at, err := find(d, id)
		if err != nil {
			return 0, err
		}
		q := d.Benchmark[at]
		switch {
		case q.ExpectedSQL != checked:
			return 0, fault.Errorf(fault.Conflict, "question %s has another query than the one that you checked: look again", id)
		case q.ExpectedSQL+q.ExpectedAnswer+q.Note+q.Expect == "" && q.ExpectedResult == nil:
			return 0, fault.Errorf(fault.Conflict, "question %s has no ground truth to accept: write its query first", id)
		}
		q.Unconfirmed = false
		replace(d, at, q)
		return at, nil
	})
}
