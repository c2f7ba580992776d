package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/state/agents"
	"github.com/assay-eval/assay/server/internal/chat"
)

func (a *app) monitorCommand() *cobra.Command {
	var filter chat.Filter
	var target export.Target
	const short = "List the questions that people asked an agent, the newest first"
	command := a.command("monitor AGENT", short, func(ctx context.Context, args []string) error {
		stored, err := agents.Find(ctx, a.workspace, args[0])
		if err != nil {
			return err
		}
		filter.Agent = stored.Name
		if target.Path != "" {
			return a.exported(chat.Export(ctx, a.workspace, filter, target))
		}
		const shown = 50
		found, total, err := chat.Monitor(ctx, a.workspace, filter, chat.Page{Limit: shown})
		if err != nil {
			return err
		}
		a.printEntries(found, total)
		return a.document(map[string]any{"messages": found, "total": total})
	})
	command.Flags().BoolVar(&filter.Contradicts, "contradicts-rows", false, "only the answers that contradict their own rows")
	addTargetFlags(command, &target)
	return command
}

func (t *terminal) printEntries(found []chat.Entry, total int) {
	list := grid{header: []string{"answer", "asked", "status", "question"}, right: []bool{true}}
	for _, e := range found {
		status := e.Status
		if e.Contradicts {
			status = "contradicts its rows"
		}
		list.add(e.ID, e.CreatedAt.Local().Format("2006-01-02 15:04"), status, oneLine(e.Question))
	}
	if total == 0 {
		t.say("There are no such messages.")
		return
	}
	t.grid("", list)
	if more := total - len(found); more > 0 {
		t.say("%s", t.faint(fmt.Sprintf("and %d more: -o FILE.csv has them all", more)))
	}
}
