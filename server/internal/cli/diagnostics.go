package cli

import (
	"context"
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
)

func (a *app) diagnosticsCommand() *cobra.Command {
	var stage, path string
	var answer int64
	const short = "Print an agent's sources, instructions and examples, or an answer's steps too"
	command := a.command("diagnostics [AGENT]", short, func(ctx context.Context, args []string) (err error) {
		var diagnostics *agent.Diagnostics
		switch {
		case (len(args) == 0) == (answer == 0):
			return fault.Errorf(fault.Invalid, "give either an agent's name or %s with an answer's number",
				fault.Option("answer"))
		case answer != 0:
			diagnostics, err = agent.DiagnoseMessage(ctx, a.workspace, answer)
		default:
			diagnostics, err = agent.Diagnose(ctx, a.workspace, args[0], stage)
		}
		if err != nil {
			return err
		}
		text, err := json.MarshalIndent(diagnostics, "", "  ")
		if err == nil {
			err = a.emit(append(text, '\n'), path)
		}
		if err != nil {
			return err
		}
		return a.document(diagnostics)
	})
	command.Flags().Int64Var(&answer, "answer", 0, "the number of an answer, as assay ask and assay show give it")
	command.Flags().StringVarP(&path, "output", "o", "", "the JSON file to write")
	addStageFlag(command, &stage)
	return command
}
