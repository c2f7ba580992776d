package worker

import (
	"context"
	"database/sql"

	_ "github.com/mattn/go-sqlite3"

	"github.com/assay-eval/assay/engine/result"
)

// planInSQLite plans a query over a schema, and runs nothing. It returns SQLite's complaint or "", and NULL if the schema
// cannot be made. Planning can take any amount of memory, which is why a worker does it.
func planInSQLite(ctx context.Context, schema, query string) (result.Cell, error) {
	db, err := sql.Open("sqlite3", ":memory:")
	if err != nil {
		return result.Cell{}, err
	}
	defer db.Close()
	db.SetMaxOpenConns(1) // each connection would have a memory of its own
	if _, err := db.ExecContext(ctx, schema); err != nil {
		return result.Cell{Null: true}, ctx.Err() // a table may have more columns than SQLite allows
	}
	statement, err := db.PrepareContext(ctx, query)
	if err != nil {
		return result.Cell{Text: err.Error()}, ctx.Err()
	}
	return result.Cell{}, statement.Close()
}
