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
	Request  Request
	Change   *catalog.Change
	Postgres bool
}

type progress struct {
	Path string
	Rows int64
}

type loadOutcome struct {
	Change  *catalog.Change
	Loaded  []Loaded
	Skipped []Skipped
	Read    []string // for OnRead
}

// Load reads every file of the request into change.
func Load(ctx context.Context, change *catalog.Change, request Request) ([]Loaded, []Skipped, error) {
	return loadInChild(ctx, loadOrder{Request: request, Change: change})
}

// LoadPostgres copies the database whose URL is the request's one path. Its Schema and Table choose what to copy.
func LoadPostgres(ctx context.Context, change *catalog.Change, request Request) ([]Loaded, []Skipped, error) {
	return loadInChild(ctx, loadOrder{Request: request, Change: change, Postgres: true})
}

func loadInChild(ctx context.Context, order loadOrder) ([]Loaded, []Skipped, error) {
	if err := order.Request.check(); err != nil {
		return nil, nil, fault.Errorf(fault.Invalid, "%w", err)
	}
	child, err := loadJob.Start(ctx, order.Request.MaxMemory)
	if err != nil {
		return nil, nil, err
	}
	defer child.Stop()
	current := "the data" // not the request's path, which can hold a password
	outcome, err := child.Ask(order, func(p progress) {
		current = p.Path
		order.Request.Progress(p.Path, p.Rows)
	})
	if err != nil {
		return nil, nil, explainEnd(ctx, current, err)
	}
	*order.Change = *outcome.Change
	if order.Request.OnRead != nil {
		for _, path := range outcome.Read {
			order.Request.OnRead(path)
		}
	}
	// gob makes an empty list nil, which JSON would spell as null.
	for i, table := range outcome.Loaded {
		outcome.Loaded[i].Notes = append([]string{}, table.Notes...)
	}
	return outcome.Loaded, append([]Skipped{}, outcome.Skipped...), nil
}

func doLoad(ctx context.Context, order loadOrder, report func(progress)) (loadOutcome, error) {
	outcome := loadOutcome{Change: order.Change}
	request := order.Request // whose functions did not travel
	request.Progress = func(path string, rows int64) { report(progress{path, rows}) }
	request.OnRead = func(path string) { outcome.Read = append(outcome.Read, path) }
	order.Change.LimitMemory(worker.BufferMemory(request.MaxMemory))
	defer order.Change.LimitMemory(request.MaxMemory)
	load := loadFiles
	if order.Postgres {
		load = loadPostgres
	}
	var err error
	outcome.Loaded, outcome.Skipped, err = load(ctx, order.Change, request)
	return outcome, err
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
