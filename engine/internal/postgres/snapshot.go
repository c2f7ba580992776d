// Package postgres reads the tables and views of a PostgreSQL database as they were at one moment.
//
// The server writes each as CSV, in its own spelling of the values, and DuckDB reads that back into types.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltext"
)

// ErrUnreadable marks a relation that the server will not give, while it goes on giving the others.
var ErrUnreadable = errors.New("PostgreSQL cannot read it")

// Snapshot is an open, read-only transaction.
type Snapshot struct {
	Address   string // with no user and no password
	Database  string
	Relations []Relation // at least one

	conn *pgx.Conn
}

// begin fixes the spelling of values, whatever the server's and the user's defaults are.
const begin = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
	SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL bytea_output = hex;
	SET LOCAL extra_float_digits = 3; SET LOCAL synchronize_seqscans = off;
	SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`

// Open takes a snapshot of the relations with that schema and name. Either may be empty, for all.
func Open(ctx context.Context, url, schema, name string) (*Snapshot, error) {
	conn, address, err := connect(ctx, url)
	if err != nil {
		return nil, err
	}
	s := &Snapshot{Address: address, conn: conn}
	if err := s.take(ctx, schema, name); err != nil {
		s.Close(ctx)
		return nil, cmp.Or(ctx.Err(), fault.Errorf(fault.Invalid, "%s: %w", address, err))
	}
	return s, nil
}

// take locks the tables before its first query fixes the snapshot, to which a table truncated later would seem empty.
// The lock holds up no reader and no writer of rows.
func (s *Snapshot) take(ctx context.Context, schema, name string) error {
	relations, err := s.list(ctx, schema, name)
	if err != nil {
		return err
	}
	statements := begin
	for _, r := range relations {
		if r.lockable {
			statements += "; LOCK TABLE " + sqltext.QuoteName(r.Schema, r.Name) + " IN ACCESS SHARE MODE"
		}
	}
	if _, err := s.conn.Exec(ctx, statements, pgx.QueryExecModeSimpleProtocol); err != nil {
		return err
	}
	if err := s.conn.QueryRow(ctx, "SELECT current_database()").Scan(&s.Database); err != nil {
		return err
	}
	if s.Relations, err = s.list(ctx, schema, name); err != nil {
		return err
	}
	return s.describe(ctx)
}

// Close ends the transaction, which wrote nothing.
func (s *Snapshot) Close(ctx context.Context) { _ = s.conn.Close(ctx) }

// Copy writes a relation as CSV with no header, one row in each Write. NULL is an empty cell, and all else has quotes.
func (s *Snapshot) Copy(ctx context.Context, r Relation, w io.Writer) error {
	if len(r.Columns) == 0 {
		return fmt.Errorf("%w: it has no columns", ErrUnreadable)
	}
	columns := lists.Map(r.Columns, Column.sent)
	query := "SELECT " + strings.Join(columns, ", ") + " FROM " + sqltext.QuoteName(r.Schema, r.Name)
	if _, err := s.conn.Exec(ctx, "SAVEPOINT copying"); err != nil {
		return err
	}
	_, err := s.conn.PgConn().CopyTo(ctx, w, "COPY ("+query+") TO STDOUT (FORMAT csv, FORCE_QUOTE *)")
	refusal, refused := errors.AsType[*pgconn.PgError](err)
	if !refused || !r.mayFail(refusal) {
		return err
	}
	if _, err := s.conn.Exec(ctx, "ROLLBACK TO copying"); err != nil {
		return err
	}
	return fmt.Errorf("%w: %s", ErrUnreadable, refusal.Message)
}

// mayFail reports whether an error is a lack of rights or a view's own fault, and not a fault of the server.
func (r Relation) mayFail(refusal *pgconn.PgError) bool {
	const noRight = "42501"
	if refusal.Code == noRight {
		return true
	}
	for _, class := range []string{"40", "53", "57", "58", "XX"} { // a conflict, no resources, a cancellation, a failure
		if strings.HasPrefix(refusal.Code, class) {
			return false
		}
	}
	return !r.isTable
}
