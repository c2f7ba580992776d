package benchmarks

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/judge"
)

// Start checks that a benchmark can be graded and stores it as a new run. If the settings
// name an agent, a nil benchmark stands for its own. The caller must call Finish.
func Start(ctx context.Context, workspace *engine.Workspace, benchmark *datasets.Benchmark, settings Settings) (*Grading, error) {
	g := &Grading{workspace: workspace, settings: settings}
	return g.start(ctx, benchmark, judge.Options{})
}

func (g *Grading) start(ctx context.Context, benchmark *datasets.Benchmark, inherited judge.Options) (_ *Grading, err error) {
	s := &g.settings
	if s.Agent != "" {
		benchmark, err = g.forAgent(ctx, benchmark)
	} else {
		err = checkRecorded(benchmark, *s)
	}
	if err != nil {
		return nil, err
	}
	if s.Repeat < 0 || s.Repeat > maxRepeat {
		return nil, fault.Errorf(fault.Invalid, "%s is a number from 1 to %d", fault.Option("repeat"), maxRepeat)
	}
	if limit := g.workspace.Options().MaxQuestions; len(benchmark.Questions)*s.repeats() > limit {
		return nil, fault.Errorf(fault.Limit,
			"more than the limit of %d questions, repeats included: split the benchmark or raise %s",
			limit, fault.Option("max-questions"))
	}
	s.Mode = cmp.Or(s.Mode, modeOf(benchmark.Questions, s.Agent != ""))
	if err := g.resolve(inherited); err != nil {
		return nil, err
	}
	for _, question := range benchmark.Questions {
		for range s.repeats() {
			g.pending = append(g.pending, Entry{Position: len(g.pending), Question: question})
		}
	}
	g.origin.Partial = benchmark.IsPart
	for _, note := range benchmark.Notes {
		g.notes.add(OfFile, "%s", note)
	}
	if g.version != nil {
		if g.origin.Coverage, err = g.coverageOf(ctx, benchmark.Questions); err != nil {
			return nil, err
		}
		g.origin.Coverage.tell(&g.notes)
	}
	return g, g.begin(ctx, benchmark.Name)
}

// checkRecorded refuses a run without an agent that has no answers, or that has a setting for an agent.
func checkRecorded(benchmark *datasets.Benchmark, settings Settings) error {
	switch {
	case benchmark == nil:
		return fault.Errorf(fault.Invalid, "give questions to grade, or an agent that has a benchmark (%s)",
			fault.Option("agent"))
	case settings.Stage != "" || settings.AgentModel != "":
		return fault.Errorf(fault.Invalid, "a stage and an agent's model need an agent: give %s", fault.Option("agent"))
	case settings.Repeat > 1 || settings.With != nil:
		return fault.Errorf(fault.Invalid, "recorded answers do not change: to repeat questions or try additions, give %s",
			fault.Option("agent"))
	case !benchmark.Answered:
		return fault.Errorf(fault.Invalid,
			"%s has no answers to grade: add a column actual_sql or actual_answer, or give %s or %s",
			benchmark.Name, fault.Option("answers"), fault.Option("agent"))
	}
	return nil
}

// begin stores the pending questions as a new run, and claims it.
func (g *Grading) begin(ctx context.Context, name string) error {
	g.Total = len(g.pending)
	g.origin.QuestionSet = g.header().questionSet(g.pending)
	if err := g.prepare(ctx); err != nil {
		return err
	}
	g.noteCalibration()
	err := state.Atomically(ctx, g.workspace, func(ctx context.Context) (err error) {
		g.ID, err = state.Value[int64](ctx, g.workspace, `
			INSERT INTO runs (name, state, agent_id, user_id, settings, produced_by, notes, created_at)
			VALUES (?, 'running', nullif(?, 0), nullif(?, 0), ?, ?, ?, ?) RETURNING id`,
			name, g.agentID, g.settings.User, state.JSON(g.settings), state.JSON(g.origin), state.JSON([]Note(g.notes)),
			time.Now().UnixMilli())
		if err != nil {
			return err
		}
		// Before the commit, so that nobody sees the run as abandoned.
		if g.claim, err = Claim(ctx, g.workspace, g.ID); err != nil {
			return err
		}
		return g.storePending(ctx)
	})
	if err != nil && g.claim != nil {
		return errors.Join(err, g.claim.Close())
	}
	return err
}

func (g *Grading) storePending(ctx context.Context) error {
	const statement = "INSERT INTO results (run_id, position, question, message_id) VALUES (?, ?, ?, nullif(?, 0))"
	insert, err := state.Of(ctx, g.workspace).PrepareContext(ctx, statement)
	if err != nil {
		return err
	}
	defer insert.Close()
	for _, e := range g.pending {
		if _, err := insert.ExecContext(ctx, g.ID, e.Position, state.JSON(e.Question), e.Message); err != nil {
			return err
		}
	}
	return nil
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
