package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
)

func (a *app) askCommand() *cobra.Command {
	var request agent.Request
	var settings engine.QuerySettings
	var stage, model string
	command := a.command("ask AGENT QUESTION", "Ask an agent a question", func(ctx context.Context, args []string) error {
		version, err := agent.Get(ctx, a.workspace, args[0], stage, 0)
		if err == nil {
			_, err = version.Check(ctx, a.workspace, request.Catalog)
		}
		if err != nil {
			return err
		}
		client, err := agent.Connect(ctx, a.workspace, version, model)
		if err != nil {
			return err
		}
		if _, err := a.workspace.Instant(settings.AsOf); err != nil {
			return err
		}
		ctx = engine.WithSettings(ctx, settings)
		request.Question = args[1]
		message, err := while(a.terminal, "Asking", func() (*agent.Message, error) { return client.Ask(ctx, request) })
		if err != nil {
			return err
		}
		return a.printMessage(message, request.Catalog, model)
	})
	flags := command.Flags()
	flags.StringVar(&request.Mode, "mode", "chat", "chat for one query, agent for a report on several")
	flags.Int64Var(&request.Conversation, "conversation", 0, "the conversation to follow up in")
	flags.StringVar(&request.Catalog, "catalog", "", "for an agent that names none")
	flags.StringVar(&model, "model", "", "the built-in agent's Ollama model (default ASSAY_MODEL, else the only one)")
	addSettingFlags(command, &settings.AsOf, &settings.IgnoreCase)
	addStageFlag(command, &stage)
	return command
}

func (a *app) printMessage(m *agent.Message, catalog, model string) error {
	a.say("%s", a.faint(fmt.Sprintf("Answer %d · %s, version %d · %s mode · %.1f s", m.ID, m.Agent, m.Version, m.Mode, m.Seconds)))
	if m.Text != "" {
		a.say("%s", m.Text)
	}
	for i, query := range m.Queries {
		a.say("\n%s", a.bold(fmt.Sprintf("[%d] %s", i+1, oneLine(query.Question))))
		a.printQuery(query.SQL, query.Table)
	}
	if m.Queries == nil && (m.SQL != "" || m.Table != nil) {
		a.say("")
		a.printQuery(m.SQL, m.Table)
	}
	if m.Chart != nil {
		a.say("%s", a.faint(fmt.Sprintf("Suits a %s chart of %s by %s.", m.Chart.Type, m.Table.Columns[m.Chart.Y[0]].Name, m.Table.Columns[m.Chart.X].Name)))
	}
	if err := a.document(m); err != nil {
		return err
	}
	if m.Status == agent.Failed || m.Status == agent.Unusable {
		a.next("diagnostics", "--answer", fmt.Sprint(m.ID))
		return fault.Errorf(fault.Query, "the agent gave no answer: %s", m.Error)
	}
	next := queryWords(catalog, "duckdb", "ask", m.Agent, "FOLLOW-UP", "--conversation", fmt.Sprint(m.Conversation))
	if m.Stage != agent.Sandbox {
		next = append(next, "--stage", m.Stage)
	}
	if model != "" {
		next = append(next, "--model", model)
	}
	a.next(settingWords(m.Settings.AsOf, m.Settings.IgnoreCase, next)...)
	return nil
}

func (a *app) printQuery(sql string, table *result.Document) {
	const shown = 20
	if sql != "" {
		a.say("%s", a.faint(oneLine(sql)))
	}
	if table == nil {
		return
	}
	a.grid("", rowGrid(table.Columns, table.Rows[:min(len(table.Rows), shown)]))
	if len(table.Rows) > shown || table.Truncated {
		a.say("(the first %s)", counted(min(len(table.Rows), shown), "row"))
	}
}
