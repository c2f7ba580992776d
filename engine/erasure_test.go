package engine_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/sqltext"
)

const secret = "Zq7-forgettable"

func catalogsHoldSecret(t *testing.T, dir string) bool {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "catalogs", "*"))
	mustSucceed(t, err)
	for _, path := range paths {
		content, err := os.ReadFile(path)
		mustSucceed(t, err)
		if bytes.Contains(content, []byte(secret)) {
			return true
		}
	}
	return false
}

func TestWhatIsReplacedOrDroppedLeavesTheCatalog(t *testing.T) {
	t.Parallel()
	load := func(t *testing.T, w *engine.Workspace, value string) {
		loadCSV(t, w, engine.LoadOptions{}, "name\nAnn\n"+value+"\n")
	}
	saveView := func(t *testing.T, w *engine.Workspace, value string) {
		_, err := w.SaveViews(t.Context(), engine.NewViews{Text: "CREATE VIEW v AS SELECT '" + value + "' AS c"})
		mustSucceed(t, err)
	}
	dropView := func(t *testing.T, w *engine.Workspace, _ string) {
		view, err := w.FindView(t.Context(), "", "v")
		mustSucceed(t, err)
		mustSucceed(t, w.DropTables(t.Context(), []engine.Table{view.Table()}))
	}
	saveFunction := func(t *testing.T, w *engine.Workspace, value string) {
		_, err := w.SaveFunctions(t.Context(), engine.Query{SQL: "CREATE MACRO f() AS '" + value + "'"})
		mustSucceed(t, err)
	}
	dropFunction := func(t *testing.T, w *engine.Workspace, _ string) {
		f, err := w.FindFunction(t.Context(), "", "f")
		mustSucceed(t, err)
		mustSucceed(t, w.DropFunction(t.Context(), f))
	}
	for name, steps := range map[string][2]func(*testing.T, *engine.Workspace, string){
		"table replaced": {load, load}, "view replaced": {saveView, saveView}, "view dropped": {saveView, dropView},
		"function replaced": {saveFunction, saveFunction}, "function dropped": {saveFunction, dropFunction},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			workspace := openIn(t, dir)
			loadCSV(t, workspace, engine.LoadOptions{Table: "other"}, "n\n3\n1\n2\n")
			steps[0](t, workspace, secret)
			if !catalogsHoldSecret(t, dir) {
				t.Fatal("the test cannot see the value")
			}
			steps[1](t, workspace, "Bob")
			if catalogsHoldSecret(t, dir) {
				t.Error("the old value is still there")
			}
			if rows := rowsOf(t, workspace, engine.Query{SQL: "FROM other"}); rows != "[[3],[1],[2]]" {
				t.Errorf("the other table has %s", rows)
			}
		})
	}
}

func TestBytesThatAnEarlierReleaseLeftGoOnOpening(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	mustSucceed(t, os.Mkdir(filepath.Join(dir, "catalogs"), 0o700))
	mustSucceed(t, os.WriteFile(filepath.Join(dir, "catalogs", "broken.duckdb"), []byte("not a database"), 0o600))
	db, err := duck.Open(t.Context(), duck.Config{Scratch: t.TempDir(), Memory: 1e9, Spill: 1e9, TimeZone: "UTC"})
	mustSucceed(t, err)
	mustSucceed(t, db.Exec(t.Context(), fmt.Sprintf(`ATTACH %s AS old; USE old; CREATE SCHEMA _assay;
		CREATE TABLE _assay.functions (name VARCHAR, dialect VARCHAR, definition VARCHAR);
		CREATE TABLE _assay.version AS SELECT 'first' AS id; CREATE TABLE t AS SELECT '%s' AS name; CHECKPOINT old;
		CREATE OR REPLACE TABLE t AS SELECT 'Bob' AS name; CHECKPOINT old`,
		sqltext.QuoteValue(filepath.Join(dir, "catalogs", "local.duckdb")), secret)))
	foreign := filepath.Join(dir, "catalogs", "foreign.duckdb")
	mustSucceed(t, db.Exec(t.Context(), "ATTACH "+sqltext.QuoteValue(foreign)+" AS mine; CREATE TABLE mine.t AS SELECT 1"))
	mustSucceed(t, db.Close())
	was, err := os.Stat(foreign)
	mustSucceed(t, err)
	if !catalogsHoldSecret(t, dir) {
		t.Fatal("the test cannot see the value")
	}
	workspace := openIn(t, dir)
	if catalogsHoldSecret(t, dir) {
		t.Error("the old value is still there")
	}
	if now, err := os.Stat(foreign); err != nil || !os.SameFile(was, now) {
		t.Errorf("a file that is no catalog was replaced: %v", err)
	}
	_, version, err := workspace.DataVersion(t.Context(), "local")
	if rows := rowsOf(t, workspace, engine.Query{SQL: "FROM t"}); rows != `[["Bob"]]` || version != "first" {
		t.Errorf("version %s has %s, %v", version, rows, err)
	}
}

// holdsDeleted reports whether a child of this process has a file open that was deleted from a folder.
func holdsDeleted(t *testing.T, dir string) bool {
	lists, _ := filepath.Glob("/proc/self/task/*/children")
	if lists == nil {
		t.Skip("this system does not list a process's children")
	}
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			open, _ := filepath.Glob("/proc/" + child + "/fd/*")
			for _, link := range open {
				if path, _ := os.Readlink(link); strings.HasPrefix(path, dir) && strings.HasSuffix(path, "(deleted)") {
					return true
				}
			}
		}
	}
	return false
}

func TestIdleWorkersLetGoOfAReplacedCatalog(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	server, other := openIn(t, dir), openIn(t, dir)
	loadCSV(t, server, engine.LoadOptions{}, "n\n1\n")
	rowsOf(t, server, engine.Query{SQL: "FROM data"})
	loadCSV(t, server, engine.LoadOptions{}, "n\n2\n")
	if holdsDeleted(t, dir) {
		t.Error("a worker holds what its own process replaced")
	}
	rowsOf(t, server, engine.Query{SQL: "FROM data"})
	loadCSV(t, other, engine.LoadOptions{}, "n\n3\n")
	if !holdsDeleted(t, dir) {
		t.Fatal("the test cannot see the open file")
	}
	mustSucceed(t, server.ReleaseReplaced(t.Context()))
	if holdsDeleted(t, dir) {
		t.Error("a worker holds what another process replaced")
	}
}
