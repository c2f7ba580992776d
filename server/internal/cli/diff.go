package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/server/internal/service"
)

func (a *app) diffCommand() *cobra.Command {
	const short = "Say what one run fixed and broke of another, and whether that is more than noise"
	return a.command("diff BEFORE AFTER", short, func(ctx context.Context, args []string) error {
		before, beforeErr := service.RunID(args[0])
		after, afterErr := service.RunID(args[1])
		if err := errors.Join(beforeErr, afterErr); err != nil {
			return err
		}
		diff, err := benchmarks.Diff(ctx, a.workspace, before, after)
		if err != nil {
			return err
		}
		a.printDiff(diff)
		a.next("show", fmt.Sprint(after))
		return a.document(diff)
	})
}

func (t *terminal) printDiff(d *benchmarks.RunDiff) {
	was, now := accuracy(d.Before.Summary), accuracy(d.After.Summary)
	t.say("%s", t.bold(fmt.Sprintf("Run %d → run %d · accuracy %s → %s", d.Before.ID, d.After.ID, was, now)))
	t.say("%s   %s   %s   %d unchanged",
		t.coloured(judge.Good, fmt.Sprint(len(d.Fixed), " fixed")),
		t.coloured(judge.Bad, fmt.Sprint(len(d.Broken), " broken")),
		t.coloured(judge.NeedsReview, fmt.Sprint(len(d.Undecided), " undecided")), d.Unchanged)
	t.say("%s", d.Conclusion)
	for _, change := range d.Changes {
		t.say("%s", t.faint("Changed: "+change.Message))
	}
	if len(d.Changes) == 0 {
		t.say("%s", t.faint("The data, agent, rules and judge are the same."))
	}
	for _, kind := range []struct {
		outcome string
		verdict judge.Verdict
	}{{"broken", judge.Bad}, {"undecided", judge.NeedsReview}, {"fixed", judge.Good}} {
		for _, shift := range d.Questions {
			if shift.Outcome == kind.outcome && (shift.Outcome != "undecided" || shift.Before.Verdict != shift.After.Verdict) {
				mark := t.coloured(kind.verdict, marks[kind.verdict]+" "+kind.outcome)
				t.say("\n%s %s\n  %s", mark, oneLine(shift.Question), oneLine(shift.After.Explanation))
			}
		}
	}
}
