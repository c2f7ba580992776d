package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine/fault"
)

func (a *app) showCommand() *cobra.Command {
	var verdicts []string
	const short = "Show a run or some of its results, with the queries and rows that differ"
	command := a.commandOnRun("show RUN [RESULT…]", short, func(ctx context.Context, id int64, args []string) error {
		run, err := benchmarks.Get(ctx, a.workspace, id, benchmarks.Page{})
		if err != nil {
			return err
		}
		if len(args) == 1 && verdicts == nil {
			a.printRun(run, true)
			a.nextIfStopped(run)
			return a.document(run)
		}
		if err := a.keepResults(ctx, run, args[1:], verdicts); err != nil {
			return err
		}
		for _, result := range run.Results {
			a.printResult(result, run.Header, true)
			a.say("")
		}
		all := counted(run.Summary.Total, "result")
		a.say("%s", a.faint(fmt.Sprintf("That is %d of the %s of run %d.", len(run.Results), all, id)))
		return a.document(run)
	})
	command.Long = short + ". A RESULT is a number or a question's id."
	command.Flags().StringSliceVar(&verdicts, "verdicts", nil, "only the results that are good, bad or needs_review")
	return command
}

// keepResults leaves a run with the results that have one of some names, if any are given, and likewise of some verdicts.
func (a *app) keepResults(ctx context.Context, run *benchmarks.Run, names, verdicts []string) error {
	for _, verdict := range verdicts {
		if !slices.Contains([]string{"good", "bad", "needs_review"}, verdict) {
			return fault.Errorf(fault.Invalid, "%s takes good, bad and needs_review, not %q", fault.Option("verdicts"), verdict)
		}
	}
	numbers, err := benchmarks.Numbers(ctx, a.workspace, run.ID, names)
	run.Results = slices.DeleteFunc(run.Results, func(r benchmarks.Result) bool {
		return numbers != nil && !slices.Contains(numbers, r.Number) ||
			verdicts != nil && !slices.Contains(verdicts, string(r.Verdict))
	})
	return err
}
