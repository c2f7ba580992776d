package benchmarks

import (
	"cmp"
	"context"
	"errors"

	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/judge/prose"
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

// findJudge finds the model that judges words, and its calibration. A run in chat mode has neither.
// One in agent mode does without if there is none, unless it was given a model or a prompt for one.
func (g *Grading) findJudge(ctx context.Context) (err error) {
	if g.settings.Mode == ChatMode {
		g.settings.Model = ""
		return nil
	}
	if g.ID != 0 && g.settings.Model == "" { // it began without one, and all its verdicts should rest on the same
		return nil
	}
	g.model, err = model.Find(ctx, g.settings.Model)
	wantsOne := g.settings.Model != "" && g.settings.Model != model.None || g.settings.CriticPrompt != ""
	if errors.Is(err, model.ErrNone) && !wantsOne {
		g.noModel, g.settings.Model, g.origin.Calibration = err, "", nil
		return nil
	} else if err != nil {
		return err
	}
	g.settings.Model = g.model.Name
	found := prose.Digests{Model: g.model.Digest, Prompt: g.prose().PromptDigest()}
	if g.ID == 0 {
		g.origin.Calibration, err = prose.CalibrationOf(ctx, g.workspace, found)
	} else if g.origin.Judge() != found { // a resumed run keeps its thresholds, as long as its judge is the same
		g.origin.Calibration = nil
	}
	return err
}

func (g *Grading) prose() prose.Judge {
	j := prose.Judge{Workspace: g.workspace, Model: g.model, CriticPrompt: g.settings.CriticPrompt, Run: g.ID}
	if g.origin.Calibration != nil {
		j.Thresholds = &g.origin.Calibration.Thresholds
	}
	return j
}

// noteCalibration says whether a new run's judge is calibrated.
func (g *Grading) noteCalibration() {
	switch {
	case g.origin.Calibration != nil:
		g.notes.add(OfCalibration, "%s", g.origin.Calibration.Promise())
	case g.noModel != nil:
		g.notes.add(OfCalibration, "Figures are checked against the rows, and the rest is left for review: %s.", g.noModel)
	case g.model != nil:
		g.notes.add(OfCalibration,
			"The judge is not calibrated: nothing bounds how many bad answers it passes. See assay calibrate.")
	}
}
