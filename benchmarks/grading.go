package benchmarks

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/ollama"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/judge"
)

// Grading is the sole right to grade a run's remaining questions.
type Grading struct {
	ID    int64
	Total int
	// Progress, if set, is told how many questions are graded. Calls do not overlap.
	Progress func(graded int)

	workspace *engine.Workspace
	settings  Settings
	asOfGiven bool
	model     *ollama.Model
	version   *agent.Version // nil unless the run asks an agent
	client    *agent.Client
	answers   Answers
	warnings  []string
	pending   []pending
	lock      *flock.Flock
}

type pending struct {
	position int
	question datasets.Question
	message  int64 // the agent's answer, once there is one

	verdict     judge.Verdict // of an earlier grading
	explanation string
}

// Finish grades the questions in parallel and stores each result as it comes. If
// it stops early it returns why, and leaves the run paused or failed, to be resumed.
func (g *Grading) Finish(ctx context.Context) error {
	defer g.lock.Close()
	start := time.Now()
	ctx, stop := g.untilStopped(ctx)
	defer stop()
	err := g.gradePending(ctx)
	status, message := finished, ""
	switch {
	case err == nil:
	case ctx.Err() != nil:
		status, message = Paused, "it was interrupted"
	case fault.CodeOf(err) == fault.Unavailable:
		status, message = Paused, err.Error()
	default:
		status, message = Failed, err.Error()
	}
	if err != nil && errors.Is(context.Cause(ctx), ErrStopped) {
		err = ErrStopped
	}
	ctx = context.WithoutCancel(ctx)
	notes, notesErr := g.notes(ctx)
	// A run that was paused or cancelled has its state already, unless that came too late.
	_, saveErr := g.workspace.State().ExecContext(ctx, `
		UPDATE runs SET state = iif(state = 'running' OR ?1 = 'finished', ?1, state), message = iif(state = 'running' OR ?1 = 'finished', ?2, message),
			notes = coalesce(nullif(?3, 'null'), notes), millis = millis + ?4 WHERE id = ?5`,
		status, message, state.JSON(notes), time.Since(start).Milliseconds(), g.ID)
	return cmp.Or(err, errors.Join(notesErr, saveErr))
}

func (g *Grading) gradePending(ctx context.Context) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(g.parallel())
	var storing sync.Mutex
	graded := g.Total - len(g.pending)
	for _, p := range g.pending {
		if groupCtx.Err() != nil {
			break
		}
		group.Go(func() error {
			if groupCtx.Err() != nil {
				return groupCtx.Err()
			}
			start := time.Now()
			grade, err := g.settle(ctx, groupCtx, &p)
			if err != nil {
				return err
			}
			took := time.Since(start)
			storing.Lock()
			defer storing.Unlock()
			if err := g.store(context.WithoutCancel(ctx), p, grade, took); err != nil {
				return err
			}
			if graded++; g.Progress != nil {
				g.Progress(graded)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil || graded == g.Total {
		return err
	}
	return ctx.Err()
}

func (g *Grading) parallel() int {
	switch options := g.workspace.Options(); {
	case g.client != nil:
		return options.AskParallel
	case g.model != nil:
		return 2 // Ollama answers one request at a time; a second keeps its queue filled
	default:
		return options.Workers
	}
}

// settle fills in a question's answer, if an agent gives it, and grades it.
func (g *Grading) settle(ctx, stopping context.Context, p *pending) (judge.Grade, error) {
	settings := g.settings.querySettings(p.question)
	ctx, stopping = engine.WithSettings(ctx, settings), engine.WithSettings(stopping, settings)
	message, err := g.answer(ctx, stopping, *p)
	if err != nil {
		return judge.Grade{}, err
	}
	if message == nil {
		return g.grade(stopping, p.question)
	}
	p.message, p.question.ActualSQL, p.question.ActualAnswer = message.ID, message.SQL, message.Text
	return g.gradeMessage(stopping, p.question, message)
}

func (g *Grading) grade(ctx context.Context, question datasets.Question) (judge.Grade, error) {
	s := g.settings
	question.Catalog = cmp.Or(question.Catalog, s.Catalog)
	if s.Mode == AgentMode {
		return judge.Prose{Workspace: g.workspace, Model: g.model, CriticPrompt: s.CriticPrompt, Dialect: s.Dialect}.Grade(ctx, question)
	}
	return judge.Compare(ctx, g.workspace, s.pair(question))
}

func (g *Grading) store(ctx context.Context, p pending, grade judge.Grade, took time.Duration) error {
	diff := grade.Diff
	grade.Diff = nil
	return state.InTransaction(ctx, g.workspace.State(), func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "UPDATE results SET question = ?, message_id = nullif(?, 0), verdict = ?, grade = ?, millis = ? WHERE run_id = ? AND position = ?",
			state.JSON(p.question), p.message, grade.Verdict, state.JSON(grade), took.Milliseconds(), g.ID, p.position)
		if err == nil && diff != nil {
			_, err = tx.ExecContext(ctx, "INSERT INTO previews (run_id, position, diff, expires_at) VALUES (?, ?, ?, ?)",
				g.ID, p.position, state.JSON(diff), time.Now().Add(g.workspace.Options().KeepPreviews).UnixMilli())
		}
		return err
	})
}

// notes returns the run's notes with any change in what produces its verdicts, or nil if it graded nothing.
func (g *Grading) notes(ctx context.Context) ([]string, error) {
	if len(g.pending) == 0 {
		return nil, nil
	}
	header, err := GetHeader(ctx, g.workspace, g.ID)
	if err != nil {
		return nil, err
	}
	now, err := g.origin(ctx)
	if err != nil {
		return nil, err
	}
	for _, note := range header.changes(now) {
		if !slices.Contains(header.Notes, note) {
			header.Notes = append(header.Notes, note)
		}
	}
	return header.Notes, nil
}
