package benchmarks

import (
	"cmp"
	"context"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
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
	benchmark.IsPart = earlier.Partial || len(picked) < len(now.entries)/earlier.repeats()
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

// pick returns the questions that have one of some verdicts, or all.
func (p *present) pick(verdicts []judge.Verdict) []datasets.Question {
	if len(verdicts) == 0 && len(p.whole) > 0 {
		return p.whole
	}
	wanted := map[string]bool{}
	for _, e := range p.entries {
		if len(verdicts) == 0 || slices.Contains(verdicts, cmp.Or(e.Verdict, Ungraded)) {
			wanted[e.Question.ID] = true
		}
	}
	return withWholeConversations(p.questions(), wanted)
}

// questions returns each once, however often it was asked.
func (p *present) questions() []datasets.Question {
	all := lists.Map(p.entries, func(e Entry) datasets.Question { return e.Question })
	return slices.CompactFunc(all, func(a, b datasets.Question) bool { return a.ID == b.ID })
}

// keep drops the results of all but some questions and their conversations. With no ids it keeps all.
func (p *present) keep(name string, ids []string) error {
	subset, err := Subset(&datasets.Benchmark{Name: name, Questions: p.questions()}, ids)
	if err != nil {
		return err
	}
	kept := datasets.Places(subset.Questions)
	p.entries = slices.DeleteFunc(p.entries, func(e Entry) bool { _, isKept := kept[e.Question.ID]; return !isKept })
	for i := range p.entries {
		p.entries[i].Position = i
	}
	p.isPart = subset.IsPart
	return nil
}

// Regrade stores a new run of an earlier one's answers, with the present ground truth. It asks no agent.
// ids, if there are any, pick some of its questions. The caller must call Finish.
func Regrade(
	ctx context.Context, workspace *engine.Workspace, earlier Header, patch Patch, by Starter, ids ...string,
) (*Grading, error) {
	id := earlier.ID
	if earlier.Agent != "" && earlier.RegradeOf == 0 && earlier.Summary.Pending > 0 {
		return nil, fault.Errorf(fault.Conflict, "run %d has not asked all its questions: finish it with assay resume %[1]d", id)
	}
	now, err := presentOf(ctx, workspace, earlier)
	if err == nil {
		err = now.keep(earlier.Name, ids)
	}
	if err != nil {
		return nil, err
	}
	g := &Grading{workspace: workspace, settings: earlier.patched(patch, by), agentID: earlier.AgentID, pending: now.entries}
	g.origin = Origin{Answers: earlier.Answers, KeptIn: now.keptIn, Partial: earlier.Partial || now.isPart}
	g.origin.RegradeOf = id
	g.origin.BenchmarkVersion = cmp.Or(now.version, earlier.BenchmarkVersion)
	// The answers were written for the earlier run's data, dialect and clock, whatever the agent has now.
	err = g.resolve(judge.Options{Catalog: earlier.Catalog, Dialect: earlier.Dialect, QuerySettings: earlier.QuerySettings})
	if err != nil {
		return nil, err
	}
	if mode := g.settings.Mode; mode != earlier.Mode && !g.hasAnswersFor(mode) {
		return nil, fault.Errorf(fault.Invalid, "run %d has no answers for %s mode: start a new run with %s %[2]s",
			id, mode, fault.Option("mode"))
	}
	g.notes.add(OfRegrade, "These are the answers of run %d, graded again.", id)
	g.notes = append(g.notes, now.notes...)
	return g, g.begin(ctx, earlier.Name)
}

func (g *Grading) hasAnswersFor(mode string) bool {
	if mode == ChatMode {
		return slices.ContainsFunc(g.pending, func(p Entry) bool {
			return p.Question.ActualSQL != "" || p.Question.ActualResult != nil
		})
	}
	// An agent that was asked in chat mode did not have to give words, so their absence would not be its fault.
	if mode == AgentMode && g.origin.AskedIn == ChatMode {
		return false
	}
	return slices.ContainsFunc(g.pending, func(p Entry) bool { return p.Question.ActualAnswer != "" })
}

// Subset returns the questions of a benchmark that have the ids, in its order, or all for none.
// A turn brings its whole conversation.
func Subset(benchmark *datasets.Benchmark, ids []string) (*datasets.Benchmark, error) {
	if len(ids) == 0 {
		return benchmark, nil
	}
	places, wanted := datasets.Places(benchmark.Questions), map[string]bool{}
	for _, id := range ids {
		if _, known := places[id]; !known {
			return nil, fault.Errorf(fault.NotFound, "%s has no question with the id %q", benchmark.Name, id)
		}
		wanted[id] = true
	}
	subset := *benchmark
	subset.Questions = withWholeConversations(benchmark.Questions, wanted)
	subset.IsPart = subset.IsPart || len(subset.Questions) < len(benchmark.Questions)
	return &subset, nil
}
