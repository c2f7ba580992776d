package catalog

import (
	"context"
	"slices"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/result"
)

// clashesSQL lists the names that both a table and a view of the draft have.
const clashesSQL = `SELECT schema_name || '.' || table_name FROM duckdb_tables() JOIN draft.` + OwnSchema + `.` + Views + `
	ON lower(schema_name) = lower(schema) AND lower(table_name) = lower(name) WHERE database_name = 'draft' ORDER BY 1`

// keepingNamesApart refuses an edit that gives a table and a view one name, as one would take over the other's readers.
// A clash that an earlier release let in does not stop other edits.
func keepingNamesApart(ctx context.Context, db *duck.DB, edit func(*duck.DB) error) error {
	before, err := db.Query(ctx, clashesSQL)
	if err != nil {
		return err
	}
	if err := edit(db); err != nil {
		return err
	}
	after, err := db.Query(ctx, clashesSQL)
	for _, name := range after {
		if !slices.ContainsFunc(before, func(old []result.Cell) bool { return old[0] == name[0] }) {
			return fault.Errorf(fault.Conflict,
				"%s is the name of a view: give the table another with %s, or drop the view first",
				name[0].Text, fault.Option("table"))
		}
	}
	return err
}
