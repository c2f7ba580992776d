package cli

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
)

func (a *app) relabelCommand() *cobra.Command {
	var comment string
	const short = "Give a result your own verdict: good, bad, or as_graded to put the grader's back"
	command := a.commandOnRun("relabel RUN RESULT VERDICT", short, func(ctx context.Context, id int64, args []string) error {
		number, err := strconv.Atoi(args[1])
		if err != nil {
			return fault.Errorf(fault.Invalid, "%q is not a result's number: assay show %d gives them", args[1], id)
		}
		review := benchmarks.NewReview{Verdict: judge.Verdict(args[2]), Comment: comment}
		if err := a.service.Relabel(ctx, id, number, review); err != nil {
			return err
		}
		return a.printRelabelled(ctx, id, number)
	})
	command.Flags().StringVar(&comment, "comment", "", "why")
	return command
}

func (a *app) printRelabelled(ctx context.Context, id int64, number int) error {
	run, err := benchmarks.GetHeader(ctx, a.workspace, id)
	if err != nil {
		return err
	}
	result, err := benchmarks.GetResult(ctx, a.workspace, id, number)
	if err != nil {
		return err
	}
	a.printResult(*result, run.Mode, false)
	a.say("Run %d now has an accuracy of %s.", id, accuracy(run.Summary))
	a.next("show", fmt.Sprint(id))
	return a.document(result)
}
