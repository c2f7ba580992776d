// Package duck is the only package that knows the DuckDB driver.
package duck

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/sqltext"
	"github.com/assay-eval/assay/engine/result"
)

// Config is what a DuckDB instance may use.
type Config struct {
	Scratch  string // an existing folder for data that outgrows Memory
	Memory   int64
	Spill    int64
	TimeZone string
}

// DB is an in-memory DuckDB instance in this process.
// It is not safe for concurrent use.
type DB struct {
	pool   *sql.DB
	conn   *sql.Conn
	memory int64

	lasting *sql.Conn // outlives Reconnect, for the statements of Call
	calls   map[string]*sql.Stmt
}

// Open starts an instance that never loads or downloads an extension.
func Open(ctx context.Context, config Config) (*DB, error) {
	settings := url.Values{
		"autoinstall_known_extensions": {"false"},
		"autoload_known_extensions":    {"false"},
		"allow_persistent_secrets":     {"false"},
		"temp_directory":               {config.Scratch},
		"memory_limit":                 {fmt.Sprintf("%dB", config.Memory)},
		"max_temp_directory_size":      {fmt.Sprintf("%dB", config.Spill)},
		// In DuckDB 2.0.0, a COPY that fails can deadlock with its background writer.
		"async_threads": {"0"},
	}
	pool, err := sql.Open("duckdb", "?"+settings.Encode())
	if err != nil {
		return nil, err
	}
	pool.SetMaxIdleConns(0) // so that Reconnect really closes the old connection
	db := &DB{pool: pool, memory: config.Memory, calls: map[string]*sql.Stmt{}}
	db.conn, err = pool.Conn(ctx)
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	// The calendar would otherwise follow the machine's locale.
	err = db.Exec(ctx, "SET GLOBAL Calendar = 'gregorian'; SET GLOBAL TimeZone = "+sqltext.QuoteValue(config.TimeZone))
	if err != nil {
		err = fault.Errorf(fault.Invalid, "%q is not a time zone: use a name such as Europe/Amsterdam", config.TimeZone)
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// Reconnect drops the connection's temporary tables and settings.
func (db *DB) Reconnect(ctx context.Context) (err error) {
	if err := db.conn.Close(); err != nil {
		return err
	}
	db.conn, err = db.pool.Conn(ctx)
	return err
}

// Close ends the instance.
func (db *DB) Close() (err error) {
	for _, call := range db.calls {
		err = errors.Join(err, call.Close())
	}
	if db.lasting != nil {
		err = errors.Join(err, db.lasting.Close())
	}
	return errors.Join(err, db.conn.Close(), db.pool.Close())
}

// Call runs a query that takes one text, gives one text and reads no table. It is
// prepared only once, as planning takes longer than running such a query.
func (db *DB) Call(ctx context.Context, query, argument string) (text string, err error) {
	if db.lasting == nil {
		db.lasting, err = db.pool.Conn(ctx)
		if err != nil {
			return "", err
		}
	}
	if db.calls[query] == nil {
		call, err := db.lasting.PrepareContext(ctx, query)
		if err != nil {
			return "", err
		}
		db.calls[query] = call
	}
	err = db.calls[query].QueryRowContext(ctx, argument).Scan(&text)
	return text, db.classify(ctx, err)
}

// Exec runs statements.
func (db *DB) Exec(ctx context.Context, statements string, args ...any) error {
	_, err := db.conn.ExecContext(ctx, statements, args...)
	return db.classify(ctx, err)
}

// Query runs statements and returns the rows of the last. Select only text,
// integers, doubles and booleans, and cast the rest to VARCHAR: the driver
// mangles some types and panics on others.
func (db *DB) Query(ctx context.Context, statements string, args ...any) ([][]result.Cell, error) {
	rows, err := db.conn.QueryContext(ctx, statements, args...)
	if err != nil {
		return nil, db.classify(ctx, err)
	}
	defer rows.Close()
	names, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	values, targets := make([]any, len(names)), make([]any, len(names))
	for i := range values {
		targets[i] = &values[i]
	}
	var table [][]result.Cell
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
		row := make([]result.Cell, len(values))
		for i, value := range values {
			row[i] = cell(value)
		}
		table = append(table, row)
	}
	return table, db.classify(ctx, rows.Err())
}

func cell(value any) result.Cell {
	switch v := value.(type) {
	case nil:
		return result.Cell{Null: true}
	case string:
		return result.Cell{Text: v}
	}
	return result.Cell{Text: fmt.Sprint(value)}
}
