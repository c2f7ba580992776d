package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/server/internal/service"
)

func (a *app) tablesCommand() *cobra.Command {
	var catalog string
	command := a.command("tables", "List the loaded tables and the views", func(ctx context.Context, _ []string) error {
		tables, err := a.workspace.Tables(ctx, catalog)
		if err != nil {
			return err
		}
		list := grid{header: []string{"table", "rows", "columns"}, right: []bool{false, true}}
		for _, table := range tables {
			var columns []string
			for _, column := range table.Columns {
				if slices.Contains(table.Measures, column.Name) {
					column.Type = "measure"
				}
				columns = append(columns, column.Name+" "+strings.ToLower(column.Type))
			}
			rows := cmp.Or(table.Kind, humanize.Comma(table.Rows))
			list.add(table.Catalog+"."+table.Schema+"."+table.Name, rows, cmp.Or(table.Problem, strings.Join(columns, ", ")))
		}
		if len(tables) == 0 {
			a.say("Nothing is loaded yet.")
			a.next("load", "PATH")
		} else {
			a.grid("", list)
		}
		return a.document(service.TableList{Tables: tables, Total: len(tables)})
	})
	command.Flags().StringVar(&catalog, "catalog", "", "list only this catalog")
	return command
}
