package ingest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/sqltext"
)

const listRelations = `
	SELECT table_schema, table_name, table_type = 'VIEW', table_comment FROM system.information_schema.tables
	WHERE table_catalog = %s AND table_schema <> %s ORDER BY 3, 1, 2`

const listComments = `
	SELECT schema_name, table_name, comment FROM system.main.duckdb_columns() WHERE database_name = %s ORDER BY column_index`

// copyDatabase copies the tables and views of a DuckDB file. Views and generated columns
// are someone else's SQL, so the instance is cut off from files and the network first.
func (l *loader) copyDatabase(ctx context.Context, db *duck.DB, f file) error {
	if strings.Contains(f.real, `\`) {
		return duck.ErrBackslash
	}
	if _, err := os.Stat(f.real + ".wal"); err == nil && strings.Contains(f.real, "?") {
		return errors.New("DuckDB would miss the latest changes, in the .wal file, " +
			"because the path has a ? in it: rename both files")
	}
	name := f.stem // its views may call it that
	if slices.Contains([]string{"draft", "main", "memory", "system", "temp"}, strings.ToLower(name)) {
		name = "source"
	}
	err := db.Exec(ctx, "ATTACH "+sqltext.QuoteValue(f.real)+" AS "+sqltext.QuoteName(name)+" (READ_ONLY, TYPE duckdb);"+
		"SET enable_external_access = false; SET lock_configuration = true")
	if err != nil {
		return err
	}
	list := fmt.Sprintf(listRelations, sqltext.QuoteValue(name), sqltext.QuoteValue(catalog.OwnSchema))
	relations, err := db.Query(ctx, list)
	if err != nil {
		return err
	}
	comments, err := columnComments(ctx, db, name)
	if err != nil {
		return err
	}
	for _, relation := range relations {
		t := content{schema: relation[0].Text, name: relation[1].Text, comment: relation[3].Text}
		t.rows = sqltext.QuoteName(name, t.schema, t.name)
		t.columnComments = comments[[2]string{t.schema, t.name}]
		isView := relation[2].Text == "true"
		create := func(ctx context.Context) error { return l.create(ctx, db, f, t) }
		var err error
		if isView {
			err = l.runView(ctx, create)
		} else {
			err = create(ctx)
		}
		if isView && fault.CodeOf(err) == fault.Query && !errors.Is(err, duck.ErrOutOfMemory) {
			cause, _, _ := strings.Cut(err.Error(), "\n")
			l.skip(f, t.name, "the view does not run on its own file alone: "+cause)
		} else if err != nil {
			return fmt.Errorf("table %s: %w", t.name, err)
		}
	}
	return nil
}

// columnComments returns the comment of every column of a database, by schema and table.
func columnComments(ctx context.Context, db *duck.DB, database string) (map[[2]string][]string, error) {
	columns, err := db.Query(ctx, fmt.Sprintf(listComments, sqltext.QuoteValue(database)))
	comments := map[[2]string][]string{}
	for _, column := range columns {
		table := [2]string{column[0].Text, column[1].Text}
		comments[table] = append(comments[table], column[2].Text)
	}
	return comments, err
}
