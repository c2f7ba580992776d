package cli

import (
	"context"
	"fmt"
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
		a.adviceCommand("run RUN", "Group a run's bad answers by cause", onRun))
}

func (a *app) printAdvice(advice *assistant.Advice) {
	a.say("%s", a.bold(oneLine(advice.Summary)))
	for _, note := range advice.Notes {
		a.say("%s", a.faint("Note: "+oneLine(note)))
	}
	for _, insight := range advice.Insights {
		a.say("\n%s %s (%d)%s", a.faint(insight.Kind), a.bold(insight.Title), insight.Count, afterColon(insight.Words))
		a.printCitations(insight.Citations)
	}
	for _, p := range advice.Proposals {
		a.printProposal(p)
	}
	if len(advice.Proposals) > 0 {
		a.next("proposal", "try", fmt.Sprint(advice.Proposals[0].ID))
	} else {
		a.next("runs")
	}
}

func (t *terminal) printCitations(citations []proposals.Citation) {
	for _, c := range citations {
		place := fmt.Sprint("conversation ", c.Conversation)
		if c.Run != 0 {
			place = fmt.Sprintf("run %d, result %d", c.Run, c.Number)
		}
		t.say("  %s %s", t.faint("["+place+"]"), c.Question)
	}
}
