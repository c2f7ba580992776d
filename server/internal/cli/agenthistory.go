package cli

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/service"
)

func (a *app) agentHistoryCommand() *cobra.Command {
	var limit int
	const short = "List an agent's versions, with who changed what"
	command := a.command("history NAME", short, func(ctx context.Context, args []string) error {
		if limit < 1 {
			return fault.Errorf(fault.Invalid, "%s must be 1 or more", fault.Option("limit"))
		}
		history, total, err := agent.History(ctx, a.workspace, args[0], limit, 0)
		if err != nil {
			return err
		}
		list := grid{header: []string{"version", "made", "by", "changes"}}
		for _, r := range history {
			version := fmt.Sprint(r.Number)
			if r.Published {
				version += " (production)"
			}
			list.add(version, r.CreatedAt.Local().Format("2006-01-02 15:04"), cmp.Or(r.Author, "owner"), changesInWords(r))
		}
		a.grid("", list)
		a.next("agent", "export", args[0], "--version", fmt.Sprint(max(total-1, 1)))
		return a.document(service.VersionList{Versions: history, Total: total})
	})
	command.Flags().IntVar(&limit, "limit", 20, "how many of the latest versions to list")
	return command
}

// changesInWords gives the likes of "examples: 1 added, 2 removed; tables: 1 changed".
func changesInWords(r agent.Revision) string {
	if r.Number == 1 {
		return "created"
	}
	var parts []string
	for _, change := range r.Changes {
		var counts []string
		count := func(n int, what string) {
			if n > 0 {
				counts = append(counts, fmt.Sprint(n, " ", what))
			}
		}
		count(change.Added, "added")
		count(change.Changed, "changed")
		count(change.Removed, "removed")
		parts = append(parts, change.Part+": "+cmp.Or(strings.Join(counts, ", "), "reordered"))
	}
	return strings.Join(parts, "; ")
}

func (a *app) restoreAgent(ctx context.Context, args []string) error {
	number, err := strconv.Atoi(args[1])
	if err != nil || number < 1 {
		return fault.Errorf(fault.Invalid, "give the version's number, as assay agent history %s lists it", args[0])
	}
	version, err := a.service.RestoreAgent(ctx, args[0], number, 0)
	if err != nil {
		return err
	}
	name := version.Definition.Name
	a.say("The sandbox of %s is at version %d, with the context and the benchmark of version %d.", name, version.Number, number)
	warnings, err := a.warnOf(ctx, version)
	if err != nil {
		return err
	}
	a.next("agent", "publish", name)
	return a.document(map[string]any{"name": name, "version": version.Number, "warnings": warnings})
}
