package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/engine"
)

func (a *app) viewCommand() *cobra.Command {
	var request engine.NewViews
	const short = "Save CREATE VIEW statements, or a metric view's YAML, in a catalog"
	add := a.command("add FILE", short, func(ctx context.Context, args []string) (err error) {
		if request.Text, err = readText(args[0]); err != nil {
			return err
		}
		saved, err := a.service.SaveViews(ctx, request)
		if err != nil {
			return err
		}
		a.printViews("Saved ", saved.Views)
		for _, note := range saved.Notes {
			a.say("%s", note)
		}
		return a.document(saved)
	})
	addHomeFlags(add, &request.Catalog, &request.Dialect)
	add.Flags().StringVar(&request.Name, "name", "", "for a file of YAML: the view's name, with its schema if it has one")
	list := a.command("list", "List the views", func(ctx context.Context, _ []string) error {
		views, err := a.workspace.Views(ctx, request.Catalog)
		if err != nil {
			return err
		}
		a.printViews("", views)
		if len(views) == 0 {
			a.say("There are no views.")
			a.next("view", "add", "FILE.sql")
		}
		return a.document(map[string]any{"views": views})
	})
	list.Flags().StringVar(&request.Catalog, "catalog", "", "list only this catalog")
	drop := a.command("drop NAME", "Delete a view", func(ctx context.Context, args []string) error {
		view, affects, err := a.service.DropView(ctx, request.Catalog, args[0])
		if err != nil {
			return err
		}
		a.printViews("Dropped ", []engine.View{view})
		a.sayEach(affects)
		return a.document(map[string]any{"views": []engine.View{view}, "affects": affects})
	})
	drop.Flags().StringVar(&request.Catalog, "catalog", "", "its catalog")
	return group("view", "Save views and metric views for queries to read", add, list, drop)
}

func (a *app) printViews(verb string, views []engine.View) {
	for _, v := range views {
		a.say("%s%s.%s.%s (%s, %s)", verb, v.Catalog, v.Schema, v.Name, v.Kind, v.Dialect)
	}
}
