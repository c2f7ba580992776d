package analysis_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/assay-eval/assay/engine"
)

// openSession returns a session on the tables of some files, by name.
func openSession(t testing.TB, files map[string]string) *engine.Session {
	t.Helper()
	workspace, err := engine.Open(t.TempDir(), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = workspace.Close() })
	for name, content := range files {
		path := filepath.Join(t.TempDir(), name)
		err := os.WriteFile(path, []byte(content), 0o600)
		if err == nil {
			_, err = workspace.Load(t.Context(), []string{path}, engine.LoadOptions{})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	session, err := workspace.Session(t.Context(), "", engine.QuerySettings{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	return session
}

func prepare(t *testing.T, session *engine.Session, sql string) *engine.Statement {
	t.Helper()
	statement, err := session.Prepare(t.Context(), sql, "")
	if err != nil {
		t.Fatalf("%s: %v", sql, err)
	}
	return statement
}
