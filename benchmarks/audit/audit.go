package audit

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
)

// DefaultDraftSize is about as many questions as a person checks in a sitting.
const DefaultDraftSize = 50

// Settings say how a log's queries are run.
type Settings struct {
	judge.Options     // its Catalog is for the rows that name none
	DraftSize     int // DefaultDraftSize if it is 0

	// Progress, if set, is told of each query that has run and each pair that is compared. The calls do not overlap.
	Progress func(Progress)
}

// Progress is how far a stage of an audit has come.
type Progress struct {
	Stage string `json:"stage"` // Running or Comparing
	Done  int    `json:"done"`
	Total int    `json:"total"`
}

// auditor is one audit in progress.
type auditor struct {
	Settings
	workspace *engine.Workspace
	keptBytes atomic.Int64
	reruns    atomic.Int64
}

// Check refuses settings that are wrong, so that no log has to be read for that.
func (s Settings) Check(ctx context.Context, workspace *engine.Workspace) error {
	if s.DraftSize < 0 {
		return fault.Errorf(fault.Invalid, "%s is a number of questions, such as 100", fault.Option("draft-size"))
	}
	_, err := workspace.Instant(s.AsOf)
	if err := cmp.Or(err, engine.CheckDialect(s.Dialect)); err != nil || s.Catalog == "" {
		return err
	}
	session, err := workspace.Session(ctx, s.Catalog, s.QuerySettings)
	if err == nil {
		session.Close()
	}
	return err
}

// Audit runs each distinct query of the log once, within the access that ctx has. It stores nothing.
func (l *Log) Audit(ctx context.Context, workspace *engine.Workspace, settings Settings) (*Report, error) {
	if err := settings.Check(ctx, workspace); err != nil {
		return nil, err
	}
	// One instant for all, or two queries that read the clock would differ by when they ran.
	instant, _ := workspace.Instant(settings.AsOf) // it has been checked
	settings.AsOf = instant.Format(time.RFC3339Nano)
	a := &auditor{Settings: settings, workspace: workspace}
	if err := inParallel(ctx, a, "Running", l.answers, a.try); err != nil {
		return nil, err
	}
	contests, pairs := contestsOf(l.questions)
	if err := inParallel(ctx, a, "Comparing", pairs, a.compare); err != nil {
		return nil, err
	}
	report := l.report(contests)
	report.RunAgain = int(a.reruns.Load())
	report.Draft = a.draft(l.questions, contests)
	return report, nil
}

// inParallel does the work on each item, with as many at once as the workspace has workers.
func inParallel[T any](ctx context.Context, a *auditor, stage string, items []T, work func(context.Context, T) error) error {
	var telling sync.Mutex
	progress := Progress{Stage: stage, Total: len(items)}
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(a.workspace.Options().Workers)
	for _, item := range items {
		if working.Err() != nil {
			break
		}
		group.Go(func() error {
			if err := work(working, item); err != nil || a.Progress == nil {
				return err
			}
			telling.Lock()
			defer telling.Unlock()
			progress.Done++
			a.Progress(progress)
			return nil
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
