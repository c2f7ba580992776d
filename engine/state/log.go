package state

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"time"

	"github.com/assay-eval/assay/engine"
)

type redoable struct{}

// Redoable returns a context in which Atomically does not wait for the disk. The next commit that does wait saves those too.
func Redoable(ctx context.Context) context.Context { return context.WithValue(ctx, redoable{}, true) }

// commit runs work in a transaction, which is on the disk when it returns unless ctx is Redoable.
func commit(ctx context.Context, w *engine.Workspace, work func(*sql.Tx) error) error {
	if ctx.Value(redoable{}) == nil {
		return inTransaction(ctx, w.State(), work)
	}
	return withPragma(ctx, w, "synchronous", "NORMAL", func(conn *sql.Conn) error { return inTransaction(ctx, conn, work) })
}

// EmptyLog moves SQLite's log into its file, unless readers keep it from that for longer than patience. Writers wait as long.
func EmptyLog(ctx context.Context, w *engine.Workspace, patience time.Duration) error {
	return withPragma(ctx, w, "busy_timeout", fmt.Sprint(patience.Milliseconds()), func(conn *sql.Conn) error {
		_, err := conn.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
		return err
	})
}

// withPragma lends work a connection with another setting. No connection goes back to the pool with it.
func withPragma(ctx context.Context, w *engine.Workspace, name, value string, work func(*sql.Conn) error) error {
	conn, err := w.State().Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	var usual string
	if err := conn.QueryRowContext(ctx, "PRAGMA "+name).Scan(&usual); err != nil {
		return err
	}
	defer func() {
		if _, err := conn.ExecContext(context.WithoutCancel(ctx), "PRAGMA "+name+" = "+usual); err != nil {
			_ = conn.Raw(func(any) error { return driver.ErrBadConn }) // closes it
		}
	}()
	if _, err := conn.ExecContext(ctx, "PRAGMA "+name+" = "+value); err != nil {
		return err
	}
	return work(conn)
}

// Erase is Atomically for a deletion. It also empties SQLite's log, which would keep the deleted text.
// If a long export holds that up, a later Tidy does it, or the last process to close the workspace.
func Erase(ctx context.Context, w *engine.Workspace, work func(context.Context) error) error {
	if err := Atomically(ctx, w, work); err != nil {
		return err
	}
	return EmptyLog(ctx, w, 500*time.Millisecond)
}
