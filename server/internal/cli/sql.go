package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge"
)

func (a *app) sqlCommand() *cobra.Command {
	var options judge.Options
	var target export.Target
	var showSQL bool
	const short = "Run a query in the sandbox, and print or export its rows"
	command := a.command("sql QUERY", short, func(ctx context.Context, args []string) error {
		query := options.Query(args[0])
		if showSQL {
			translated, err := a.workspace.Translate(ctx, query)
			if err != nil {
				return err
			}
			a.note("%s\n", translated)
		}
		if target.Path != "" {
			write := func() (*export.Report, error) { return a.workspace.Export(ctx, query, target) }
			return a.exported(while(a.terminal, "Exporting", write))
		}
		table, err := while(a.terminal, "Running", func() (*result.Table, error) { return a.workspace.Query(ctx, query) })
		if err != nil {
			return err
		}
		document := table.Document()
		a.printRows(document)
		if document.StaleData != "" {
			a.warn("Note: %s", oneLine(document.StaleData))
		}
		return a.document(document)
	})
	addOptionFlags(command, &options, append(queryOptions, "parameters")...)
	addTargetFlags(command, &target)
	command.Flags().BoolVar(&showSQL, "show-sql", false, "print the DuckDB SQL that runs")
	return command
}

func (a *app) printRows(document *result.Document) {
	if a.json {
		return
	}
	a.grid("", rowGrid(document.Columns, document.Rows))
	if document.Truncated {
		a.say("(the first %s; -o exports them all)", counted(len(document.Rows), "row"))
	} else {
		a.say("(%s)", counted(len(document.Rows), "row"))
	}
}
