package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/assay-eval/assay/datasets/tables"
	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/ingest"
)

// LoadOptions say where tables go and how files are read. The zero value suits most files.
type LoadOptions struct {
	Catalog, Schema, Table string
	tables.Options

	// Progress, if set, is told which file is being read, and how many rows of its current table.
	// A table whose values must be respelled is counted twice.
	Progress func(path string, rows int64)

	// OnRead, if set, is told each file that the load reads from a folder, and the folder of each Delta table.
	OnRead func(path string)

	// MaxUnpacked, if set, is how many bytes zips and compressed text may come to. Set it for files that others send.
	MaxUnpacked int64

	// HoldIfReplacing makes a load that would replace a table change nothing. Its report is then marked as Held.
	HoldIfReplacing bool
}

// LoadReport says what a load did.
type LoadReport struct {
	Tables  []LoadedTable `json:"tables"`
	Skipped []SkippedFile `json:"skipped"`
	Held    bool          `json:"held,omitempty" doc:"Nothing was loaded: this is what the load would do"`
}

// LoadedTable is a table that was loaded, with notes on what was changed on the way.
type LoadedTable = ingest.Loaded

// SkippedFile is a file, sheet or view that gave no table.
type SkippedFile = ingest.Skipped

// Load reads data files, and folders of them, into tables, replacing those of the same
// name. If any file fails, nothing changes. datasets/README.md has the formats and rules.
func (w *Workspace) Load(ctx context.Context, paths []string, options LoadOptions) (*LoadReport, error) {
	return w.load(ctx, paths, options, ingest.Load)
}

// LoadPostgres copies tables and views from one snapshot of the database at a postgres:// URL, into a catalog named after it.
// Here options.Schema and options.Table choose what to copy. It connects with this process's PGPASSWORD and ~/.pgpass,
// so never give it a URL from someone who may not use those.
func (w *Workspace) LoadPostgres(ctx context.Context, url string, options LoadOptions) (*LoadReport, error) {
	return w.load(ctx, []string{url}, options, ingest.LoadPostgres)
}

// errHeld keeps the edited catalogs from being swapped in.
var errHeld = errors.New("the load is held")

type loadFunc func(context.Context, *catalog.Change, ingest.Request) ([]LoadedTable, []SkippedFile, error)

func (w *Workspace) load(ctx context.Context, paths []string, options LoadOptions, load loadFunc) (*LoadReport, error) {
	request := ingest.Request{
		Paths: paths, Workspace: w.dir,
		Catalog: options.Catalog, Schema: options.Schema, Table: options.Table,
		Reading: options.Options, Progress: options.Progress, OnRead: options.OnRead,
		MaxUnpacked: options.MaxUnpacked, MaxMemory: w.options.MaxMemory, MaxSpill: w.options.MaxSpill,
		Timeout: w.options.Timeout,
	}
	if request.Progress == nil {
		request.Progress = func(string, int64) {}
	}
	var report LoadReport
	err := w.update(ctx, func(change *catalog.Change) (err error) {
		report.Tables, report.Skipped, err = load(ctx, change, request)
		replaces := slices.ContainsFunc(report.Tables, func(table LoadedTable) bool { return table.Replaced })
		if replaces && options.HoldIfReplacing {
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
