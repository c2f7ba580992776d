package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks/report"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/server/internal/service"
)

func (a *app) askCommand() *cobra.Command {
	var question service.Question
	var options judge.Options
	command := a.command("ask AGENT QUESTION", "Ask an agent a question", func(ctx context.Context, args []string) error {
		if _, err := a.workspace.Instant(options.AsOf); err != nil {
			return err
		}
		question.Agent, question.Text = args[0], args[1]
		question.Settings = options.QuerySettings
		if question.Conversation == 0 {
			question.Stage = cmp.Or(question.Stage, agent.Sandbox)
		}
		asked, err := a.service.Ask(ctx, question)
		if err != nil {
			return err
		}
		message, err := while(a.terminal, "Asking", asked.Answer)
		if err != nil {
			return err
		}
		return a.printMessage(message, question.Catalog, a.service.Model)
	})
	flags := command.Flags()
	flags.StringVar(&question.Mode, "mode", "chat", "chat for one query, agent for a report on several")
	flags.Int64Var(&question.Conversation, "conversation", 0, "one of your conversations to follow up in, at its stage")
	flags.StringVar(&question.Catalog, "catalog", "", "for an agent that names none")
	flags.StringVar(&a.service.Model, "model", "", "the built-in agent's model (default ASSAY_MODEL, else the only one)")
	addOptionFlags(command, &options, "as_of", "ignore_case")
	addStageFlag(command, &question.Stage)
	return command
}

func (a *app) printMessage(m *agent.Message, catalog, model string) error {
	title := fmt.Sprintf("Answer %d · %s, version %d · %s mode · %.1f s", m.ID, m.Agent, m.Version, m.Mode, m.Seconds)
	if m.Tokens != nil {
		title += fmt.Sprintf(" · %d tokens in, %d out", m.Tokens.Input, m.Tokens.Output)
	}
	a.say("%s", a.faint(title))
	if m.Text != "" {
		a.say("%s", m.Text)
	}
	if checks := report.ClaimChecks(m.Text, m.Claims); checks != nil {
		a.say("\n%s", a.bold("The rows do not bear out all of these words"))
		a.printChecks("", checks)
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
		x, y := m.Table.Columns[m.Chart.X], m.Table.Columns[m.Chart.Y[0]]
		a.say("%s", a.faint(fmt.Sprintf("Suits a %s chart of %s by %s.", m.Chart.Type, y.Name, x.Name)))
	}
	if err := a.document(m); err != nil {
		return err
	}
	if m.Status == agent.Failed || m.Status == agent.Unusable {
		a.next("diagnostics", "--answer", fmt.Sprint(m.ID))
		return fault.Errorf(fault.Query, "the agent gave no answer: %s", m.Error)
	}
	next := []string{"ask", m.Agent, "FOLLOW-UP", "--conversation", fmt.Sprint(m.Conversation)}
	if m.Stage != agent.Sandbox {
		next = append(next, "--stage", m.Stage)
	}
	if model != "" {
		next = append(next, "--model", model)
	}
	a.next(withOptions(judge.Options{Catalog: catalog, QuerySettings: m.Settings}, next...)...)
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
