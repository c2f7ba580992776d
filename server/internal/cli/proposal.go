package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine/state/proposals"
	"github.com/assay-eval/assay/server/internal/assistant"
)

func (a *app) proposalCommand() *cobra.Command {
	return group("proposal", "List, try, accept and dismiss the assistant's proposals",
		a.assisted("list [AGENT]", "List the open proposals", a.listProposals),
		a.tryCommand(),
		a.assisted("accept ID", "Add a proposal to its agent's sandbox", a.acceptProposal),
		a.assisted("dismiss ID", "Set a proposal aside", a.dismissProposal))
}

func (a *app) acceptProposal(ctx context.Context, id int64, _ []string) error {
	p, err := a.assistant().Accept(ctx, "", id, 0)
	if err != nil {
		return err
	}
	a.say("Proposal %d is in the sandbox of %s, version %d.", id, p.Agent, p.Version)
	for _, example := range p.Replaced {
		a.say("  It replaced this example, which version %d still has: %s", p.Version-1, oneLine(example.SQL))
	}
	a.next("agent", "publish", p.Agent)
	return a.document(p)
}

func (a *app) dismissProposal(ctx context.Context, id int64, _ []string) error {
	p, err := a.assistant().Dismiss(ctx, "", id)
	if err != nil {
		return err
	}
	a.say("Proposal %d is dismissed.", id)
	return a.document(p)
}

func (a *app) listProposals(ctx context.Context, _ int64, args []string) error {
	open, err := a.assistant().List(ctx, cmp.Or(args...), proposals.Open)
	if err != nil {
		return err
	}
	a.say("%s", a.bold(counted(len(open), "open proposal")))
	for _, p := range open {
		a.printProposal(p)
	}
	if len(open) > 0 {
		a.next("proposal", "try", fmt.Sprint(open[0].ID))
	} else {
		a.next("assist", "--help")
	}
	return a.document(assistant.ProposalList{Proposals: open, Total: len(open)})
}

func (a *app) tryCommand() *cobra.Command {
	var questions []string
	const short = "Run the benchmark on a copy of the sandbox that has a proposal"
	command := a.assisted("try ID", short, func(ctx context.Context, id int64, _ []string) error {
		p, jobs, err := a.assistant().Try(ctx, "", id, questions)
		for _, job := range jobs {
			_, stopped, readErr := a.finish(ctx, job)
			err = cmp.Or(err, stopped, readErr)
		}
		if err != nil {
			return err
		}
		diff, err := a.assistant().Outcome(ctx, "", id)
		if err != nil {
			return err
		}
		a.printTrial(diff)
		a.sayNotes(diff.After.Notes.Texts())
		if len(diff.Fixed) > len(diff.Regressions()) {
			a.next("proposal", "accept", fmt.Sprint(id))
		} else {
			a.next("show", fmt.Sprint(p.Trial.After))
		}
		return a.document(diff)
	})
	addQuestionsFlag(command, &questions)
	return command
}

func (t *terminal) printTrial(outcome *assistant.TrialOutcome) {
	t.printDiffSummary(&outcome.RunDiff)
	part := func(title string, p benchmarks.DiffPart) {
		if len(p.QuestionIDs) == 0 {
			t.say("%s: none", title)
			return
		}
		t.say("%s (%d): %s → %s, with %d fixed and %d broken",
			title, len(p.QuestionIDs), p.Before.Score(), p.After.Score(), p.Fixed, p.Broken)
	}
	t.say("")
	part("Questions that it was made from", outcome.MadeFrom)
	part("Other questions", outcome.Others)
	t.printShifts(&outcome.RunDiff)
}

func (t *terminal) printProposal(p proposals.Proposal) {
	t.say("\n%s %s", t.bold(fmt.Sprint("Proposal ", p.ID)), t.faint(fmt.Sprintf("for %s, %s", p.Agent, p.Status)))
	switch {
	case p.Example != nil:
		t.say("  Example: %s\n  %s", oneLine(p.Example.Question), oneLine(p.Example.SQL))
	case p.Term != nil:
		t.say("  Term: %s", oneLine(p.Text()))
	case p.Join != nil:
		t.say("  Join: %s", oneLine(p.Join.Condition))
	default:
		t.say("  Instruction: %s", oneLine(p.Instruction))
	}
	t.say("  %s", t.faint(oneLine(p.Reason)))
	t.printCitations(p.Citations)
}
