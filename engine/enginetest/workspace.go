// Package enginetest gives a test a workspace of its own, which is closed when the test ends.
package enginetest

import (
	"os"
	"path/filepath"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/assay-eval/assay/engine"
)

// Workspace returns an empty one, with the default options.
func Workspace(t testing.TB) *engine.Workspace {
	t.Helper()
	workspace, err := engine.Open(t.TempDir(), engine.Options{})
	assert.NilError(t, err)
	t.Cleanup(func() { _ = workspace.Close() })
	return workspace
}

// Session returns a session on the tables of some files, given as their texts by name. There may be none.
func Session(t testing.TB, files map[string]string) *engine.Session {
	t.Helper()
	workspace := Workspace(t)
	if len(files) > 0 {
		folder := t.TempDir()
		for name, content := range files {
			assert.NilError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
		}
		_, err := workspace.Load(t.Context(), []string{folder}, engine.LoadOptions{})
		assert.NilError(t, err)
	}
	session, err := workspace.Session(t.Context(), "", engine.QuerySettings{})
	assert.NilError(t, err)
	t.Cleanup(session.Close)
	return session
}
