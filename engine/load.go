package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/ingest"
)

// LoadOptions say where tables go and how files are read.
type LoadOptions = ingest.LoadOptions

// LoadReport says what a load did.
type LoadReport = ingest.Report

// Load reads data files, and folders of them, into tables, replacing those of the same
// name. If any file fails, nothing changes. datasets/README.md has the formats and rules.
func (w *Workspace) Load(ctx context.Context, paths []string, options LoadOptions) (*LoadReport, error) {
	return w.load(ctx, ingest.Request{LoadOptions: options, Paths: paths})
}

// LoadPostgres copies tables and views from one snapshot of the database at a postgres:// URL, into a catalog named after it.
// Here options.Schema and options.Table choose what to copy. It connects with this process's PGPASSWORD and ~/.pgpass,
// so never give it a URL from someone who may not use those.
func (w *Workspace) LoadPostgres(ctx context.Context, url string, options LoadOptions) (*LoadReport, error) {
	return w.load(ctx, ingest.Request{LoadOptions: options, Paths: []string{url}, Postgres: true})
}

// errHeld keeps the edited catalogs from being swapped in.
var errHeld = errors.New("the load is held")

func (w *Workspace) load(ctx context.Context, request ingest.Request) (*LoadReport, error) {
	request.Workspace = w.dir
	request.Timeout = w.options.Timeout
	var report LoadReport
	err := w.update(ctx, func(change *catalog.Change) (err error) {
		report, err = ingest.Load(ctx, change, request)
		replaces := slices.ContainsFunc(report.Tables, func(table ingest.Loaded) bool { return table.Replaced })
		if replaces && request.HoldIfReplacing {
			return errHeld
		}
		return err
	})
	report.Held = errors.Is(err, errHeld)
	if err != nil && !report.Held {
		return nil, err
	}
	return &report, nil
}
