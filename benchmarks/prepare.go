package benchmarks

import (
	"cmp"
	"context"
)

// prepare finds the judge, the data and the agent, so that a run that cannot work fails at once and stores nothing.
func (g *Grading) prepare(ctx context.Context) (err error) {
	s := &g.settings
	if err := g.findJudge(ctx); err != nil {
		return err
	}
	if s.Catalog == "" && g.catalogs()[""] {
		// Fixed now, as a later load could change which catalog is the default.
		if s.Catalog, _, err = g.workspace.DataVersion(ctx, ""); err != nil {
			return err
		}
	}
	if g.version != nil {
		if err := g.connect(ctx); err != nil {
			return err
		}
	}
	g.origin, err = g.presentOrigin(ctx)
	return err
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
