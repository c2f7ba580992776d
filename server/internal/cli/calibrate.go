package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/benchmarks/calibration"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge/prose"
	"github.com/assay-eval/assay/server/internal/service"
)

func (a *app) calibrateCommand() *cobra.Command {
	var bounds prose.Bounds
	const short = "Choose the thresholds of the judge of words from some runs' labels and reviews"
	command := a.command("calibrate RUN…", short, func(ctx context.Context, args []string) error {
		if bounds.MaxFalseGood == 0 || bounds.MaxFalseBad == 0 { // which would otherwise mean the default
			return fault.Errorf(fault.Invalid, "no number of labels can show a bound of 0: give 0.001 or more")
		}
		var runs []int64
		for _, arg := range args {
			id, err := service.RunID(arg)
			if err != nil {
				return err
			}
			runs = append(runs, id)
		}
		report, err := a.service.Calibrate(ctx, runs, bounds)
		if err != nil {
			return err
		}
		a.say("%s", report.Message)
		if report.Calibration != nil {
			a.next("regrade", args[0])
		} else if err := a.printToReview(ctx, report.Next); err != nil {
			return err
		}
		return a.conclude(report, report.Calibration != nil)
	})
	flags := command.Flags()
	flags.Float64Var(&bounds.MaxFalseGood, "max-false-good", 0.03, "the share of bad answers that may pass")
	flags.Float64Var(&bounds.MaxFalseBad, "max-false-bad", 0.1, "the share of good answers that the model alone may fail")
	return command
}

// printToReview shows the answers without their verdicts, which would sway the reviewer.
func (a *app) printToReview(ctx context.Context, ids []calibration.ResultID) error {
	for _, id := range ids {
		result, err := benchmarks.GetResult(ctx, a.workspace, id.Run, id.Number)
		if err != nil {
			return err
		}
		expected := cmp.Or(result.ExpectedAnswer, result.ExpectedSQL, result.Note, fmt.Sprintf("%.200s", result.ExpectedResult))
		a.say("\n%s %s", a.bold(fmt.Sprintf("Run %d, result %d:", id.Run, id.Number)), oneLine(result.Question.Question))
		a.say("  %s %s\n  %s   %s", a.faint("expected"), oneLine(expected), a.faint("actual"), oneLine(result.ActualAnswer))
	}
	if len(ids) > 0 {
		a.next("relabel", fmt.Sprint(ids[0].Run), fmt.Sprint(ids[0].Number), "VERDICT")
	}
	return nil
}
