package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/server/internal/service"
)

// gradingCommand makes a command that gets a job from an earlier run, grades it, and holds it to the flags of a gate.
func (a *app) gradingCommand(use, short string, jobOf func(ctx context.Context, id int64) (service.Job, error)) *cobra.Command {
	var gate gate
	command := a.commandOnRun(use, short, func(ctx context.Context, id int64, _ []string) error {
		if err := gate.check(ctx, a); err != nil {
			return err
		}
		job, err := jobOf(ctx, id)
		if err != nil {
			return err
		}
		return a.finishAndReport(ctx, job, gate)
	})
	gate.addFlags(command)
	return command
}

func (a *app) resumeCommand() *cobra.Command {
	return a.gradingCommand("resume RUN", "Grade the questions that a run has left", a.service.Resume)
}

func (a *app) rerunCommand() *cobra.Command {
	var again benchmarks.Retake
	var patch benchmarks.Patch
	var verdicts []string
	const short = "Run all or some of a run's questions again as a new run, and ask its agent anew"
	command := a.gradingCommand("rerun RUN", short, func(ctx context.Context, id int64) (service.Job, error) {
		again.Verdicts = lists.Map(verdicts, func(text string) judge.Verdict { return judge.Verdict(text) })
		return a.service.Rerun(ctx, id, again, patch)
	})
	addQuestionsFlag(command, &again.QuestionIDs)
	flags := command.Flags()
	flags.StringSliceVar(&verdicts, "verdicts", nil, "only the questions that are good, bad, needs_review or ungraded")
	flags.StringVar(&again.Stage, "stage", "", "sandbox or production (default the earlier run's)")
	addLaterRunFlags(command, &patch)
	return command
}

func (a *app) regradeCommand() *cobra.Command {
	var patch benchmarks.Patch
	var questions []string
	const short = "Grade a run's answers again as a new run, without asking the agent"
	command := a.gradingCommand("regrade RUN", short, func(ctx context.Context, id int64) (service.Job, error) {
		return a.service.Regrade(ctx, id, patch, questions)
	})
	addQuestionsFlag(command, &questions)
	addLaterRunFlags(command, &patch)
	return command
}

// addLaterRunFlags is addPatchFlags for a run that is made from an earlier one, which has no defaults of its own.
func addLaterRunFlags(command *cobra.Command, patch *benchmarks.Patch) {
	flags := &cobra.Command{}
	addPatchFlags(flags, patch)
	flags.Flags().VisitAll(func(flag *pflag.Flag) {
		flag.Usage, _, _ = strings.Cut(flag.Usage, " (default")
		flag.DefValue = ""
		command.Flags().AddFlag(flag)
	})
	command.Long = command.Short + ". What you do not choose stays as it was chosen for that run."
}
