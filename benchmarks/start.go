package benchmarks

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
)

// Start checks that a benchmark can be graded and stores it as a new run. If the settings
// name an agent, a nil benchmark stands for its own. The caller must call Finish.
func Start(ctx context.Context, workspace *engine.Workspace, benchmark *datasets.Benchmark, settings Settings) (_ *Grading, err error) {
	g := &Grading{workspace: workspace, settings: settings, asOfGiven: settings.AsOf != ""}
	switch {
	case settings.Agent != "":
		if benchmark, err = g.forAgent(ctx, benchmark); err != nil {
			return nil, err
		}
	case benchmark == nil:
		return nil, fault.Errorf(fault.Invalid, "give questions to grade, or an agent that has a benchmark (--agent)")
	case settings.Stage != "" || settings.AgentModel != "":
		return nil, fault.Errorf(fault.Invalid, "a stage and an agent's model need an agent: give --agent")
	case settings.Repeat > 1 || settings.With != nil:
		return nil, fault.Errorf(fault.Invalid, "recorded answers do not change: to repeat questions or try additions, give --agent")
	case !benchmark.Answered:
		return nil, fault.Errorf(fault.Invalid, "%s has no answers to grade: add a column actual_sql or actual_answer, or give --answers or --agent", benchmark.Name)
	}
	if limit := workspace.Options().MaxQuestions; settings.Repeat < 0 || settings.Repeat > maxRepeat {
		return nil, fault.Errorf(fault.Invalid, "--repeat is a number from 1 to %d", maxRepeat)
	} else if len(benchmark.Questions)*settings.repeats() > limit {
		return nil, fault.Errorf(fault.Limit, "more than the limit of %d questions, repeats included: split the benchmark or raise --max-questions", limit)
	}
	s := &g.settings
	s.Mode, s.Dialect, s.Rules = cmp.Or(s.Mode, modeOf(benchmark.Questions, s.Agent != "")), cmp.Or(s.Dialect, "duckdb"), cmp.Or(s.Rules, "standard")
	for _, question := range benchmark.Questions {
		for range s.repeats() {
			g.pending = append(g.pending, pending{position: len(g.pending), question: question})
		}
	}
	if g.version != nil {
		if g.answers.Coverage, err = coverageOf(ctx, workspace, g.version, benchmark.Questions, *s); err != nil {
			return nil, err
		}
	}
	return g, g.begin(ctx, benchmark.Name, slices.Concat(benchmark.Notes, g.answers.Coverage.notes()))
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
	err = state.InTransaction(ctx, g.workspace.State(), func(tx *sql.Tx) error { return g.insert(ctx, tx, name, slices.Concat(notes, g.warnings), origin) })
	if err != nil && g.lock != nil {
		err = errors.Join(err, g.lock.Close())
	}
	return err
}

// modeOf goes by the recorded answers, or if an agent will be asked, by the expected ones.
func modeOf(questions []datasets.Question, asking bool) string {
	var anySQL, anyWords bool
	for _, q := range questions {
		if asking {
			q.ActualSQL, q.ActualAnswer = q.ExpectedSQL, q.ExpectedAnswer
		}
		anySQL, anyWords = anySQL || q.ActualSQL != "", anyWords || q.ActualAnswer != ""
	}
	if anyWords && !anySQL {
		return AgentMode
	}
	return ChatMode
}

func (g *Grading) insert(ctx context.Context, tx *sql.Tx, name string, notes []string, origin Origin) error {
	err := tx.QueryRowContext(ctx, "INSERT INTO runs (name, state, settings, produced_by, notes, created_at, user_id) VALUES (?, ?, ?, ?, ?, ?, nullif(?, 0)) RETURNING id",
		name, Running, state.JSON(g.settings), state.JSON(origin), state.JSON(notes), time.Now().UnixMilli(), g.settings.User).Scan(&g.ID)
	if err != nil {
		return err
	}
	// Before the commit, so that nobody sees the run as abandoned.
	if g.lock, err = claim(ctx, g.workspace, g.ID); err != nil {
		return err
	}
	insert, err := tx.PrepareContext(ctx, "INSERT INTO results (run_id, position, question, message_id) VALUES (?, ?, ?, nullif(?, 0))")
	if err != nil {
		return err
	}
	defer insert.Close()
	for _, p := range g.pending {
		if _, err := insert.ExecContext(ctx, g.ID, p.position, state.JSON(p.question), p.message); err != nil {
			return err
		}
	}
	return nil
}
