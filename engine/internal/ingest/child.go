package ingest

import (
	"cmp"
	"context"
	"errors"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/internal/worker"
)

// Files are read in a child process. DuckDB and SQLite take what memory a page or a view in a file asks for,
// and can crash on a damaged one; a child can be measured and killed.
var loadJob = worker.Job[loadOrder, progress, loadOutcome]{Name: "assay-load-worker", Do: doLoad}

func init() {
	loadJob.TakeOver()
	resultJob.TakeOver()
}

type loadOrder struct {
	Request Request
	Change  *catalog.Change
}

type progress struct {
	Path string
	Rows int64
}

type loadOutcome struct {
	Change *catalog.Change
	Report Report
	Read   []string // for OnRead
}

// Load reads everything that the request names into change.
func Load(ctx context.Context, change *catalog.Change, request Request) (Report, error) {
	if err := request.validate(); err != nil {
		return Report{}, fault.Errorf(fault.Invalid, "%w", err)
	}
	child, err := loadJob.Start(ctx, change.Memory)
	if err != nil {
		return Report{}, err
	}
	defer child.Stop()
	current := "the data" // not the request's path, which can hold a password
	outcome, err := child.Ask(loadOrder{request, change}, func(p progress) {
		current = p.Path
		if request.Progress != nil {
			request.Progress(p.Path, p.Rows)
		}
	})
	if err != nil {
		return Report{}, explainEnd(ctx, current, err)
	}
	change.Drafts = outcome.Change.Drafts
	if request.OnRead != nil {
		for _, path := range outcome.Read {
			request.OnRead(path)
		}
	}
	// gob makes an empty list nil, which JSON would spell as null.
	report := outcome.Report
	report.Skipped = append([]Skipped{}, report.Skipped...)
	for i, table := range report.Tables {
		report.Tables[i].Notes = append([]string{}, table.Notes...)
	}
	return report, nil
}

func doLoad(ctx context.Context, order loadOrder, report func(progress)) (loadOutcome, error) {
	var read []string
	l := &loader{Request: order.Request, Config: order.Change.Config, sources: map[[3]string]string{}}
	// The request's own functions did not travel.
	l.Progress = func(path string, rows int64) { report(progress{path, rows}) }
	l.OnRead = func(path string) { read = append(read, path) }
	order.Change.Memory = worker.BufferMemory(l.Memory)
	load := l.loadFiles
	if l.Postgres {
		load = l.loadPostgres
	}
	err := load(ctx, order.Change)
	return loadOutcome{order.Change, l.Report, read}, err
}

// explainEnd words the end of a child that was reading path. A child's own errors are worded already.
func explainEnd(ctx context.Context, path string, err error) error {
	switch {
	case errors.Is(err, duck.ErrOutOfMemory):
		err = outOfMemory(path)
	case errors.Is(err, worker.ErrCrashed):
		err = fault.Errorf(fault.Invalid, "%s: reading it %w: it may be damaged, or the machine short of memory", path, err)
	}
	return cmp.Or(ctx.Err(), err)
}

func outOfMemory(path string) error {
	return fault.Errorf(fault.Limit, "%s: loading it ran out of memory or spill space: raise %s or %s",
		path, fault.Option("max-memory"), fault.Option("max-spill"))
}
