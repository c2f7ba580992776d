package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/server/internal/api"
	"github.com/assay-eval/assay/server/internal/service"
)

// gradingCommand makes a command that gets a job from an earlier run, grades it, and holds it to the flags of a gate.
func (a *app) gradingCommand(use, short string, jobOf func(ctx context.Context, id int64) (service.Job, error)) *cobra.Command {
	var gate gate
	command := a.command(use, short, func(ctx context.Context, args []string) error {
		id, err := service.RunID(args[0])
		if err := errors.Join(err, gate.check(ctx, a)); err != nil {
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
	var again service.Rerun
	var verdicts []string
	const short = "Run all or some of a run's questions again as a new run, and ask its agent anew"
	command := a.gradingCommand("rerun RUN", short, func(ctx context.Context, id int64) (service.Job, error) {
		for _, text := range verdicts {
			verdict := judge.Verdict(text)
			if !slices.Contains([]judge.Verdict{judge.Good, judge.Bad, judge.NeedsReview, benchmarks.Ungraded}, verdict) {
				const wrong = "--verdicts takes ungraded, good, bad and needs_review, not %q"
				return service.Job{}, fault.Errorf(fault.Invalid, wrong, text)
			}
			again.Verdicts = append(again.Verdicts, verdict)
		}
		return a.service.Rerun(ctx, id, again)
	})
	addQuestionsFlag(command, &again.QuestionIDs)
	flags := command.Flags()
	flags.StringSliceVar(&verdicts, "verdicts", nil, "only the questions that are good, bad, needs_review or ungraded")
	flags.StringVar(&again.Stage, "stage", "", "sandbox or production (default the earlier run's)")
	flags.StringVar(&again.AsOf, "as-of", "", "what clock functions give (default the earlier run's --as-of, else now)")
	return command
}

func (a *app) regradeCommand() *cobra.Command {
	var changes service.Regrade
	var critic string
	const short = "Grade a run's answers again as a new run, without asking the agent"
	command := a.gradingCommand("regrade RUN", short, func(ctx context.Context, id int64) (service.Job, error) {
		prompt, err := readCritic(critic)
		if err != nil {
			return service.Job{}, api.InputFault(err)
		}
		changes.CriticPrompt = prompt
		return a.service.Regrade(ctx, id, changes)
	})
	flags := command.Flags()
	flags.StringVar(&changes.Rules, "rules", "", "other grading rules: standard, genie, spider or bird")
	flags.StringVar(&changes.Dialect, "dialect", "", "another SQL dialect: "+engine.DialectChoices())
	addSettingFlags(command, &changes.AsOf, &changes.IgnoreCase)
	addDigitsFlag(command, &changes.Digits)
	addExtraColumnsFlag(command, &changes.ExtraColumns)
	flags.StringVar(&changes.Mode, "mode", "", "chat to grade the SQL, agent to judge the words")
	flags.StringVar(&changes.Model, "model", "", "another model to judge words")
	addVariantsFlag(command, &changes.Variants)
	flags.StringVar(&critic, "critic-prompt", "", "a file with your own prompt for the model")
	return command
}
