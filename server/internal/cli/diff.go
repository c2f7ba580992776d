package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/server/internal/service"
)

func (a *app) diffCommand() *cobra.Command {
	const short = "Say what one run fixed and broke of another, and whether that is more than noise"
	command := a.command("diff BEFORE AFTER", short, func(ctx context.Context, args []string) error {
		diff, err := a.diff(ctx, args[0], args[1])
		if err != nil {
			return err
		}
		a.printDiff(diff)
		return a.document(diff)
	})
	command.Example = "  assay diff 1 2\n  assay diff baseline.json 2"
	return command
}

func (a *app) diff(ctx context.Context, before, after string) (*benchmarks.RunDiff, error) {
	id, err := service.RunID(after)
	if err != nil {
		return nil, err
	}
	baseline, err := a.findBaseline(ctx, before)
	if err != nil {
		return nil, err
	}
	return baseline.Diff(ctx, a.workspace, id)
}

// findBaseline takes a run's number, or the path of a run that was exported as JSON.
func (a *app) findBaseline(ctx context.Context, name string) (*benchmarks.Baseline, error) {
	if id, err := service.RunID(name); err == nil {
		return benchmarks.GetBaseline(ctx, a.workspace, id)
	}
	// It is not remembered, as a run that is accepted is exported over it.
	if err := a.guardFiles(ctx, name); err != nil {
		return nil, err
	}
	return benchmarks.ReadBaseline(name)
}

func (t *terminal) printDiff(d *benchmarks.RunDiff) {
	t.printDiffSummary(d)
	t.printShifts(d)
}

func (t *terminal) printDiffSummary(d *benchmarks.RunDiff) {
	was, now := d.SharedBefore.Score(), d.SharedAfter.Score()
	if d.OnlyBefore+d.OnlyAfter > 0 {
		now += " on the questions that both have"
	}
	before := cmp.Or(d.BeforeFile, fmt.Sprint("Run ", d.Before.ID))
	t.say("%s", t.bold(fmt.Sprintf("%s → run %d · accuracy %s → %s", before, d.After.ID, was, now)))
	t.say("%s   %s   %s   %d unchanged",
		t.coloured(judge.Good, fmt.Sprint(len(d.Fixed), " fixed")),
		t.coloured(judge.Bad, fmt.Sprint(len(d.Broken), " broken")),
		t.coloured(judge.NeedsReview, fmt.Sprint(len(d.Undecided), " undecided")), d.Unchanged)
	t.say("%s", d.Conclusion)
	t.printTiming(d.Timing.Times(), d.Timing.TokensUsed())
	for _, change := range d.Changes {
		t.say("%s", t.faint("Changed: "+change.Message))
	}
	if len(d.Changes) == 0 {
		t.say("%s", t.faint("The data, agent, rules and judge are the same."))
	}
}

func (t *terminal) printShifts(d *benchmarks.RunDiff) {
	for _, kind := range []struct {
		outcome string
		verdict judge.Verdict
	}{{"broken", judge.Bad}, {"undecided", judge.NeedsReview}, {"fixed", judge.Good}} {
		for _, shift := range d.Questions {
			if shift.Outcome == kind.outcome && (shift.Outcome != "undecided" || shift.Before.Verdict != shift.After.Verdict) {
				mark := t.coloured(kind.verdict, marks[kind.verdict]+" "+kind.outcome)
				title := t.titled(shift.Question, d.After.Handle(shift.ID, shift.After.Number))
				t.say("\n%s %s\n  %s", mark, title, oneLine(strings.TrimSpace(shift.After.Note+" "+shift.After.Explanation)))
				if shift.After.Fix != "" {
					t.say("  %s", oneLine(shift.After.Fix))
				}
			}
		}
	}
}
