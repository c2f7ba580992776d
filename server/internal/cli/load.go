package cli

import (
	"context"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/engine"
)

var postgresURL = regexp.MustCompile(`^postgres(ql)?://`)

func (a *app) loadCommand() *cobra.Command {
	var options engine.LoadOptions
	const short = "Load data files, folders of them, or a postgres:// database into tables"
	command := a.command("load PATH…", short, func(ctx context.Context, paths []string) error {
		loaded, err := a.load(ctx, paths, options)
		if err != nil {
			return err
		}
		report, err := a.service.WithDependents(ctx, loaded)
		if err != nil {
			return err
		}
		for _, table := range report.Tables {
			size := counted(table.Rows, "row") + ", " + counted(len(table.Columns), "column")
			if table.Replaced {
				size += " (replaced the table of that name)"
			}
			a.say("Loaded %s.%s.%s: %s", table.Catalog, table.Schema, table.Name, size)
			a.sayEach(table.Notes)
		}
		if len(report.Affects) > 0 {
			a.say("The replaced data is in use. %s", strings.Join(report.Affects, " "))
		}
		for _, skipped := range report.Skipped {
			a.say("Skipped %s: %s", skipped.Source, skipped.Reason)
		}
		return a.document(report)
	})
	flags := command.Flags()
	flags.StringVar(&options.Catalog, "catalog", "", "the catalog to load into (default local, or a database's name)")
	flags.StringVar(&options.Schema, "schema", "", "the schema to load into (default main); from PostgreSQL, the one to copy")
	flags.StringVar(&options.Table, "table", "",
		"the table's name (default the file's), which joins several files; from PostgreSQL, the one to copy")
	flags.StringVar(&options.Encoding, "encoding", "", "the encoding of text files, such as windows-1252 (default utf-8)")
	flags.StringVar(&options.Separator, "separator", "", "the character between cells, or tab (default: found in the file)")
	flags.StringVar(&options.Decimal, "decimal", "", "the decimal mark: point or comma (default: found in the file)")
	flags.StringVar(&options.DateOrder, "date-order", "", "how to read 01/02/2024: dmy, mdy or ymd (default: found in the file)")
	flags.IntVar(&options.HeaderRow, "header-row", 0, "the row of the column names, from 1 (default: found in the file)")
	flags.BoolVar(&options.NoHeader, "no-header", false, "the first row is data")
	flags.IntSliceVar(&options.SkipRows, "skip-rows", nil, "rows to leave out, such as a row of units")
	flags.BoolVar(&options.KeepFooter, "keep-footer", false, "load last rows that look like totals or remarks")
	flags.BoolVar(&options.DropFooter, "drop-footer", false, "leave such rows out, even if they may be data")
	flags.StringSliceVar(&options.Text, "text", nil, "columns to keep as text, even if they look like numbers or dates")
	flags.BoolVar(&options.AllowEmpty, "allow-empty", false, "let a source with no rows replace a table that has some")
	flags.BoolVar(&options.AcceptParts, "accept-parts", false,
		"load part files that seem to be from two exports, repeated or incomplete")
	return command
}

func (a *app) load(ctx context.Context, paths []string, options engine.LoadOptions) (*engine.LoadReport, error) {
	spinner := a.progress(-1, "Loading")
	defer func() { _ = spinner.Finish() }()
	options.Progress = func(path string, rows int64) {
		spinner.Describe("Loading " + printable(filepath.Base(path)))
		_ = spinner.Set64(rows)
	}
	options.OnRead = a.files.noteRead
	if len(paths) == 1 && postgresURL.MatchString(paths[0]) {
		return a.workspace.LoadPostgres(ctx, paths[0], options)
	}
	return a.workspace.Load(ctx, paths, options)
}
