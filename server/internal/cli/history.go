package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/service"
)

func (a *app) historyCommand() *cobra.Command {
	var request service.HistoryRequest
	const short = "Follow an agent, or the runs of a name, over time"
	command := a.command("history NAME", short, func(ctx context.Context, args []string) error {
		if request.Name = args[0]; request.Last < 1 {
			return fault.Errorf(fault.Invalid, "%s is a number of runs, such as 10", fault.Option("last"))
		}
		history, err := a.service.History(ctx, request)
		if err != nil {
			return err
		}
		if request.Question != "" {
			a.printTrack(history, history.Questions[0])
		} else {
			a.printHistory(history)
		}
		return a.document(history)
	})
	command.Flags().StringVar(&request.Question, "question", "", "the id of one question, to show its verdicts run by run")
	command.Flags().IntVar(&request.Last, "last", benchmarks.UsualSteps, "how many runs to go back")
	return command
}

func (t *terminal) printHistory(h *benchmarks.History) {
	runs, shared := counted(len(h.Steps), "run"), counted(h.Shared, "question")
	title := fmt.Sprintf("%s · %s · accuracy on %s that all have", h.Name, runs, shared)
	t.say("%s", t.bold(oneLine(title)))
	steps := grid{
		header: []string{"run", "accuracy", "fixed", "broken", "started", "name", "agent"}, right: []bool{true, true, true, true},
	}
	for _, step := range h.Steps {
		run := step.Run
		steps.add(run.ID, step.Shared.Score(), step.Fixed, step.Broken, startOf(run), run.Name, agentOf(run))
	}
	t.grid("", steps)
	for _, step := range lists.Filter(h.Steps, func(s benchmarks.Stage) bool { return len(s.Changes) > 0 }) {
		messages := lists.Map(step.Changes, func(c benchmarks.RunChange) string { return c.Message })
		t.say("%s", t.faint(oneLine(fmt.Sprintf("Run %d: %s", step.Run.ID, strings.Join(messages, " ")))))
	}
	for _, out := range h.LeftOut {
		t.say("%s", t.faint(fmt.Sprintf("Run %d is left out, as %s.", out.Run, out.Why)))
	}
	if h.Earlier > 0 {
		t.say("%s", t.faint(fmt.Sprintf("--last goes back to %s.", counted(h.Earlier, "older run"))))
	}
	t.printFlipping(h.Flipping())
}

func (t *terminal) printFlipping(tracks []benchmarks.Track) {
	const most = 20
	if len(tracks) > 0 {
		t.say("\n%s", t.bold(counted(len(tracks), "question")+" flipped"))
	}
	for _, track := range tracks[:min(len(tracks), most)] {
		var verdicts styled
		for _, side := range track.Verdicts {
			verdicts += t.markOf(side) + " "
		}
		t.say("%s %s %s", verdicts, oneLine(track.Question), t.faint("["+oneLine(track.ID)+"]")) // --question needs any id
	}
	if len(tracks) > most {
		t.say("%s", t.faint(fmt.Sprintf("--json has the other %d.", len(tracks)-most)))
	}
}

// markOf takes nil for a run that did not ask the question.
func (t *terminal) markOf(side *benchmarks.Side) styled {
	if side == nil {
		return t.faint("·")
	}
	return t.coloured(side.Verdict, marks[side.Verdict])
}

func (t *terminal) printTrack(h *benchmarks.History, track benchmarks.Track) {
	t.say("%s", t.bold(oneLine(track.Question)))
	for i, side := range track.Verdicts {
		run := h.Steps[i].Run
		where := strings.TrimSuffix(fmt.Sprintf("run %d · %s · %s", run.ID, startOf(run), agentOf(run)), " · ")
		if side == nil {
			t.say("%s %s · not asked", t.markOf(side), oneLine(where))
			continue
		}
		t.say("%s %s · result %d", t.markOf(side), oneLine(where), side.Number)
		said := []string{side.Note, side.Explanation, side.Fix}
		for _, words := range lists.Filter(said, func(s string) bool { return s != "" }) {
			t.say("  %s", oneLine(words))
		}
	}
}
