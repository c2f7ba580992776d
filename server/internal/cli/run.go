package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/server/internal/service"
)

func (a *app) runCommand() *cobra.Command {
	var settings benchmarks.Settings
	var questions []string
	var files runFiles
	var gate gate
	const short = "Grade recorded answers to a file of questions, or ask an agent and grade it"
	command := a.command("run [FILE]", short, func(ctx context.Context, args []string) error {
		if err := gate.check(ctx, a); err != nil {
			return err
		}
		if len(args) > 0 {
			files.questions = args[0]
		}
		job, err := a.start(ctx, files, service.NewRun{Settings: settings, QuestionIDs: questions})
		if err != nil {
			return err
		}
		return a.finishAndReport(ctx, job, gate)
	})
	flags := command.Flags()
	flags.StringVar(&files.answers, "answers", "", "a file or folder of the agent's answers, if they are not in FILE")
	flags.StringVar(&files.encoding, "encoding", "", "of text files that are not UTF-8, such as windows-1252")
	flags.StringVar(&settings.Agent, "agent", "", "the agent to ask; with no FILE, its own benchmark")
	flags.StringVar(&settings.AgentModel, "agent-model", "", "the built-in agent's model (default that of --model)")
	command.MarkFlagsMutuallyExclusive("agent", "answers")
	addStageFlag(command, &settings.Stage)
	addPatchFlags(command, &settings.Patch)
	flags.IntVar(&settings.Repeat, "repeat", 0, "ask the agent each question so many times")
	addQuestionsFlag(command, &questions)
	gate.addFlags(command)
	return command
}
