package benchmarks

import (
	"cmp"
	"context"
	"errors"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
)

// prepare finds the judge, the data and the agent, so that a run that cannot work fails at once and stores nothing.
func (g *Grading) prepare(ctx context.Context) (Origin, error) {
	s := &g.settings
	err := errors.Join(judge.CheckRules(s.Rules), engine.CheckDialect(s.Dialect),
		judge.CheckVariants(s.Variants), judge.CheckDigits(s.Digits), judge.CheckExtraColumns(s.ExtraColumns))
	if err != nil {
		return Origin{}, err
	}
	if err := s.checkMode(); err != nil {
		return Origin{}, err
	}
	if err := g.findJudge(ctx); err != nil {
		return Origin{}, err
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

// checkMode refuses a setting that goes with the other mode.
func (s Settings) checkMode() error {
	switch {
	case s.Mode != ChatMode && s.Mode != AgentMode:
		return fault.Errorf(fault.Invalid,
			"there is no mode %q: use chat for answers in SQL, or agent for answers in words", s.Mode)
	case s.Mode == AgentMode && s.Variants > 0:
		return fault.Errorf(fault.Invalid, "--variants runs queries again, so it goes with chat mode")
	case s.Mode == ChatMode && s.CriticPrompt != "":
		return fault.Errorf(fault.Invalid, "a critic prompt judges answers in words: add --mode agent")
	case s.CriticPrompt != "":
		return judge.CheckCriticPrompt(s.CriticPrompt)
	}
	return nil
}

// catalogs returns the catalogs in which the pending questions run SQL.
func (g *Grading) catalogs() map[string]bool {
	used := map[string]bool{}
	builtIn := g.version != nil && g.version.Definition.Connection == nil
	for _, p := range g.pending {
		q := p.Question
		mayGiveRows := q.ActualResult != nil || g.version != nil && q.ExpectedResult != nil
		if g.settings.Mode == ChatMode && !mayGiveRows || q.ExpectedSQL != "" || builtIn {
			used[cmp.Or(q.Catalog, g.settings.Catalog)] = true
		}
	}
	return used
}
