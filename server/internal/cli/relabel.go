package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/judge"
)

func (a *app) relabelCommand() *cobra.Command {
	var comment string
	const short = "Give results your own verdict: good, bad, or as_graded to put the grader's back"
	command := a.commandOnRun("relabel RUN RESULT… VERDICT", short, func(ctx context.Context, id int64, args []string) error {
		last := len(args) - 1
		numbers, err := benchmarks.Numbers(ctx, a.workspace, id, args[1:last])
		if err != nil {
			return err
		}
		review := benchmarks.NewReview{Verdict: judge.Verdict(args[last]), Comment: comment}
		if err := a.service.Relabel(ctx, id, review, numbers...); err != nil {
			return err
		}
		return a.printRelabelled(ctx, id, numbers)
	})
	command.Long = short + ". A RESULT is a number or a question's id. Later runs remember the verdict for the same answer."
	command.Flags().StringVar(&comment, "comment", "", "why")
	return command
}

func (a *app) printRelabelled(ctx context.Context, id int64, numbers []int) error {
	run, err := benchmarks.GetHeader(ctx, a.workspace, id)
	if err != nil {
		return err
	}
	var results []*benchmarks.Result
	for _, number := range numbers {
		result, err := benchmarks.GetResult(ctx, a.workspace, id, number)
		if err != nil {
			return err
		}
		a.printResult(*result, run, false)
		results = append(results, result)
	}
	a.say("Run %d now has an accuracy of %s.", id, accuracy(run.Summary))
	if len(results) == 1 {
		return a.document(results[0])
	}
	return a.document(map[string]any{"results": results})
}
