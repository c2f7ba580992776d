package benchmarks

import (
	"cmp"
	"context"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
)

// Ungraded, among the verdicts to run again, picks the questions that a stopped run did not reach.
const Ungraded judge.Verdict = "ungraded"

// Retake says what to ask again, and of whom. By default that is all of the earlier run, at its stage.
type Retake struct {
	QuestionIDs []string        `json:"question_ids,omitempty" minItems:"1"`
	Verdicts    []judge.Verdict `json:"verdicts,omitempty" enum:"good,bad,needs_review,ungraded" doc:"Only results with these"`
	Stage       string          `json:"stage,omitempty" enum:"sandbox,production"`
}

// Rerun stores a new run of an earlier one's questions, with the rest of their conversations. Its agent, if it has one,
// is asked again, and gives the options that nobody chose. The caller must call Finish.
func Rerun(
	ctx context.Context, workspace *engine.Workspace, earlier Header, again Retake, patch Patch, by Starter,
) (*Grading, error) {
	for _, verdict := range again.Verdicts {
		if !slices.Contains([]judge.Verdict{judge.Good, judge.Bad, judge.NeedsReview, Ungraded}, verdict) {
			return nil, fault.Errorf(fault.Invalid,
				"%s takes ungraded, good, bad and needs_review, not %q", fault.Option("verdicts"), verdict)
		}
	}
	now, err := presentOf(ctx, workspace, earlier)
	if err != nil {
		return nil, err
	}
	picked := now.pick(again.Verdicts)
	if len(picked) == 0 {
		return nil, fault.Errorf(fault.Invalid, "no result of run %d has one of the chosen verdicts", earlier.ID)
	}
	benchmark := &datasets.Benchmark{Name: earlier.Name, Questions: picked, Answered: earlier.Agent == ""}
	if benchmark, err = Subset(benchmark, again.QuestionIDs); err != nil {
		return nil, err
	}
	g := &Grading{workspace: workspace, settings: earlier.patched(patch, by), notes: now.notes}
	g.origin.KeptIn = now.keptIn
	s := &g.settings
	s.Stage = cmp.Or(again.Stage, s.Stage)
	if s.Agent != "" && s.Mode == ChatMode { // with no judge, a model that is named is the agent's
		s.AgentModel = cmp.Or(patch.Model, s.AgentModel)
	}
	return g.start(ctx, benchmark, judge.Options{Catalog: earlier.Catalog})
}

// pick returns each question once, however often it was asked.
func (p *present) pick(verdicts []judge.Verdict) []datasets.Question {
	if len(verdicts) == 0 && len(p.whole) > 0 {
		return p.whole
	}
	var all []datasets.Question
	wanted := map[string]bool{}
	for _, e := range p.entries {
		if isRepeat := len(all) > 0 && all[len(all)-1].ID == e.Question.ID; !isRepeat {
			all = append(all, e.Question)
		}
		if len(verdicts) == 0 || slices.Contains(verdicts, cmp.Or(e.Verdict, Ungraded)) {
			wanted[e.Question.ID] = true
		}
	}
	return withWholeConversations(all, wanted)
}
