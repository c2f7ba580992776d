package benchmarks

import (
	"cmp"
	"context"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/runs"
)

// Start checks that a benchmark can be graded and stores it as a new run. If the settings
// name an agent, a nil benchmark stands for its own. The caller must call Finish.
func Start(ctx context.Context, workspace *engine.Workspace, benchmark *datasets.Benchmark, settings Settings) (*Grading, error) {
	return start(ctx, workspace, benchmark, settings, nil)
}

func start(
	ctx context.Context, workspace *engine.Workspace, benchmark *datasets.Benchmark, settings Settings, keptIn map[string]Kept,
) (_ *Grading, err error) {
	g := &Grading{workspace: workspace, settings: settings, asOfGiven: settings.AsOf != "", keptIn: keptIn}
	if settings.Agent != "" {
		benchmark, err = g.forAgent(ctx, benchmark)
	} else {
		err = checkRecorded(benchmark, settings)
	}
	if err != nil {
		return nil, err
	}
	if settings.Repeat < 0 || settings.Repeat > maxRepeat {
		return nil, fault.Errorf(fault.Invalid, "--repeat is a number from 1 to %d", maxRepeat)
	}
	if limit := workspace.Options().MaxQuestions; len(benchmark.Questions)*settings.repeats() > limit {
		return nil, fault.Errorf(fault.Limit,
			"more than the limit of %d questions, repeats included: split the benchmark or raise --max-questions", limit)
	}
	s := &g.settings
	s.Mode = cmp.Or(s.Mode, modeOf(benchmark.Questions, s.Agent != ""))
	s.Dialect = cmp.Or(s.Dialect, "duckdb")
	s.Rules = cmp.Or(s.Rules, "standard")
	for _, question := range benchmark.Questions {
		for range s.repeats() {
			g.pending = append(g.pending, runs.Question{Position: len(g.pending), Question: question})
		}
	}
	if g.version != nil {
		if g.answers.Coverage, err = g.coverageOf(ctx, benchmark.Questions); err != nil {
			return nil, err
		}
	}
	return g, g.begin(ctx, benchmark.Name, slices.Concat(benchmark.Notes, g.answers.Coverage.notes()))
}

// checkRecorded refuses a run without an agent that has no answers, or that has a setting for an agent.
func checkRecorded(benchmark *datasets.Benchmark, settings Settings) error {
	switch {
	case benchmark == nil:
		return fault.Errorf(fault.Invalid, "give questions to grade, or an agent that has a benchmark (--agent)")
	case settings.Stage != "" || settings.AgentModel != "":
		return fault.Errorf(fault.Invalid, "a stage and an agent's model need an agent: give --agent")
	case settings.Repeat > 1 || settings.With != nil:
		return fault.Errorf(fault.Invalid, "recorded answers do not change: to repeat questions or try additions, give --agent")
	case !benchmark.Answered:
		return fault.Errorf(fault.Invalid,
			"%s has no answers to grade: add a column actual_sql or actual_answer, or give --answers or --agent", benchmark.Name)
	}
	return nil
}

const maxRepeat = 100

func (s Settings) repeats() int { return max(s.Repeat, 1) }

// begin stores the pending questions as a new run.
func (g *Grading) begin(ctx context.Context, name string, notes []string) error {
	g.Total = len(g.pending)
	if err := g.settings.fixClock(g.workspace); err != nil {
		return err
	}
	origin, err := g.prepare(ctx)
	if err != nil {
		return err
	}
	origin.QuestionSet = questionSet(g.pending)
	g.ID, g.claim, err = runs.Add(ctx, g.workspace, runs.New{
		Name:      name,
		Owners:    runs.Owners{Agent: g.agentID, User: g.settings.User},
		Settings:  g.settings,
		Origin:    origin,
		Notes:     slices.Concat(notes, g.warnings, g.judgeNotes()),
		Questions: g.pending,
	})
	return err
}

// modeOf goes by the recorded answers, or if an agent will be asked, by the expected ones.
func modeOf(questions []datasets.Question, asking bool) string {
	var anySQL, anyWords bool
	for _, q := range questions {
		sql, rows, words := q.ActualSQL, q.ActualResult != nil, q.ActualAnswer
		if asking {
			sql, rows, words = q.ExpectedSQL, q.ExpectedResult != nil, q.ExpectedAnswer
		}
		anySQL = anySQL || sql != "" || rows
		anyWords = anyWords || words != "" && q.Expect != datasets.Refusal
	}
	if anyWords && !anySQL {
		return AgentMode
	}
	return ChatMode
}
