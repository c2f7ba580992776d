package benchmarks

import (
	"cmp"
	"context"
	"errors"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/ollama"
	"github.com/assay-eval/assay/judge"
)

// prepare finds the judge, the data and the agent, so that a run that cannot work fails at once and stores nothing.
func (g *Grading) prepare(ctx context.Context) (Origin, error) {
	s := &g.settings
	err := errors.Join(judge.CheckRules(s.Rules), engine.CheckDialect(s.Dialect),
		judge.CheckVariants(s.Variants), judge.CheckDigits(s.Digits))
	if err != nil {
		return Origin{}, err
	}
	switch {
	case s.Mode == AgentMode && s.Variants > 0:
		return Origin{}, fault.Errorf(fault.Invalid, "--variants runs queries again, so it goes with chat mode")
	case s.Mode == AgentMode:
		if s.CriticPrompt != "" {
			if err := judge.CheckCriticPrompt(s.CriticPrompt); err != nil {
				return Origin{}, err
			}
		}
		model, err := ollama.Find(ctx, s.Model)
		if err != nil {
			return Origin{}, err
		}
		s.Model, g.model = model.Name, model
	case s.Mode != ChatMode:
		return Origin{}, fault.Errorf(fault.Invalid, "there is no mode %q: use chat for answers in SQL, or agent for answers in words", s.Mode)
	case s.CriticPrompt != "":
		return Origin{}, fault.Errorf(fault.Invalid, "a critic prompt judges answers in words: add --mode agent")
	default:
		s.Model = ""
	}
	if s.Catalog == "" && g.catalogs()[""] {
		// Fixed now, as a later load could change which catalog is the default.
		if s.Catalog, _, err = g.workspace.DataVersion(ctx, ""); err != nil {
			return Origin{}, err
		}
	}
	if g.version != nil {
		if err := g.connect(ctx); err != nil {
			return Origin{}, err
		}
	}
	return g.origin(ctx)
}

// catalogs returns the catalogs in which the pending questions run SQL.
func (g *Grading) catalogs() map[string]bool {
	used := map[string]bool{}
	for _, p := range g.pending {
		if g.settings.Mode == ChatMode || p.question.ExpectedSQL != "" || g.version != nil && g.version.Definition.Connection == nil {
			used[cmp.Or(p.question.Catalog, g.settings.Catalog)] = true
		}
	}
	return used
}
