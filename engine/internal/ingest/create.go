package ingest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/datasets/option"
	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
)

// content is what a source has for one table.
type content struct {
	schema, name   string // unless the request has others
	rows           string // SQL that can follow FROM
	notes          []string
	comment        string
	columnComments []string // by position
}

var errSeveralTables = option.Errorf(
	"%s names one table, but there are several to load: leave it out, or load one file at a time", option.Flag("table"))

func keyOf(catalog, schema, name string) [3]string {
	return [3]string{strings.ToLower(catalog), strings.ToLower(schema), strings.ToLower(name)}
}

// create makes or replaces a table, and adds it to the report.
func (l *loader) create(ctx context.Context, db *duck.DB, f file, c content) error {
	t := Loaded{
		Catalog: l.catalogOf(f),
		Schema:  cmp.Or(l.Schema, c.schema, catalog.DefaultSchema),
		Name:    cmp.Or(l.Table, c.name),
		Source:  f.path,
		Notes:   slices.Concat(f.notes, c.notes),
	}
	key := keyOf(t.Catalog, t.Schema, t.Name)
	first, taken := l.sources[key]
	if taken && l.Table != "" {
		return errSeveralTables
	}
	if taken {
		return option.Errorf("it would replace table %s from %s: rename one, or load them one at a time with %s or %s",
			t.Name, first, option.Flag("table"), option.Flag("schema"))
	}
	var err error
	if t.Replaced, err = exists(ctx, db, t.Schema, t.Name); err != nil {
		return err
	}
	target := sqltext.QuoteName("draft", t.Schema, t.Name)
	var before int64
	if t.Replaced {
		if before, err = countRows(ctx, db, target); err != nil {
			return err
		}
	}
	if t.Rows, err = l.fill(ctx, db, f, t, c.rows); err != nil {
		return err
	}
	if t.Rows == 0 && before > 0 && !l.AllowEmpty {
		return option.Errorf("it has no rows, and would empty %s.%s.%s, which has %s: pass %s if that is meant",
			t.Catalog, t.Schema, t.Name, humanize.Comma(before), option.Flag("allow-empty"))
	}
	if t.Columns, err = describe(ctx, db, target); err != nil {
		return err
	}
	l.sources[key] = f.path
	l.Tables = append(l.Tables, t)
	if err := l.recordOrigin(ctx, db, f, t); err != nil {
		return err
	}
	return storeComments(ctx, db, target, t.Columns, c)
}

// fill makes or replaces a table, and counts its rows.
func (l *loader) fill(ctx context.Context, db *duck.DB, f file, t Loaded, rows string) (count int64, err error) {
	if f.format == parquetFile || f.format == deltaTable || f.format == duckDB { // the others were measured as they were staged
		if rows, err = withinLimits(ctx, db, rows); err != nil {
			return 0, err
		}
	}
	if l.mostRows > 0 {
		rows += fmt.Sprint(" LIMIT ", l.mostRows)
	}
	schema, target := sqltext.QuoteName("draft", t.Schema), sqltext.QuoteName("draft", t.Schema, t.Name)
	create := "CREATE SCHEMA IF NOT EXISTS " + schema + "; CREATE OR REPLACE TABLE " + target + " AS FROM " + rows
	if err := l.execWithinMemory(ctx, db, create); err != nil {
		return 0, asLimit(err)
	}
	return countRows(ctx, db, target)
}

func countRows(ctx context.Context, db *duck.DB, table string) (int64, error) {
	count, err := db.Query(ctx, "SELECT count(*) FROM "+table)
	if err != nil {
		return 0, err
	}
	return strconv.ParseInt(count[0][0].Text, 10, 64)
}

// checkCount makes sure that the table just made has as many rows as its source says.
func (l *loader) checkCount(want int64) error {
	if got := l.Tables[len(l.Tables)-1].Rows; got != want {
		return fmt.Errorf("it should have %d rows, but DuckDB read %d", want, got)
	}
	return nil
}

func exists(ctx context.Context, db *duck.DB, schema, name string) (bool, error) {
	const query = `SELECT 1 FROM system.main.duckdb_tables()
		WHERE database_name = 'draft' AND lower(schema_name) = lower(%s) AND lower(table_name) = lower(%s)`
	found, err := db.Query(ctx, fmt.Sprintf(query, sqltext.QuoteValue(schema), sqltext.QuoteValue(name)))
	return len(found) > 0, err
}

func describe(ctx context.Context, db *duck.DB, relation string) ([]result.Column, error) {
	rows, err := db.Query(ctx, "SELECT column_name, column_type FROM (DESCRIBE FROM "+relation+")")
	var columns []result.Column
	for _, row := range rows {
		columns = append(columns, result.Column{Name: row[0].Text, Type: row[1].Text})
	}
	return columns, err
}

func storeComments(ctx context.Context, db *duck.DB, target string, columns []result.Column, c content) error {
	var statements []string
	if c.comment != "" {
		statements = append(statements, "COMMENT ON TABLE "+target+" IS "+sqltext.QuoteValue(c.comment))
	}
	for i, comment := range c.columnComments {
		if comment != "" && i < len(columns) {
			column := target + "." + sqltext.QuoteName(columns[i].Name)
			statements = append(statements, "COMMENT ON COLUMN "+column+" IS "+sqltext.QuoteValue(comment))
		}
	}
	if len(statements) == 0 {
		return nil
	}
	return db.Exec(ctx, strings.Join(statements, ";"))
}
