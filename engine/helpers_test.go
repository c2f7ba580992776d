package engine_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/assay-eval/assay/engine"
)

// sharedDir holds sharedWorkspace, once a test has asked for it.
var sharedDir string

func TestMain(m *testing.M) {
	m.Run()
	if sharedDir != "" {
		workspace, err := openShared()
		if err == nil {
			_ = workspace.Close()
		}
		_ = os.RemoveAll(sharedDir)
	}
}

var openShared = sync.OnceValues(func() (workspace *engine.Workspace, err error) {
	sharedDir, err = os.MkdirTemp("", "assay-engine-test")
	if err != nil {
		return nil, err
	}
	workspace, err = engine.Open(sharedDir, engine.Options{Workers: runtime.GOMAXPROCS(0)})
	if err != nil {
		return nil, err
	}
	_, err = workspace.Load(context.Background(), []string{"testdata/dialects/tables"}, engine.LoadOptions{})
	return workspace, err
})

// sharedWorkspace has the default limits and the tables of testdata/dialects. A test must not change it.
func sharedWorkspace(t *testing.T) *engine.Workspace {
	t.Helper()
	workspace, err := openShared()
	mustSucceed(t, err)
	return workspace
}

func openSession(t *testing.T, workspace *engine.Workspace) *engine.Session {
	t.Helper()
	session, err := workspace.Session(t.Context(), "", engine.QuerySettings{})
	mustSucceed(t, err)
	t.Cleanup(session.Close)
	return session
}

// openWorkspace returns an empty workspace of the test's own.
func openWorkspace(t *testing.T, options engine.Options) *engine.Workspace {
	t.Helper()
	workspace, err := engine.Open(t.TempDir(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = workspace.Close() })
	return workspace
}

func loadCSV(t *testing.T, workspace *engine.Workspace, where engine.LoadOptions, csv string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "data.csv")
	if err := os.WriteFile(path, []byte(csv), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := workspace.Load(t.Context(), []string{path}, where); err != nil {
		t.Fatal(err)
	}
}

// rowsOf returns a query's rows as JSON, or its error.
func rowsOf(t *testing.T, workspace *engine.Workspace, query engine.Query) string {
	t.Helper()
	table, err := workspace.Query(t.Context(), query)
	if err != nil {
		return err.Error()
	}
	rows, err := json.Marshal(table.Document().Rows)
	if err != nil {
		t.Fatal(err)
	}
	return string(rows)
}
