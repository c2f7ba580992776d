// Package state runs SQL on the SQLite file that keeps all of a workspace but its data.
// Each table has one package as its owner, and no other package names it in SQL.
package state

import (
	"context"
	"database/sql"
	"errors"
	"iter"
	"time"

	"github.com/mattn/go-sqlite3"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
)

// Conn is the database, or a transaction on it.
type Conn interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	PrepareContext(ctx context.Context, query string) (*sql.Stmt, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

type transactionOn struct{ workspace *engine.Workspace }

// Of returns the transaction that ctx is in, or else the database.
func Of(ctx context.Context, w *engine.Workspace) Conn {
	if tx, ok := ctx.Value(transactionOn{w}).(*sql.Tx); ok {
		return tx
	}
	return w.State()
}

// Atomically commits all that work does under the context that it is given, unless it fails.
// Inside another such call, it is a part of that one's transaction.
func Atomically(ctx context.Context, w *engine.Workspace, work func(context.Context) error) error {
	if ctx.Value(transactionOn{w}) != nil {
		return work(ctx)
	}
	err := commit(ctx, w, func(tx *sql.Tx) error {
		return work(context.WithValue(ctx, transactionOn{w}, tx))
	})
	if refusal, ok := errors.AsType[sqlite3.Error](err); ok && refusal.ExtendedCode == sqlite3.ErrConstraintForeignKey {
		return fault.Errorf(fault.NotFound, "the agent, run or conversation was just deleted")
	}
	return err
}

// beginner is the database, or one connection to it.
type beginner interface {
	BeginTx(ctx context.Context, options *sql.TxOptions) (*sql.Tx, error)
}

// inTransaction commits work, unless it fails.
func inTransaction(ctx context.Context, pool beginner, work func(*sql.Tx) error) error {
	tx, err := pool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // the first error is the one to report
		return err
	}
	return tx.Commit()
}

// Exec runs a statement.
func Exec(ctx context.Context, w *engine.Workspace, statement string, args ...any) error {
	_, err := Of(ctx, w).ExecContext(ctx, statement, args...)
	return err
}

// Change runs a statement, and reports whether it found a row to change.
func Change(ctx context.Context, w *engine.Workspace, statement string, args ...any) (bool, error) {
	outcome, err := Of(ctx, w).ExecContext(ctx, statement, args...)
	if err != nil {
		return false, err
	}
	changed, err := outcome.RowsAffected()
	return changed > 0, err
}

// Row returns the first row of a query.
func Row(ctx context.Context, w *engine.Workspace, query string, args ...any) *sql.Row {
	return Of(ctx, w).QueryRowContext(ctx, query, args...)
}

// Value returns the first cell of a query.
func Value[T any](ctx context.Context, w *engine.Workspace, query string, args ...any) (T, error) {
	var value T
	err := Row(ctx, w, query, args...).Scan(&value)
	return value, err
}

// Values returns the only column of a query.
func Values[T any](ctx context.Context, w *engine.Workspace, query string, args ...any) ([]T, error) {
	return All(ctx, w, func(value *T) []any { return []any{value} }, query, args...)
}

// All returns the rows of a query. fields says where in an item each column goes.
func All[T any](ctx context.Context, w *engine.Workspace, fields func(*T) []any, query string, args ...any) ([]T, error) {
	return Collect(Each(ctx, w, fields, query, args...))
}

// Each streams what All returns. An error is the last thing that it yields.
func Each[T any](ctx context.Context, w *engine.Workspace, fields func(*T) []any, query string, args ...any) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var none T
		rows, err := Of(ctx, w).QueryContext(ctx, query, args...)
		if err != nil {
			yield(none, err)
			return
		}
		defer rows.Close()
		for rows.Next() {
			var item T
			err := rows.Scan(fields(&item)...)
			if !yield(item, err) || err != nil {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(none, err)
		}
	}
}

// Collect returns all the items, or the first error.
func Collect[T any](items iter.Seq2[T, error]) ([]T, error) {
	all := []T{}
	for item, err := range items {
		if err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	return all, nil
}

// Expire deletes the rows of a table that are past their time. It looks first, as a read must not wait for the write lock.
func Expire(ctx context.Context, w *engine.Workspace, table string) error {
	expired := " FROM " + table + " WHERE expires_at <= ?"
	now := time.Now().UnixMilli()
	var due bool
	err := Row(ctx, w, "SELECT EXISTS (SELECT 1"+expired+")", now).Scan(&due)
	if due {
		err = Exec(ctx, w, "DELETE"+expired, now)
	}
	return err
}

// Check returns the first damage that SQLite finds in the file, or nil.
func Check(ctx context.Context, w *engine.Workspace) error {
	outcome, err := Value[string](ctx, w, "PRAGMA quick_check(1)")
	if err != nil || outcome == "ok" {
		return err
	}
	return errors.New(outcome)
}
