package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/server/internal/api"
)

func (a *app) runCommand() *cobra.Command {
	var settings benchmarks.Settings
	var files runFiles
	var gate gate
	var command *cobra.Command
	command = a.command("run [FILE]", "Grade recorded answers to a file of questions, or ask an agent and grade it", func(ctx context.Context, args []string) error {
		if err := gate.check(ctx, a.workspace); err != nil {
			return err
		}
		if len(args) > 0 {
			files.questions = args[0]
		}
		if !command.Flags().Changed("dialect") {
			settings.Dialect = "" // an agent has its own
		}
		grading, err := a.start(ctx, files, settings)
		if err != nil {
			return err
		}
		return a.finishAndReport(ctx, grading, gate)
	})
	flags := command.Flags()
	flags.StringVar(&files.answers, "answers", "", "a file of the agent's answers, if they are not in FILE")
	flags.StringVar(&files.encoding, "encoding", "", "of text files that are not UTF-8, such as windows-1252")
	flags.StringVar(&files.critic, "critic-prompt", "", "a file with your own prompt for the model")
	flags.StringVar(&settings.Mode, "mode", "", "chat for answers in SQL, agent for answers in words (default chat, unless there are only words)")
	flags.StringVar(&settings.Agent, "agent", "", "the agent to ask; with no FILE, its own benchmark")
	flags.StringVar(&settings.AgentModel, "agent-model", "", "the built-in agent's Ollama model (default that of --model)")
	command.MarkFlagsMutuallyExclusive("agent", "answers")
	addStageFlag(command, &settings.Stage)
	addModelFlag(command, &settings.Model)
	addQueryFlags(command, &settings.Catalog, &settings.Dialect)
	addSettingFlags(command, &settings.AsOf, &settings.IgnoreCase)
	addDigitsFlag(command, &settings.Digits)
	addRulesFlag(command, &settings.Rules)
	addVariantsFlag(command, &settings.Variants)
	flags.IntVar(&settings.Repeat, "repeat", 0, "ask the agent each question so many times")
	gate.addFlags(command)
	return command
}

func (a *app) resumeCommand() *cobra.Command {
	var gate gate
	command := a.command("resume RUN", "Grade the questions that a run has left", func(ctx context.Context, args []string) error {
		id, err := runID(args[0])
		if err := errors.Join(err, gate.check(ctx, a.workspace)); err != nil {
			return err
		}
		grading, err := benchmarks.Resume(ctx, a.workspace, id)
		if err != nil {
			return err
		}
		return a.finishAndReport(ctx, grading, gate)
	})
	gate.addFlags(command)
	return command
}

func (a *app) regradeCommand() *cobra.Command {
	var changes benchmarks.Settings
	var critic string
	var gate gate
	command := a.command("regrade RUN", "Grade a run's answers again as a new run, without asking the agent", func(ctx context.Context, args []string) error {
		id, err := runID(args[0])
		if err := errors.Join(err, gate.check(ctx, a.workspace)); err != nil {
			return err
		}
		if changes.CriticPrompt, err = readCritic(critic); err != nil {
			return api.InputFault(err)
		}
		grading, err := benchmarks.Regrade(ctx, a.workspace, id, changes)
		if err != nil {
			return err
		}
		return a.finishAndReport(ctx, grading, gate)
	})
	flags := command.Flags()
	flags.StringVar(&changes.Rules, "rules", "", "other grading rules: standard, genie, spider or bird")
	flags.StringVar(&changes.Dialect, "dialect", "", "another SQL dialect: "+engine.DialectChoices())
	addSettingFlags(command, &changes.AsOf, &changes.IgnoreCase)
	addDigitsFlag(command, &changes.Digits)
	flags.StringVar(&changes.Mode, "mode", "", "chat to grade the SQL, agent to judge the words")
	flags.StringVar(&changes.Model, "model", "", "another Ollama model to judge words")
	addVariantsFlag(command, &changes.Variants)
	flags.StringVar(&critic, "critic-prompt", "", "a file with your own prompt for the model")
	gate.addFlags(command)
	return command
}
