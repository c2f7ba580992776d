// Package duck is the only package that knows the DuckDB driver.
//
// It calls the driver's C API instead of database/sql, which prepares every statement before it runs it.
// DuckDB then plans the statement twice, and planning is most of the work on a benchmark of small tables.
package duck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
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
	instance mapping.Database
	conn     mapping.Connection
	memory   int64

	lasting mapping.Connection // outlives Reconnect, for the statements of Call
	calls   map[string]mapping.PreparedStatement
}

// Open starts an instance that never loads or downloads an extension.
func Open(ctx context.Context, config Config) (*DB, error) {
	db := &DB{memory: config.Memory, calls: map[string]mapping.PreparedStatement{}}
	err := db.start(map[string]string{
		"autoinstall_known_extensions": "false",
		"autoload_known_extensions":    "false",
		"allow_persistent_secrets":     "false",
		"temp_directory":               config.Scratch,
		"memory_limit":                 fmt.Sprintf("%dB", config.Memory),
		"max_temp_directory_size":      fmt.Sprintf("%dB", config.Spill),
		// In DuckDB 2.0.0, a COPY that fails can deadlock with its background writer.
		"async_threads": "0",
	})
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	// The calendar would otherwise follow the machine's locale.
	err = db.Exec(ctx, "SET GLOBAL Calendar = 'gregorian'; SET GLOBAL TimeZone = "+sqltext.QuoteValue(config.TimeZone))
	if err != nil {
		err = fault.Errorf(fault.Invalid, "%q is not a time zone: use a name such as Europe/Amsterdam", config.TimeZone)
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func (db *DB) start(settings map[string]string) error {
	var config mapping.Config
	defer mapping.DestroyConfig(&config)
	if mapping.CreateConfig(&config) == mapping.StateError {
		return errors.New("DuckDB cannot be configured")
	}
	for name, value := range settings {
		if mapping.SetConfig(config, name, value) == mapping.StateError {
			return fmt.Errorf("DuckDB refuses %s = %s", name, value)
		}
	}
	var message string
	if mapping.OpenExt("", &db.instance, config, &message) == mapping.StateError {
		return fmt.Errorf("DuckDB cannot start: %s", message)
	}
	return errors.Join(db.connect(&db.conn), db.connect(&db.lasting))
}

func (db *DB) connect(conn *mapping.Connection) error {
	if mapping.Connect(db.instance, conn) == mapping.StateError {
		return errors.New("DuckDB refuses a connection")
	}
	return nil
}

// Reconnect drops the connection's temporary tables and settings.
func (db *DB) Reconnect() error {
	mapping.Disconnect(&db.conn)
	return db.connect(&db.conn)
}

// Close ends the instance.
func (db *DB) Close() error {
	for _, call := range db.calls {
		mapping.DestroyPrepare(&call)
	}
	clear(db.calls)
	mapping.Disconnect(&db.lasting)
	mapping.Disconnect(&db.conn)
	mapping.Close(&db.instance)
	return nil
}

// Call runs a query that takes one text, gives one text and reads no table. It is
// prepared only once, as planning takes longer than running such a query.
func (db *DB) Call(ctx context.Context, query, argument string) (string, error) {
	call, prepared := db.calls[query]
	if !prepared {
		if mapping.Prepare(db.lasting, query, &call) == mapping.StateError {
			defer mapping.DestroyPrepare(&call)
			return "", errors.New(mapping.PrepareError(call))
		}
		db.calls[query] = call
	}
	if mapping.BindVarcharLength(call, 1, argument, mapping.IdxT(len(argument))) == mapping.StateError {
		return "", errors.New("DuckDB refuses the text, which may not be UTF-8")
	}
	rows, err := db.run(ctx, db.lasting, func(out *mapping.Result) mapping.State { return mapping.ExecutePrepared(call, out) })
	if err != nil {
		return "", err
	}
	return rows[0][0].Text, nil
}

// Exec runs statements.
func (db *DB) Exec(ctx context.Context, statements string) error {
	_, err := db.run(ctx, db.conn, db.querying(statements))
	return err
}

// Query runs statements and returns the rows of the last.
// Select only text, integers, doubles and booleans, and cast the rest to VARCHAR.
func (db *DB) Query(ctx context.Context, statements string) ([][]result.Cell, error) {
	// Of several statements, DuckDB would return the first rows that it gets.
	if last := startOfLast(statements); last > 0 {
		if err := db.Exec(ctx, statements[:last]); err != nil {
			return nil, err
		}
		statements = statements[last:]
	}
	return db.run(ctx, db.conn, db.querying(statements))
}

func startOfLast(statements string) int {
	if !strings.Contains(statements, ";") {
		return 0
	}
	for _, token := range slices.Backward(sqltext.TrimSemicolons(sqltext.DuckDB.Lex(statements))) {
		if token.Is(";") {
			return token.End()
		}
	}
	return 0
}

func (db *DB) querying(statements string) func(*mapping.Result) mapping.State {
	return func(out *mapping.Result) mapping.State { return mapping.Query(db.conn, statements, out) }
}

func (db *DB) run(
	ctx context.Context, conn mapping.Connection, work func(*mapping.Result) mapping.State,
) ([][]result.Cell, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var out mapping.Result
	defer mapping.DestroyResult(&out)
	stop := interruptWhenDone(ctx, conn)
	state := work(&out)
	stop()
	if state == mapping.StateError {
		return nil, cmp.Or(ctx.Err(), db.classify(mapping.ResultError(&out)))
	}
	return rowsOf(&out)
}

// interruptWhenDone interrupts a connection again and again once ctx ends, as DuckDB forgets it with each new statement.
// After stop has returned, no interrupt can reach a later query.
func interruptWhenDone(ctx context.Context, conn mapping.Connection) (stop func()) {
	stopped, ended := make(chan struct{}), make(chan struct{})
	cancel := context.AfterFunc(ctx, func() {
		defer close(ended)
		for {
			mapping.Interrupt(conn)
			select {
			case <-stopped:
				return
			case <-time.After(10 * time.Millisecond):
			}
		}
	})
	return func() {
		if !cancel() {
			close(stopped)
			<-ended
		}
	}
}
