package cli

import (
	"context"
	"os"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/server/internal/api"
	"github.com/assay-eval/assay/server/internal/service"
)

func (a *app) exportCommand() *cobra.Command {
	var target export.Target
	command := a.command("export RUN", "Write a run as a CSV or Excel file", func(ctx context.Context, args []string) error {
		id, err := service.RunID(args[0])
		if err != nil {
			return err
		}
		write := func() (*export.Report, error) { return benchmarks.Export(ctx, a.workspace, id, target) }
		return a.exported(while(a.terminal, "Exporting", write))
	})
	addTargetFlags(command, &target)
	_ = command.MarkFlagRequired("output") // it exists
	return command
}

func addTargetFlags(command *cobra.Command, target *export.Target) {
	command.Flags().StringVarP(&target.Path, "output", "o", "", "the .csv or .xlsx file to write")
	command.Flags().BoolVar(&target.Raw, "raw", false,
		"CSV for programs: no byte order mark, no ' before text that a spreadsheet would run")
}

func (a *app) exported(report *export.Report, err error) error {
	if err != nil {
		return err
	}
	a.say("Wrote %s: %s, %s", report.Path, counted(report.Rows, "row"), humanize.Bytes(uint64(report.Bytes)))
	for _, note := range report.Notes {
		a.say("  %s", note)
	}
	a.next("runs")
	return a.document(report)
}

// emit writes text to a file and names the next command, or with no path prints the text alone, so that it can be piped.
func (a *app) emit(text []byte, path string, next ...string) (err error) {
	if path == "" {
		if !a.json {
			_, err = os.Stdout.Write(text)
		}
		return err
	}
	if err := os.WriteFile(path, text, 0o666); err != nil {
		return api.InputFault(err)
	}
	a.say("Wrote %s", path)
	a.next(next...)
	return nil
}
