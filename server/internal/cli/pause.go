package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
)

func (a *app) pauseCommand() *cobra.Command {
	return a.stopCommand("pause RUN", "Stop a run, in whichever process it is, so that it can be resumed", a.service.Pause)
}

func (a *app) cancelCommand() *cobra.Command {
	return a.stopCommand("cancel RUN", "Stop a run for good; its results so far stay", a.service.Cancel)
}

func (a *app) stopCommand(use, short string, stop func(ctx context.Context, id int64) error) *cobra.Command {
	return a.commandOnRun(use, short, func(ctx context.Context, id int64, _ []string) error {
		if err := stop(ctx, id); err != nil {
			return err
		}
		run, err := benchmarks.Get(ctx, a.workspace, id, benchmarks.Page{})
		if err != nil {
			return err
		}
		a.say("Run %d is %s, with %s to go.", id, run.Status, counted(run.Summary.Pending, "question"))
		a.nextAfter(run)
		return a.document(run)
	})
}
