package engine

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/disk"
)

// Backup writes a copy of the workspace, as it was at one moment, to a folder that is new or empty.
// Others can use the workspace meanwhile; only a load waits. The copy appears whole or not at all.
func (w *Workspace) Backup(ctx context.Context, folder string) error {
	folder, err := disk.Resolve(folder)
	if err != nil {
		return err
	}
	if err := w.checkBackupFolder(folder); err != nil {
		return err
	}
	if err := disk.MakeFolder(filepath.Dir(folder), 0o700); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(filepath.Dir(folder), ".unfinished-backup")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	if err := w.copyInto(ctx, draft); err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	_ = os.Remove(folder) // it is empty or absent
	return disk.Replace(draft, folder)
}

func (w *Workspace) checkBackupFolder(folder string) error {
	if holdsFiles(folder) {
		return fault.Errorf(fault.Conflict, "%s is there already, and a backup overwrites nothing: name a new folder", folder)
	}
	own, err := w.Owns(folder)
	if own {
		return fault.Errorf(fault.Conflict, "%s is among the workspace's own files: name a folder elsewhere", folder)
	}
	return err
}

func (w *Workspace) copyInto(ctx context.Context, folder string) error {
	catalogs := filepath.Join(folder, catalogFolder)
	if err := os.Mkdir(catalogs, 0o700); err != nil {
		return err
	}
	return catalog.Copy(ctx, w.catalogDir(), catalogs, func() error {
		state := filepath.Join(folder, stateFile)
		_, err := w.state.ExecContext(ctx, "VACUUM INTO ?", state)
		return cmp.Or(err, disk.MakePrivate(state), disk.Sync(state))
	})
}
