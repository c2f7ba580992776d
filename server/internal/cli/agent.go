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

func (a *app) agentCommand() *cobra.Command {
	return group("agent", "Import, export, publish, restore and list agents",
		a.importAgentCommand(), a.exportAgentCommand(), a.publishAgentCommand(), a.agentHistoryCommand(),
		a.command("restore NAME VERSION", "Store an earlier version as an agent's next one", a.restoreAgent),
		a.command("list", "List the agents", a.listAgents))
}

func (a *app) importAgentCommand() *cobra.Command {
	var name string
	const short = "Store an agent's YAML file, or a Genie space's export, as its next version"
	command := a.command("import FILE", short, func(ctx context.Context, args []string) error {
		definition, notes, err := agent.ReadFile(args[0])
		if err != nil {
			return err
		}
		definition.Name = cmp.Or(name, definition.Name)
		version, changed, err := agent.Import(ctx, a.workspace, definition)
		if err != nil {
			return err
		}
		d := version.Definition
		if changed {
			a.say("Stored %s agent %s as version %d: %s, %s, %s, %s.", d.Connection.Kind(), d.Name, version.Number,
				counted(len(d.Tables), "table"), counted(len(d.Instructions), "instruction"),
				counted(len(d.Examples), "example"), counted(len(d.Benchmark), "benchmark question"))
		} else {
			a.say("Agent %s is unchanged, at version %d.", d.Name, version.Number)
		}
		if changed && version.Number > 1 { // the file replaces all, also what was edited on the page
			latest, _, err := agent.History(ctx, a.workspace, d.Name, 1, 0)
			if err != nil {
				return err
			}
			a.say("  Since version %d, which assay agent restore brings back: %s.", version.Number-1, changesInWords(latest[0]))
		}
		a.sayEach(notes)
		warnings, err := a.warnOf(ctx, version)
		if err != nil {
			return err
		}
		notes = append(append([]string{}, notes...), warnings...)
		if len(d.Benchmark) > 0 {
			a.next("run", "--agent", d.Name)
		} else {
			a.next("ask", d.Name, "QUESTION")
		}
		return a.document(map[string]any{"name": d.Name, "version": version.Number, "changed": changed, "notes": notes})
	})
	command.Flags().StringVar(&name, "name", "", "the agent's name, in place of the one in the file")
	return command
}

// warnOf prints and returns what is wrong with a version that was just stored or published.
func (a *app) warnOf(ctx context.Context, version *agent.Version) ([]string, error) {
	warnings, err := version.Warnings(ctx, a.workspace)
	if _, cause := version.Check(ctx, a.workspace, ""); cause != nil {
		if version.Definition.Connection == nil {
			warnings = warnings[min(1, len(warnings)):] // the cause repeats it
		}
		warnings = append([]string{"Not ready to answer yet: " + cause.Error()}, warnings...)
	}
	a.sayEach(warnings)
	return warnings, err
}

func (a *app) exportAgentCommand() *cobra.Command {
	var stage, path string
	var number int
	command := a.command("export NAME", "Print an agent as YAML", func(ctx context.Context, args []string) error {
		version, err := agent.Get(ctx, a.workspace, args[0], stage, number)
		if err != nil {
			return err
		}
		text, err := version.YAML()
		if err == nil {
			err = a.emit(text, path)
		}
		if err != nil {
			return err
		}
		return a.document(version)
	})
	addStageFlag(command, &stage)
	command.Flags().IntVar(&number, "version", 0, "an earlier version, in place of a stage")
	command.Flags().StringVarP(&path, "output", "o", "", "the file to write")
	return command
}

func (a *app) publishAgentCommand() *cobra.Command {
	var number int
	const short = "Put an agent's latest version into production"
	command := a.command("publish NAME", short, func(ctx context.Context, args []string) error {
		version, err := a.service.PublishAgent(ctx, args[0], number, service.AnyProduction)
		if err != nil {
			return err
		}
		name := version.Definition.Name
		a.say("Version %d of agent %s is in production.", version.Number, name)
		warnings, err := a.warnOf(ctx, version)
		if err != nil {
			return err
		}
		return a.document(map[string]any{"name": name, "version": version.Number, "warnings": warnings})
	})
	command.Flags().IntVar(&number, "version", 0, "an earlier version, to go back to it")
	return command
}

func (a *app) listAgents(ctx context.Context, _ []string) error {
	agents, err := agent.List(ctx, a.workspace)
	if err != nil {
		return err
	}
	list := grid{
		header: []string{"agent", "kind", "sandbox", "production", "description"},
		right:  []bool{false, false, true, true},
	}
	for _, stored := range agents {
		var production any = "none"
		if stored.Production != 0 {
			production = stored.Production
		}
		list.add(stored.Name, stored.Kind, stored.Sandbox, production, oneLine(stored.Description))
	}
	if len(agents) == 0 {
		a.say("There are no agents yet.")
		a.next("agent", "import", "FILE")
	} else {
		a.grid("", list)
	}
	return a.document(service.AgentList{Agents: agents, Total: len(agents)})
}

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
