package prose_test

import (
	"testing"

	"github.com/assay-eval/assay/engine"
)

// emptyWorkspace is for tests that read no table.
func emptyWorkspace(t *testing.T) *engine.Workspace {
	t.Helper()
	workspace, err := engine.Open(t.TempDir(), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = workspace.Close() })
	return workspace
}

// cafe has the tables of the judge's testdata.
func cafe(t *testing.T) *engine.Workspace {
	t.Helper()
	workspace := emptyWorkspace(t)
	if _, err := workspace.Load(t.Context(), []string{"../testdata/cafe"}, engine.LoadOptions{}); err != nil {
		t.Fatal(err)
	}
	return workspace
}
