package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/option"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/internal/worker"
	"github.com/assay-eval/assay/engine/sqltext"
)

// withinLimits returns SQL for rows that DuckDB reads from a user's file itself. It fails at the first that is past a limit.
// Lists and structs have no length that is cheap to take, so only the memory limit holds for them.
func withinLimits(ctx context.Context, db *duck.DB, rows string) (string, error) {
	columns, err := describe(ctx, db, rows)
	if err != nil {
		return "", err
	}
	if len(columns) > grid.MaxColumns {
		return "", grid.ErrTooWide
	}
	var sizes []string
	for i, column := range columns {
		switch column.Type {
		case "VARCHAR", "JSON":
			sizes = append(sizes, fmt.Sprintf("coalesce(strlen(#%d), 0)", i+1))
		case "BLOB":
			sizes = append(sizes, fmt.Sprintf("coalesce(octet_length(#%d), 0)", i+1))
		}
	}
	if sizes == nil {
		return rows, nil
	}
	const check = `%s WHERE CASE WHEN %s <= %d THEN true
		WHEN greatest(%s) > %[3]d THEN error(%[5]s) WHEN %[2]s > %[6]d THEN error(%[7]s) ELSE true END`
	return fmt.Sprintf(check, rows, sumOf(sizes), grid.MaxCellBytes, strings.Join(sizes, ", "),
		sqltext.QuoteValue(grid.ErrLongCell.Error()), grid.MaxRowBytes, sqltext.QuoteValue(grid.ErrLongRow.Error())), nil
}

// sumOf adds in halves, as DuckDB limits the depth of an expression.
func sumOf(terms []string) string {
	if len(terms) == 1 {
		return terms[0]
	}
	half := len(terms) / 2
	return "(" + sumOf(terms[:half]) + " + " + sumOf(terms[half:]) + ")"
}

// asLimit turns the text that withinLimits has DuckDB raise back into its error.
func asLimit(err error) error {
	for _, limit := range []error{grid.ErrLongCell, grid.ErrLongRow} {
		if err != nil && strings.HasSuffix(err.Error(), limit.Error()) {
			return limit
		}
	}
	return err
}

// execWithinMemory tries again with one thread and nearly all the memory, if statements run out of it.
// Each thread holds a whole group of rows, which cannot be spilled, and long texts make that large.
func (l *loader) execWithinMemory(ctx context.Context, db *duck.DB, statements string) error {
	const setMemory = "; SET memory_limit = '%dB'"
	err := db.Exec(ctx, statements)
	if !errors.Is(err, duck.ErrOutOfMemory) {
		return err
	}
	if db.Exec(ctx, fmt.Sprintf("SET threads = 1"+setMemory, l.Memory/10*9)) != nil {
		return err // the settings are locked while a DuckDB file is read
	}
	err = db.Exec(ctx, statements)
	return cmp.Or(err, db.Exec(ctx, fmt.Sprintf("RESET threads"+setMemory, worker.BufferMemory(l.Memory))))
}

// runView gives a view the time of any query, if someone has sent its file: it may never end, and other loads wait for it.
func (l *loader) runView(ctx context.Context, run func(context.Context) error) error {
	if l.MaxUnpacked == 0 {
		return run(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, l.Timeout)
	defer cancel()
	err := run(ctx)
	if err != nil && ctx.Err() != nil {
		return grid.Limitf("the view runs for more than %s (%s): drop it, or use the command line",
			l.Timeout, option.Flag("timeout"))
	}
	return err
}
