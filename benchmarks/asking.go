package benchmarks

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/backoff"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/agents"
	"github.com/assay-eval/assay/judge"
)

// chooseVersion fixes the version of the agent that a new run asks.
func (g *Grading) chooseVersion(ctx context.Context) error {
	s := &g.settings
	stored, err := agents.Find(ctx, g.workspace, s.Agent)
	if err != nil {
		return err
	}
	g.agentID = stored.ID
	if g.version, err = agent.Get(ctx, g.workspace, s.Agent, s.Stage, 0); err != nil {
		return err
	}
	if s.With != nil && g.version.Definition.Connection != nil {
		return fault.Errorf(fault.Conflict, "agent %s answers from outside assay, so additions to its context cannot reach it: "+
			"make the change there, run it again and use assay diff", s.Agent)
	}
	s.With.AddTo(&g.version.Definition)
	s.Agent = g.version.Definition.Name
	s.Stage = g.version.Stage
	s.AgentModel = cmp.Or(s.AgentModel, s.Model)
	return nil
}

// forAgent returns the benchmark to ask the run's agent, by default its own, without any recorded answers.
func (g *Grading) forAgent(ctx context.Context, given *datasets.Benchmark) (*datasets.Benchmark, error) {
	if err := g.chooseVersion(ctx); err != nil {
		return nil, err
	}
	// The stage says who answers. The questions are always the latest.
	own, err := agent.Get(ctx, g.workspace, g.settings.Agent, agent.Sandbox, 0)
	if err != nil {
		return nil, err
	}
	if given == nil && len(own.Definition.Benchmark) == 0 {
		return nil, fault.Errorf(fault.Invalid,
			"agent %s has no benchmark of its own: give a file of questions, or add benchmark to its file", g.settings.Agent)
	}
	given = cmp.Or(given, own.Benchmark())
	if len(heldBy(own, given.Questions)) > 0 {
		g.origin.BenchmarkVersion = own.Number
	}
	benchmark := &datasets.Benchmark{Name: given.Name, Questions: slices.Clone(given.Questions), Notes: slices.Clone(given.Notes)}
	for i := range benchmark.Questions {
		benchmark.Questions[i].ClearAnswer()
	}
	if given.Answered {
		benchmark.Notes = append(benchmark.Notes, "The recorded answers and their labels were not used, as the agent was asked.")
	}
	return benchmark, nil
}

// connect makes sure that the agent can work in each catalog that it will be asked about.
func (g *Grading) connect(ctx context.Context) (err error) {
	s := &g.settings
	d := g.version.Definition
	for _, catalog := range slices.Sorted(maps.Keys(g.catalogs())) {
		if d.Connection == nil && d.Catalog != "" && !strings.EqualFold(catalog, d.Catalog) {
			return fault.Errorf(fault.Invalid,
				"agent %s reads catalog %s, not %s: leave catalog out of its file to use it on any", d.Name, d.Catalog, catalog)
		}
		warnings, err := g.version.Check(ctx, g.workspace, catalog)
		if err != nil {
			return err
		}
		for _, warning := range warnings {
			g.notes.add(OfAgent, "Agent %s: %s.", d.Name, warning)
		}
	}
	if g.client, err = agent.Connect(ctx, g.workspace, g.version, s.AgentModel); err != nil {
		return err
	}
	s.AgentModel = ""
	if g.client.Model != nil {
		s.AgentModel = g.client.Model.Name
	}
	return nil
}

// answer returns the agent's message for a question, or nil if the answer was recorded in a file.
// Once stopping ends, it starts no further try, but lets one that is under way be stored.
func (g *Grading) answer(
	ctx, stopping context.Context, p Entry, options judge.Options, earlier []int64,
) (*agent.Message, error) {
	if p.Message != 0 {
		return agent.GetMessage(ctx, g.workspace, p.Message)
	}
	if g.client == nil {
		return nil, nil
	}
	s := g.settings
	request := agent.Request{
		Question: p.Question.Question, Mode: s.Mode, Catalog: options.Catalog, Dialect: options.Dialect,
		Settings: options.QuerySettings, User: s.User, Run: g.ID, Position: p.Position, After: earlier,
	}
	waits := backoff.Waits{Next: 500 * time.Millisecond, Longest: 30 * time.Second, Factor: 4}
	for try := 1; ; try++ {
		message, err := g.client.Ask(ctx, request)
		if err == nil {
			return message, nil
		}
		if fault.CodeOf(err) != fault.Unavailable || try >= g.workspace.Options().AskTries {
			return nil, fmt.Errorf("question %s: %w", p.Question.ID, err)
		}
		if waits.Wait(stopping) != nil {
			return nil, err
		}
	}
}
