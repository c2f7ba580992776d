package prose_test

import (
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/enginetest"
)

// cafe has the tables of the judge's testdata.
func cafe(t *testing.T) *engine.Workspace {
	t.Helper()
	workspace := enginetest.Workspace(t)
	if _, err := workspace.Load(t.Context(), []string{"../testdata/cafe"}, engine.LoadOptions{}); err != nil {
		t.Fatal(err)
	}
	return workspace
}
