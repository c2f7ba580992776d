package benchmarks

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/runs"
)

// Regrade stores a new run of an earlier one's answers, and asks no agent. Of changes it takes
// the Mode, Dialect, Rules, Model, CriticPrompt, Variants, AsOf, IgnoreCase, Digits and ExtraColumns that are set,
// and the User. The ground truth is the present one, as for Again. The caller must call Finish.
func Regrade(ctx context.Context, workspace *engine.Workspace, id int64, changes Settings) (*Grading, error) {
	earlier, err := GetHeader(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	if earlier.Agent != "" && earlier.RegradeOf == 0 && earlier.Summary.Pending > 0 {
		return nil, fault.Errorf(fault.Conflict, "run %d has not asked all its questions: finish it with assay resume %[1]d", id)
	}
	owners, err := runs.OwnersOf(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	g := &Grading{workspace: workspace, settings: earlier.changedBy(changes), agentID: owners.Agent, answers: earlier.Answers}
	g.answers.RegradeOf = id
	g.keptIn = earlier.KeptIn
	g.asOfGiven = earlier.AsOfGiven || changes.AsOf != ""
	now, err := presentOf(ctx, workspace, earlier)
	if err != nil {
		return nil, err
	}
	g.pending = now.asked
	if slices.ContainsFunc(now.asked, func(q runs.Question) bool { return now.own.holds(q.Question) }) {
		g.answers.BenchmarkVersion = now.own.version
	}
	if mode := g.settings.Mode; mode != earlier.Mode && !g.hasAnswersFor(mode) {
		return nil, fault.Errorf(fault.Invalid, "run %d has no answers for %s mode: start a new run with --mode %[2]s", id, mode)
	}
	note := fmt.Sprintf("These are the answers of run %d, graded again.", id)
	return g, g.begin(ctx, earlier.Name, append([]string{note}, now.notes...))
}

// changedBy returns the settings of a regrade.
func (s Settings) changedBy(changes Settings) Settings {
	s.Mode = cmp.Or(changes.Mode, s.Mode)
	// What only the other mode can use is not carried over.
	if s.Mode == AgentMode {
		s.Variants = 0
	} else {
		s.CriticPrompt = ""
	}
	s.User = changes.User
	s.Variants = cmp.Or(changes.Variants, s.Variants)
	s.Dialect = cmp.Or(changes.Dialect, s.Dialect)
	s.Rules = cmp.Or(changes.Rules, s.Rules)
	s.Model = cmp.Or(changes.Model, s.Model)
	s.CriticPrompt = cmp.Or(changes.CriticPrompt, s.CriticPrompt)
	s.AsOf = cmp.Or(changes.AsOf, s.AsOf)
	s.Digits = cmp.Or(changes.Digits, s.Digits)
	s.ExtraColumns = cmp.Or(changes.ExtraColumns, s.ExtraColumns)
	s.IgnoreCase = s.IgnoreCase || changes.IgnoreCase
	return s
}

func (g *Grading) hasAnswersFor(mode string) bool {
	if mode == ChatMode {
		return slices.ContainsFunc(g.pending, func(p runs.Question) bool {
			return p.Question.ActualSQL != "" || p.Question.ActualResult != nil
		})
	}
	// An agent that was asked in chat mode did not have to give words, so their absence would not be its fault.
	if mode == AgentMode && g.answers.AskedIn == ChatMode {
		return false
	}
	return slices.ContainsFunc(g.pending, func(p runs.Question) bool { return p.Question.ActualAnswer != "" })
}
