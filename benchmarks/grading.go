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
	origin    Origin
	notes     Notes // to store with a new run
	model     *model.Model
	noModel   error          // why a run in agent mode has none
	agentID   int64          // whose answers are graded; 0 if they were recorded in a file
	version   *agent.Version // nil unless the run asks the agent itself
	client    *agent.Client
	pending   []Entry
	claim     io.Closer

	hearsay     hearsay
	memory      memory
	hasWords    bool        // it has met an answer in words, or a review of one
	baseline    *Baseline   // whose reviews it takes over; may be nil
	beyondAgent atomic.Bool // a query has read what the agent may not

	gradedTurns []Entry // of conversations, from before the run was resumed
}

// Finish grades the questions in parallel and stores each result as it comes. If
// it stops early it returns why, and leaves the run paused or failed, to be resumed.
func (g *Grading) Finish(ctx context.Context) error {
	defer g.claim.Close()
	start := time.Now()
	ctx, stop := g.untilStopped(engine.InRun(ctx))
	defer stop()
	err := g.gradePending(state.Redoable(ctx)) // storing the end brings the results onto the disk too
	status, message := endingAfter(ctx, err)
	if err != nil && errors.Is(context.Cause(ctx), ErrStopped) {
		err = ErrStopped
	}
	ctx = context.WithoutCancel(ctx)
	return cmp.Or(err, errors.Join(g.noteChanges(ctx), g.end(ctx, status, message, time.Since(start))))
}

func endingAfter(ctx context.Context, err error) (status, message string) {
	switch {
	case err == nil:
		return finished, ""
	case ctx.Err() != nil:
		return Paused, "it was interrupted"
	case fault.CodeOf(err) == fault.Unavailable:
		return Paused, err.Error()
	}
	return Failed, err.Error()
}

func (g *Grading) gradePending(ctx context.Context) error {
	ctx, err := g.withinAgent(ctx, slices.Collect(maps.Keys(g.catalogs())))
	if err != nil {
		return err
	}
	if err := g.noteReach(ctx); err != nil {
		return err
	}
	g.hearsay = g.newHearsay(ctx)
	if err := g.recall(ctx); err != nil {
		return err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(g.parallel())
	var storing sync.Mutex
	graded := g.Total - len(g.pending)
	store := func(a answered, grade judge.Grade) error {
		storing.Lock()
		defer storing.Unlock()
		if err := g.store(context.WithoutCancel(ctx), a.Entry, grade, a.took); err != nil {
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
	if err := group.Wait(); err != nil || graded < g.Total {
		return cmp.Or(err, ctx.Err())
	}
	return g.digestData(context.WithoutCancel(ctx))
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
	Entry
	options judge.Options
	message *agent.Message // nil if the answer was recorded in a file
	took    time.Duration
}

// answerAll returns the answers that it got before any error.
func (g *Grading) answerAll(ctx, stopping context.Context, t *thread, batch []Entry) (answers []answered, _ error) {
	for _, p := range batch {
		if stopping.Err() != nil {
			return answers, stopping.Err()
		}
		start := time.Now()
		options := g.settings.For(p.Question)
		message, err := g.answer(ctx, stopping, p, options, t.earlier)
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
		answers = append(answers, answered{p, options, message, time.Since(start)})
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
		grade, err := grader{g, comparer, a.options}.gradeAnswer(ctx, a.Question, a.message)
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
