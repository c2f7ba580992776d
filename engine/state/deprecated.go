package state

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"iter"
	"time"

	"github.com/assay-eval/assay/engine/state/internal/db"
)

// Each streams the rows of a query.
//
// Deprecated: ask the package that owns the table.
func Each[T any](
	ctx context.Context, pool *sql.DB, scan func(*sql.Rows, *T) error, query string, args ...any,
) iter.Seq2[T, error] {
	return db.Scan(ctx, pool, scan, query, args...)
}

// Expire deletes the rows of a table that are past their time.
//
// Deprecated: each table's owner does this.
func Expire(ctx context.Context, pool *sql.DB, table string) error {
	return db.Expire(ctx, pool, table)
}

// InTransaction commits work, unless it fails.
//
// Deprecated: use Atomically.
func InTransaction(ctx context.Context, pool *sql.DB, work func(*sql.Tx) error) error {
	return db.InTransaction(ctx, pool, work)
}

// Time scans Unix milliseconds into a time in UTC.
//
// Deprecated: ask the package that owns the table.
func Time(into *time.Time) sql.Scanner { return db.Time(into) }

// JSON stores a value, or scans into one, as JSON text.
//
// Deprecated: ask the package that owns the table.
func JSON(value any) interface {
	sql.Scanner
	driver.Valuer
} {
	return db.JSON(value)
}
