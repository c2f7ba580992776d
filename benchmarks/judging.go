package benchmarks

import (
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/state/calibrations"
	"github.com/assay-eval/assay/judge"
)

// How the notes begin that say that a run was resumed with another judge.
const modelChanged, promptChanged = "The model's digest", "The digest of the judge's prompt"

// findJudge finds the model that judges words, and its calibration. A run in chat mode has neither.
func (g *Grading) findJudge(ctx context.Context) (err error) {
	if g.settings.Mode == ChatMode {
		g.settings.Model = ""
		return nil
	}
	if g.model, err = model.Find(ctx, g.settings.Model); err != nil {
		return err
	}
	g.settings.Model = g.model.Name
	found := calibrations.Judge{Model: g.model.Digest, Prompt: g.prose().PromptDigest()}
	if g.ID == 0 {
		return calibrations.Get(ctx, g.workspace, found, &g.calibration)
	}
	// A resumed run keeps the thresholds that it began with, as long as they are its judge's.
	run, err := GetHeader(ctx, g.workspace, g.ID)
	if run.judge() == found {
		g.calibration = run.Calibration
	}
	return err
}

func (g *Grading) prose() judge.Prose {
	s := g.settings
	prose := judge.Prose{Workspace: g.workspace, Model: g.model, CriticPrompt: s.CriticPrompt, Dialect: s.Dialect, Run: g.ID}
	if g.calibration != nil {
		prose.Thresholds = &g.calibration.Thresholds
	}
	return prose
}

// judgeNotes says whether a new run's judge is calibrated.
func (g *Grading) judgeNotes() []string {
	switch {
	case g.model == nil:
		return nil
	case g.calibration == nil:
		return []string{"The judge is not calibrated: nothing bounds how many bad answers it passes. See assay calibrate."}
	}
	return []string{g.calibration.promise()}
}

func (o Origin) judge() calibrations.Judge {
	return calibrations.Judge{Model: o.ModelDigest, Prompt: o.PromptDigest}
}

func (h Header) judgeChanged() bool {
	return slices.ContainsFunc(h.Notes, func(note string) bool {
		return strings.HasPrefix(note, modelChanged) || strings.HasPrefix(note, promptChanged)
	})
}
