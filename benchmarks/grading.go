package benchmarks

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/runs"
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
	model     *model.Model
	agentID   int64          // whose answers are graded; 0 if they were recorded in a file
	version   *agent.Version // nil unless the run asks the agent itself
	client    *agent.Client
	answers   Answers
	keptIn    map[string]Kept
	warnings  []string
	pending   []runs.Question
	claim     io.Closer

	beyondAgent atomic.Bool // a query has read what the agent may not

	calibration *Calibration    // of the model that judges words, if it has one
	gradedTurns []runs.Question // of conversations, from before the run was resumed
}

// Finish grades the questions in parallel and stores each result as it comes. If
// it stops early it returns why, and leaves the run paused or failed, to be resumed.
func (g *Grading) Finish(ctx context.Context) error {
	defer g.claim.Close()
	start := time.Now()
	ctx, stop := g.untilStopped(engine.InRun(ctx))
	defer stop()
	err := g.gradePending(state.Redoable(ctx)) // storing the end brings the results onto the disk too
	ending := endingAfter(ctx, err)
	if err != nil && errors.Is(context.Cause(ctx), ErrStopped) {
		err = ErrStopped
	}
	ctx = context.WithoutCancel(ctx)
	notes, notesErr := g.notes(ctx)
	ending.Notes = notes
	ending.Took = time.Since(start)
	saveErr := runs.End(ctx, g.workspace, g.ID, ending)
	return cmp.Or(err, errors.Join(notesErr, saveErr))
}

func endingAfter(ctx context.Context, err error) runs.Ending {
	switch {
	case err == nil:
		return runs.Ending{State: runs.Finished}
	case ctx.Err() != nil:
		return runs.Ending{State: runs.Paused, Message: "it was interrupted"}
	case fault.CodeOf(err) == fault.Unavailable:
		return runs.Ending{State: runs.Paused, Message: err.Error()}
	}
	return runs.Ending{State: runs.Failed, Message: err.Error()}
}

func (g *Grading) gradePending(ctx context.Context) error {
	ctx, err := g.withinAgent(ctx, slices.Collect(maps.Keys(g.catalogs())))
	if err != nil {
		return err
	}
	if err := g.noteReach(ctx); err != nil {
		return err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(g.parallel())
	var storing sync.Mutex
	graded := g.Total - len(g.pending)
	store := func(a answered, grade judge.Grade) error {
		storing.Lock()
		defer storing.Unlock()
		if err := g.store(context.WithoutCancel(ctx), a.Question, grade, a.took); err != nil {
			return err
		}
		graded++
		if g.Progress != nil {
			g.Progress(graded)
		}
		return nil
	}
	for _, t := range g.threads() {
		if groupCtx.Err() != nil {
			break
		}
		group.Go(func() error {
			for _, batch := range t.batches() {
				answers, askErr := g.answerAll(ctx, groupCtx, t, batch)
				if err := cmp.Or(g.gradeAll(groupCtx, answers, store), askErr); err != nil {
					return err
				}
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
		return 1 // another case between a verdict and its reason would push the first out of the server's cache
	default:
		return options.Workers
	}
}

// answered is a question with the agent's answer filled in, if an agent gives it.
type answered struct {
	runs.Question
	message *agent.Message // nil if the answer was recorded in a file
	took    time.Duration
}

// answerAll returns the answers that it got before any error.
func (g *Grading) answerAll(ctx, stopping context.Context, t *thread, batch []runs.Question) (answers []answered, _ error) {
	for _, p := range batch {
		if stopping.Err() != nil {
			return answers, stopping.Err()
		}
		start := time.Now()
		message, err := g.answer(engine.WithSettings(ctx, g.settings.querySettings(p.Question)), stopping, p, t.earlier)
		if err != nil {
			return answers, err
		}
		if message != nil {
			p.Message = message.ID
			p.Question.ActualSQL = message.SQL
			p.Question.ActualAnswer = message.Text
		}
		if t.isTalk {
			t.earlier = append(t.earlier, p.Message)
		}
		answers = append(answers, answered{p, message, time.Since(start)})
	}
	return answers, nil
}

func (g *Grading) gradeAll(ctx context.Context, answers []answered, store func(answered, judge.Grade) error) error {
	comparer := &judge.Comparer{Workspace: g.workspace}
	defer comparer.Close()
	for _, a := range answers {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		start := time.Now()
		question := a.Question.Question
		ctx := engine.WithSettings(ctx, g.settings.querySettings(question))
		grade, err := grader{g, comparer}.gradeAnswer(ctx, question, a.message)
		a.took += time.Since(start)
		if err == nil {
			err = store(a, grade)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (g *Grading) store(ctx context.Context, p runs.Question, grade judge.Grade, took time.Duration) error {
	if err := g.noteReach(ctx); err != nil {
		return err
	}
	graded := runs.Graded{Question: p, Took: took}
	graded.Verdict = string(grade.Verdict)
	if grade.Diff != nil {
		graded.Diff = grade.Diff
	}
	grade.Diff = nil // sample rows are stored apart, as they expire
	graded.Grade = grade
	return runs.StoreGrade(ctx, g.workspace, g.ID, graded)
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
