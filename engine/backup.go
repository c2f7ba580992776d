package engine

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/catalog"
)

// Backup writes a copy of the workspace, as it was at one moment, to a folder that is new or empty.
// Others can use the workspace meanwhile; only a load waits. The copy appears whole or not at all.
func (w *Workspace) Backup(ctx context.Context, folder string) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(folder)
	if len(entries) > 0 || err != nil && !os.IsNotExist(err) {
		return fault.Errorf(fault.Conflict, "%s is there already, and a backup overwrites nothing: name a new folder", folder)
	}
	if err := os.MkdirAll(filepath.Dir(folder), 0o700); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(filepath.Dir(folder), ".unfinished-backup")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	catalogs, state := filepath.Join(draft, catalogFolder), filepath.Join(draft, stateFile)
	err = os.Mkdir(catalogs, 0o700)
	if err == nil {
		err = catalog.Copy(ctx, w.catalogDir(), catalogs, func() error {
			_, err := w.state.ExecContext(ctx, "VACUUM INTO ?", state)
			return cmp.Or(err, catalog.Sync(state), catalog.Sync(draft))
		})
	}
	if err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	_ = os.Remove(folder) // it is empty or absent
	return cmp.Or(os.Rename(draft, folder), catalog.Sync(filepath.Dir(folder)))
}
