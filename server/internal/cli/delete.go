package cli

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/service"
)

func (a *app) deleteCommand() *cobra.Command {
	return group("delete", "Delete runs, tables, catalogs or agents for good",
		a.deleteKindCommand(service.Run, "RUN…", "Delete runs, with their results and reviews"),
		a.deleteKindCommand(service.Table, "NAME…", "Delete tables; a name may start with its catalog"),
		a.deleteKindCommand(service.Catalog, "NAME…", "Delete catalogs, with their tables and functions"),
		a.deleteKindCommand(service.Agent, "NAME…", "Delete agents, with their runs, conversations and rights"))
}

func (a *app) deleteKindCommand(kind service.Kind, arguments, short string) *cobra.Command {
	var yes bool
	command := a.command(string(kind)+" "+arguments, short, func(ctx context.Context, names []string) error {
		plan, err := a.service.PlanDeletion(ctx, kind, names...)
		if err != nil {
			return err
		}
		a.printPlan(plan)
		if !yes {
			if err := confirm(ctx); err != nil {
				return err
			}
		}
		if err := plan.Delete(ctx); err != nil {
			return err
		}
		a.say("Deleted %s.", counted(len(plan.Deletions), string(kind)))
		return a.document(map[string]any{"deleted": plan.Deletions})
	})
	command.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask first")
	return command
}

func (t *terminal) printPlan(plan *service.Plan) {
	for _, d := range plan.Deletions {
		with := ""
		if len(d.Deletes) > 0 {
			with = ", with its " + english.WordSeries(d.Deletes, "and")
		}
		t.note("This deletes %s%s.", t.bold(string(d.Kind)+" "+d.Name), with)
		for _, sentence := range d.Affects {
			t.note("  %s", sentence)
		}
	}
}

// confirm asks only a person: a script must say --yes, and is never left waiting.
func confirm(ctx context.Context) error {
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return fault.Errorf(fault.Invalid, "nothing was deleted, as there is no terminal to ask on: add %s",
			fault.Option("yes"))
	}
	fmt.Fprint(os.Stderr, "It cannot be undone. Delete? [y/N] ")
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n') // no answer is a no
		typed <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case answer := <-typed:
		if answer != "y" && answer != "yes" {
			return fault.Errorf(fault.Invalid, "nothing was deleted")
		}
		return nil
	}
}
