package engine_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/fault"
)

func openIn(t *testing.T, dir string) *engine.Workspace {
	t.Helper()
	workspace, err := engine.Open(dir, engine.Options{})
	mustSucceed(t, err)
	t.Cleanup(func() { _ = workspace.Close() })
	return workspace
}

// openToOthers lists what in a folder another user may read, by its own rights.
func openToOthers(t *testing.T, dir string) (names []string) {
	t.Helper()
	mustSucceed(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		info, err := os.Stat(filepath.Join(dir, name))
		if err == nil && info.Mode()&0o077 != 0 {
			names = append(names, name)
		}
		return err
	}))
	return names
}

func TestAWorkspaceAndItsBackupAreTheOwnersAlone(t *testing.T) {
	t.Parallel()
	dir, backup := t.TempDir(), t.TempDir()
	mustSucceed(t, os.Chmod(dir, 0o755))
	mustSucceed(t, os.Chmod(backup, 0o755))
	workspace := openIn(t, dir)
	loadCSV(t, workspace, engine.LoadOptions{}, "n\n1\n")
	mustSucceed(t, workspace.Backup(t.Context(), backup))
	if open := slices.Concat(openToOthers(t, dir), openToOthers(t, backup)); open != nil {
		t.Errorf("others can read %v", open)
	}
}

func TestOpeningClosesAWorkspaceButNotTheFilesBesideIt(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	loadCSV(t, openIn(t, dir), engine.LoadOptions{}, "n\n1\n")
	mustSucceed(t, os.WriteFile(filepath.Join(dir, "notes.txt"), nil, 0o600))
	for _, name := range []string{
		".", "notes.txt", "state.sqlite", "state.sqlite-wal", "state.sqlite-shm", "tmp", "catalogs", "catalogs/local.duckdb",
	} {
		mustSucceed(t, os.Chmod(filepath.Join(dir, name), 0o755))
	}
	openIn(t, dir)
	if open := openToOthers(t, dir); !slices.Equal(open, []string{".", "notes.txt"}) {
		t.Errorf("others can read %v", open)
	}
}

func TestAUsersOwnTmpFolderIsNotSwept(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"tmp/thesis.txt", "demo/questions.yaml"} {
		dir := t.TempDir()
		mustSucceed(t, os.CopyFS(dir, fstest.MapFS{name: {}}))
		for range 2 { // the first try must not make it look like a workspace
			if _, err := engine.Open(dir, engine.Options{}); fault.CodeOf(err) != fault.Conflict {
				t.Errorf("beside %s, opening gave %v", name, err)
			}
		}
		_, err := os.Stat(filepath.Join(dir, name))
		mustSucceed(t, err)
	}
}

func TestAnExportKeepsTheRightsAndTheLinkOfWhatItReplaces(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	file, link := filepath.Join(dir, "wages.csv"), filepath.Join(dir, "latest.csv")
	mustSucceed(t, os.WriteFile(file, nil, 0o600))
	mustSucceed(t, os.Symlink(file, link))
	_, err := sharedWorkspace(t).Export(t.Context(), engine.Query{SQL: "SELECT 1"}, export.Target{Path: link})
	mustSucceed(t, err)
	if info, err := os.Stat(file); err != nil || info.Size() == 0 || info.Mode() != 0o600 {
		t.Errorf("the file is %v, %v", info, err)
	}
}
