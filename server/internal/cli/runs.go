package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/server/internal/service"
)

func (a *app) runsCommand() *cobra.Command {
	return a.command("runs", "List the stored runs, the newest first", func(ctx context.Context, _ []string) error {
		runs, total, err := benchmarks.Find(ctx, a.workspace, benchmarks.Filter{}, benchmarks.Page{})
		if err != nil {
			return err
		}
		list := grid{
			header: []string{"run", "good", "bad", "review", "accuracy", "status", "mode", "started", "name", "agent"},
			right:  []bool{true, true, true, true, true},
		}
		for _, run := range runs {
			s := run.Summary
			list.add(run.ID, s.Good, s.Bad, s.NeedsReview, s.Score(), run.Status, run.Mode, startOf(run), run.Name, agentOf(run))
		}
		if len(runs) == 0 {
			a.say("There are no runs yet.")
			a.next("run", "QUESTIONS.xlsx")
		} else {
			a.grid("", list)
		}
		return a.document(service.RunList{Runs: runs, Total: total})
	})
}

func startOf(run benchmarks.Header) string { return run.CreatedAt.Local().Format("2006-01-02 15:04") }

// agentOf names the agent that a run asked, and its version.
func agentOf(run benchmarks.Header) string {
	if run.Agent == "" {
		return ""
	}
	return fmt.Sprintf("%s, version %d", run.Agent, run.AgentVersion)
}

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
		a.nextIfStopped(run)
		return a.document(run)
	})
}
