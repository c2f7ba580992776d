package cli

import (
	"cmp"
	"context"
	"os"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/server/internal/service"
)

func (a *app) exportCommand() *cobra.Command {
	var target export.Target
	var baseline string
	const short = "Write a run as a report to send, a spreadsheet or JSON"
	command := a.command("export RUN", short, func(ctx context.Context, args []string) error {
		write := func() (*export.Report, error) { return a.exportRun(ctx, args[0], baseline, target) }
		return a.exported(while(a.terminal, "Exporting", write))
	})
	addTargetFlags(command, &target)
	command.Flag("output").Usage = "the .html, .md, .json, .xlsx or .csv file to write"
	command.Flags().StringVar(&baseline, "baseline", "", "in .html and .md, also say what changed since this `RUN|FILE.json`")
	_ = command.MarkFlagRequired("output") // it exists
	return command
}

func (a *app) exportRun(ctx context.Context, run, baseline string, target export.Target) (*export.Report, error) {
	if baseline != "" {
		diff, err := a.diff(ctx, baseline, run)
		if err != nil {
			return nil, err
		}
		return a.service.Export(ctx, diff.After.ID, diff, target)
	}
	id, err := service.RunID(run)
	if err != nil {
		return nil, err
	}
	return a.service.Export(ctx, id, nil, target)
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
	items := map[string]string{"html": "failure", "md": "failure", "json": "result"}
	item := cmp.Or(items[export.Target{Path: report.Path}.Format()], "row")
	a.say("Wrote %s: %s, %s", report.Path, counted(report.Rows, item), humanize.Bytes(uint64(report.Bytes)))
	a.sayEach(report.Notes)
	return a.document(report)
}

// emit writes JSON or YAML to a file, or with no path prints it alone, so that it can be piped.
func (a *app) emit(text []byte, path string) (err error) {
	text = export.Escape(text)
	if path == "" {
		if !a.json {
			_, err = os.Stdout.Write(text)
		}
		return err
	}
	if err := a.writeFile(path, text); err != nil {
		return err
	}
	a.say("Wrote %s", path)
	return nil
}
