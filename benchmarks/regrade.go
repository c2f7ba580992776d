package benchmarks

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
)

// Regrade stores a new run of an earlier one's answers, and asks no agent. Of changes it takes
// the Mode, Dialect, Rules, Model, CriticPrompt, Variants, AsOf, IgnoreCase and Digits that are set, and the User.
// The caller must call Finish.
func Regrade(ctx context.Context, workspace *engine.Workspace, id int64, changes Settings) (*Grading, error) {
	earlier, err := GetHeader(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	if earlier.Agent != "" && earlier.RegradeOf == 0 && earlier.Summary.Pending > 0 {
		return nil, fault.Errorf(fault.Conflict, "run %d has not asked all its questions: finish it with assay resume %[1]d", id)
	}
	s := earlier.Settings
	if s.Mode = cmp.Or(changes.Mode, s.Mode); s.Mode != AgentMode {
		s.CriticPrompt = ""
	} else {
		s.Variants = 0
	}
	s.User, s.Variants = changes.User, cmp.Or(changes.Variants, s.Variants)
	s.Dialect, s.Rules = cmp.Or(changes.Dialect, s.Dialect), cmp.Or(changes.Rules, s.Rules)
	s.Model, s.CriticPrompt = cmp.Or(changes.Model, s.Model), cmp.Or(changes.CriticPrompt, s.CriticPrompt)
	s.AsOf, s.Digits = cmp.Or(changes.AsOf, s.AsOf), cmp.Or(changes.Digits, s.Digits)
	s.IgnoreCase = s.IgnoreCase || changes.IgnoreCase
	g := &Grading{workspace: workspace, settings: s, answers: earlier.Answers}
	g.answers.RegradeOf = id
	g.asOfGiven = earlier.AsOfGiven || changes.AsOf != ""
	if g.pending, err = questionsOf(ctx, workspace, id, "ORDER BY position"); err != nil {
		return nil, err
	}
	// A run in chat mode spares an agent the words, so their absence would not be its fault.
	if s.Mode != earlier.Mode && (s.Mode == AgentMode && earlier.AskedIn == ChatMode || !slices.ContainsFunc(g.pending, func(p pending) bool {
		return s.Mode == ChatMode && p.question.ActualSQL != "" || s.Mode != ChatMode && p.question.ActualAnswer != ""
	})) {
		return nil, fault.Errorf(fault.Invalid, "run %d has no answers for %s mode: start a new run with --mode %[2]s", id, s.Mode)
	}
	return g, g.begin(ctx, earlier.Name, []string{fmt.Sprintf("These are the answers of run %d, graded again.", id)})
}
