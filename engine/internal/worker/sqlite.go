package worker

import (
	"context"
	"database/sql"

	_ "github.com/mattn/go-sqlite3"
)

// planInSQLite returns SQLite's complaint of a query, or "". It plans the query over a schema, and runs nothing.
// Planning can take any amount of memory, which is why a worker does it.
func planInSQLite(ctx context.Context, schema, query string) (string, error) {
	db, err := sql.Open("sqlite3", ":memory:")
	if err != nil {
		return "", err
	}
	defer db.Close()
	db.SetMaxOpenConns(1) // each connection would have a memory of its own
	if _, err := db.ExecContext(ctx, schema); err != nil {
		return "no such table: " + err.Error(), ctx.Err() // such as one with more columns than SQLite allows
	}
	statement, err := db.PrepareContext(ctx, query)
	if err != nil {
		return err.Error(), ctx.Err()
	}
	return "", statement.Close()
}
