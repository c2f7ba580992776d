package engine_test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
)

func parquetOf(t *testing.T, query string) string {
	t.Helper()
	dir := t.TempDir()
	writeParquet(t, dir, "data.parquet", query)
	return filepath.Join(dir, "data.parquet")
}

func duckDBOf(t *testing.T, statement string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "local.duckdb")
	runDuckDB(t, "ATTACH '"+path+"' AS made; USE made; "+statement)
	return path
}

func sqliteOf(t *testing.T, statement string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "local.sqlite")
	db, err := sql.Open("sqlite3", path)
	mustSucceed(t, err)
	_, err = db.Exec(statement)
	mustSucceed(t, err, db.Close())
	return path
}

func wantLimit(t *testing.T, err error, want string) {
	t.Helper()
	if fault.CodeOf(err) != fault.Limit || !strings.Contains(err.Error(), want) {
		t.Errorf("got %.300v, want a limit error with %q", err, want)
	}
}

func TestLoadHoldsEveryFormatToTheLimits(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{MaxMemory: 400e6})
	loadCSV(t, workspace, engine.LoadOptions{}, "n\n1\n")
	cell := fmt.Sprint(grid.MaxCellBytes)
	blobs := func(n int) string { return strings.Repeat("zeroblob("+cell+"), ", n) + "1" }
	for _, c := range []struct{ path, want string }{
		{writeData(t, t.TempDir(), "data.csv", strings.Repeat("a;", grid.MaxColumns)+"a"), "16,384 columns"},
		{parquetOf(t, "SELECT repeat('x', 2 * "+cell+") AS a"), "a value is longer"},
		{parquetOf(t, "SELECT repeat('x', if(range = 9, 1 + "+cell+", 1)) AS a FROM range(10)"), "a value is longer"},
		{duckDBOf(t, "CREATE VIEW v AS SELECT repeat('x', "+cell+") AS a, a AS b, 'c'::BLOB AS c"), "a row is longer"},
		{duckDBOf(t, "CREATE VIEW v AS SELECT [repeat('x', 2000000000)] AS a"), "--max-memory"},
		{sqliteOf(t, "CREATE VIEW v AS SELECT zeroblob(900000000)"), "a value is longer"},
		{sqliteOf(t, "CREATE VIEW v AS SELECT "+blobs(3)), "a row is longer"},
		{sqliteOf(t, "CREATE VIEW v AS SELECT "+blobs(200)), "--max-memory"},
	} {
		_, err := workspace.Load(t.Context(), []string{c.path}, engine.LoadOptions{})
		wantLimit(t, err, c.want)
	}
	wantOldData(t, workspace)
}

func TestLoadEndsAnEndlessViewThatWasSent(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{Timeout: time.Millisecond})
	const view = "CREATE VIEW v AS WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT n FROM r"
	for _, path := range []string{sqliteOf(t, view), duckDBOf(t, view)} {
		_, err := workspace.Load(t.Context(), []string{path}, engine.LoadOptions{MaxUnpacked: 1e9})
		wantLimit(t, err, "--timeout")
	}
}

func TestAResultIsLimitedInCellsAndBytes(t *testing.T) {
	t.Parallel()
	mustSucceed(t, sharedWorkspace(t).ReadResults(t.Context(), "", func(read func(string) (*datasets.Rows, error)) error {
		_, err := read(parquetOf(t, "SELECT 1 AS n FROM range(2000000)"))
		wantLimit(t, err, "cells for a result")
		_, err = read(parquetOf(t, "SELECT repeat('x', 1000) AS s FROM range(40000)"))
		wantLimit(t, err, "32 MiB for a result")
		_, err = read(writeData(t, t.TempDir(), "none.csv", "n\n")) // after one with rows
		return err
	}))
}

func TestNoFormatEmptiesATableUnasked(t *testing.T) {
	t.Parallel()
	book := excelize.NewFile()
	workbook := filepath.Join(t.TempDir(), "data.xlsx")
	mustSucceed(t, book.SetCellStr("Sheet1", "A1", "n"), book.SaveAs(workbook))
	delta := deltaTable{t, filepath.Join(t.TempDir(), "data")}
	delta.commit(0, protocol(), oneNumber)
	const create = "CREATE TABLE data (n INT)"
	workspace := openWorkspace(t, engine.Options{})
	loadCSV(t, workspace, engine.LoadOptions{}, "n\n1\n")
	paths := []string{workbook, delta.dir, parquetOf(t, "SELECT 1 LIMIT 0"), sqliteOf(t, create), duckDBOf(t, create)}
	for _, path := range paths {
		_, err := workspace.Load(t.Context(), []string{path}, engine.LoadOptions{HoldIfReplacing: true})
		if fault.CodeOf(err) != fault.Invalid || !strings.Contains(err.Error(), "--allow-empty") {
			t.Errorf("%s gave %v", filepath.Base(path), err)
		}
	}
	wantOldData(t, workspace)
}
