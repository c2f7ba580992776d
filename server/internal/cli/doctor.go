package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/judge"
)

// The outcomes of a check. A warning is about something that not every use of assay needs.
const ok, advised, broken = "ok", "warning", "broken"

var outcomeVerdicts = map[string]judge.Verdict{ok: judge.Good, advised: judge.NeedsReview, broken: judge.Bad}

type checkup struct {
	Name    string `json:"name"`
	Status  string `json:"status"`
	Message string `json:"message"`
}

func (a *app) doctorCommand() *cobra.Command {
	var model string
	command := a.command("doctor", "Say what works, and how to mend the rest", func(ctx context.Context, _ []string) error {
		checks := []checkup{a.checkWorkspace(ctx), a.checkCatalogs(ctx)}
		checks = append(checks, checkModel(ctx, model)...)
		checks = append(checks, a.checkAgents(ctx)...)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		for _, check := range checks {
			verdict := outcomeVerdicts[check.Status]
			a.say("%s %s: %s", a.coloured(verdict, marks[verdict]), a.bold(check.Name), check.Message)
		}
		healthy := !slices.ContainsFunc(checks, func(c checkup) bool { return c.Status == broken })
		return a.conclude(map[string]any{"ok": healthy, "checks": checks}, healthy)
	})
	addModelFlag(command, &model)
	return command
}

func (a *app) checkWorkspace(ctx context.Context) checkup {
	if err := state.Check(ctx, a.workspace); err != nil {
		return checkup{"workspace", broken, fmt.Sprintf("its state.sqlite is damaged (%s): restore it from a copy", err)}
	}
	return checkup{"workspace", ok, a.workspaceDir() + ", with assay " + engine.Version()}
}

func (a *app) checkCatalogs(ctx context.Context) checkup {
	tables, err := a.workspace.Tables(ctx, "")
	if err != nil {
		return checkup{"catalogs", broken, err.Error()}
	}
	names := lists.Map(tables, func(t engine.Table) string { return t.Catalog })
	if len(names) == 0 {
		return checkup{"catalogs", advised, "nothing is loaded yet: use assay load"}
	}
	return checkup{"catalogs", ok, counted(len(tables), "table") + " in " + strings.Join(slices.Compact(names), ", ")}
}

// yesOrNo is a request of the judge's kind.
var yesOrNo = model.Request{
	User:      "Is ice cold? Reply in JSON.",
	Schema:    []byte(`{"type":"object","required":["verdict"],"properties":{"verdict":{"type":"string","enum":["yes","no"]}}}`),
	MaxTokens: 30,
}

// checkModel asks a question, because a model can be listed and still be too large to load.
func checkModel(ctx context.Context, name string) []checkup {
	found, err := model.Find(ctx, name)
	if fault.CodeOf(err) == fault.Unavailable && (name == "" || name == model.None) {
		const without = ". Only the built-in agent needs one, but without it more answers in words go to review"
		return []checkup{{"model", advised, err.Error() + without}}
	} else if err != nil {
		return []checkup{{"model", broken, err.Error()}}
	}
	checks := []checkup{{"ollama", ok, "it has " + found.Name}}
	if found.Server() != "Ollama" {
		checks = []checkup{{"server", ok, found.Server() + " has " + found.Name}}
	}
	_, confidence, err := found.Choose(ctx, yesOrNo, "yes", "no")
	if err != nil && !errors.Is(err, model.ErrCutShort) {
		advice := err.Error() + ": see the server's log, or try a smaller model with --model"
		return append(checks, checkup{"model", broken, advice})
	}
	answers := fmt.Sprintf("%s answers, with a context of %s", found.Name, counted(found.ContextTokens(), "token"))
	checks = append(checks, checkup{"model", ok, answers})
	if err == nil && confidence == 0 {
		const advice = "the server gives no token odds (logprobs), so more answers in words go to review: try a newer version"
		checks = append(checks, checkup{"odds", advised, advice})
	}
	return checks
}

func (a *app) checkAgents(ctx context.Context) (checks []checkup) {
	agents, err := agent.List(ctx, a.workspace)
	if err != nil {
		return []checkup{{"agents", broken, err.Error()}}
	}
	for _, stored := range agents {
		checks = append(checks, a.checkAgent(ctx, stored.Name, agent.Sandbox))
		if stored.Production != 0 && stored.Production != stored.Sandbox {
			checks = append(checks, a.checkAgent(ctx, stored.Name, agent.Production))
		}
	}
	return checks
}

func (a *app) checkAgent(ctx context.Context, name, stage string) checkup {
	title := fmt.Sprintf("agent %s (%s)", name, stage)
	var warnings []string
	version, err := agent.Get(ctx, a.workspace, name, stage, 0)
	if err == nil {
		warnings, err = version.Check(ctx, a.workspace, "")
	}
	sources := &agent.Sources{}
	if err == nil && version.Definition.Connection == nil {
		sources, err = version.Sources(ctx, a.workspace, "")
	}
	switch {
	case err != nil:
		return checkup{title, broken, strings.TrimPrefix(err.Error(), "agent "+name+": ")} // the title names it
	case sources.Missing != nil:
		return checkup{title, broken, strings.Join(sources.Missing, "; ")}
	case warnings != nil:
		return checkup{title, advised, strings.Join(warnings, "; ") + ": correct its file and import it again"}
	case version.Definition.Connection != nil:
		return checkup{title, ok, "it has all that it needs on this machine; assay ask tries it"}
	}
	return checkup{title, ok, "its tables are loaded"}
}
