package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/proposals"
	"github.com/assay-eval/assay/server/internal/assistant"
)

func (a *app) assistant() assistant.Assistant { return assistant.Assistant{Service: a.service} }

// assisted makes a command that may use the model. If its first argument is an ID or a RUN, run is given that as a number.
func (a *app) assisted(use, short string, run func(ctx context.Context, id int64, args []string) error) *cobra.Command {
	command := a.command(use, short, func(ctx context.Context, args []string) error {
		if strings.Contains(use, "AGENT") {
			return run(ctx, 0, args)
		}
		id, err := strconv.ParseInt(args[0], 10, 64)
		if err != nil || id < 1 {
			return fault.Errorf(fault.Invalid, "%q is not a number: usage is %s", args[0], use)
		}
		return run(ctx, id, args)
	})
	command.Flags().StringVar(&a.service.Model, "model", "", "the model (default ASSAY_MODEL, else the only one)")
	return command
}

type adviser func(ctx context.Context, id int64, args []string) (*assistant.Advice, error)

func (a *app) adviceCommand(use, short string, advise adviser) *cobra.Command {
	return a.assisted(use, short, func(ctx context.Context, id int64, args []string) error {
		advice, err := while(a.terminal, "Thinking", func() (*assistant.Advice, error) { return advise(ctx, id, args) })
		if err != nil {
			return err
		}
		a.printAdvice(advice)
		return a.document(advice)
	})
}

func (a *app) assistCommand() *cobra.Command {
	onAnswer := func(ctx context.Context, id int64, args []string) (*assistant.Advice, error) {
		return a.assistant().Answer(ctx, id, strings.Join(args[1:], ""))
	}
	onConversation := func(ctx context.Context, id int64, _ []string) (*assistant.Advice, error) {
		return a.assistant().Conversation(ctx, id)
	}
	onWeek := func(ctx context.Context, _ int64, args []string) (*assistant.Advice, error) {
		return a.assistant().Week(ctx, args[0])
	}
	onRun := func(ctx context.Context, id int64, _ []string) (*assistant.Advice, error) {
		return a.assistant().Run(ctx, id)
	}
	return group("assist", "Find out why an agent goes wrong, and get proposals for its context",
		a.adviceCommand("answer ID [REMARK]", "Diagnose a wrong answer from your remark", onAnswer),
		a.adviceCommand("conversation ID", "Capture a conversation's definitions and queries", onConversation),
		a.adviceCommand("week AGENT", "Report the topics, problems and gaps of the last 7 days", onWeek),
		a.adviceCommand("run RUN", "Propose what to teach an agent, from a run's causes", onRun))
}

func (a *app) printAdvice(advice *assistant.Advice) {
	a.say("%s", a.bold(oneLine(advice.Summary)))
	a.sayNotes(advice.Notes)
	for _, insight := range advice.Insights {
		a.printInsight(insight)
	}
	for _, p := range advice.Proposals {
		a.printProposal(p)
	}
	isOutside := slices.ContainsFunc(advice.Insights, func(i assistant.Insight) bool { return i.Paste != "" })
	if len(advice.Proposals) > 0 && !isOutside {
		a.next("proposal", "try", fmt.Sprint(advice.Proposals[0].ID))
	}
}

func (t *terminal) printInsight(insight assistant.Insight) {
	if insight.Kind == "cause" { // its title has the count
		t.say("\n%s %s", t.faint(insight.Kind), t.bold(oneLine(insight.Title)))
	} else {
		t.say("\n%s %s (%d)%s", t.faint(insight.Kind), t.bold(insight.Title), insight.Count, afterColon(insight.Words))
	}
	t.printCitations(insight.Citations)
	if insight.Paste != "" {
		t.say("  %s\n    %s", t.faint("Paste into the agent's instructions:"), strings.ReplaceAll(insight.Paste, "\n", "\n    "))
	}
}

func (t *terminal) printCitations(citations []proposals.Citation) {
	const most = 5
	for _, c := range citations[:min(len(citations), most)] {
		place := fmt.Sprint("conversation ", c.Conversation)
		if c.Run != 0 {
			place = fmt.Sprintf("run %d, result %d", c.Run, c.Number)
		}
		t.say("  %s %s", t.faint("["+place+"]"), c.Question)
	}
	if more := len(citations) - most; more > 0 {
		t.say("  %s", t.faint(fmt.Sprintf("and %d more", more)))
	}
}
