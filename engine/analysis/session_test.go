package analysis_test

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/internal/sqltext"
)

// openSession returns a session on the tables that some DuckDB statements create, or with "" on none.
func openSession(t *testing.T, create string) *engine.Session {
	t.Helper()
	workspace, err := engine.Open(t.TempDir(), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = workspace.Close() })
	if create != "" {
		path := databaseOf(t, create)
		if _, err := workspace.Load(t.Context(), []string{path}, engine.LoadOptions{}); err != nil {
			t.Fatal(err)
		}
	}
	session, err := workspace.Session(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	return session
}

func databaseOf(t *testing.T, create string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "data.duckdb")
	db, err := duck.Open(t.Context(), duck.Config{Scratch: t.TempDir(), Memory: 1 << 28, Spill: 1 << 28, TimeZone: "UTC"})
	if err != nil {
		t.Fatal(err)
	}
	err = db.Exec(t.Context(), "ATTACH "+sqltext.QuoteValue(path)+"; USE data; "+create)
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
	return path
}

func prepare(t *testing.T, session *engine.Session, sql string) *engine.Statement {
	t.Helper()
	statement, err := session.Prepare(t.Context(), sql, "")
	if err != nil {
		t.Fatalf("%s: %v", sql, err)
	}
	return statement
}
