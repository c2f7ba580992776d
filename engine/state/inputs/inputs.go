// Package inputs owns the tables input_files and earlier_inputs:
// the files that commands have read, so that none writes over them. It gives out no path.
package inputs

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/disk"
	"github.com/assay-eval/assay/engine/state"
)

type input struct{ path, stamp string }

// Remember notes that files were read. A folder stands for all the files in it. What is no file is passed over.
func Remember(ctx context.Context, w *engine.Workspace, paths []string) error {
	const store = `INSERT INTO input_files (path, stamp) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET stamp = ?2 WHERE stamp != ?2`
	var found []input
	for _, path := range paths {
		found = append(found, filesAt(path)...)
	}
	if found == nil {
		return nil
	}
	return state.Atomically(ctx, w, func(ctx context.Context) error {
		for _, file := range found {
			if err := state.Exec(ctx, w, store, file.path, file.stamp); err != nil {
				return err
			}
		}
		return nil
	})
}

// filesAt leaves it to the reader to report a path that cannot be read.
func filesAt(path string) (found []input) {
	root, err := disk.Resolve(path)
	if err != nil {
		return nil
	}
	_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			found = append(found, input{path, disk.Stamp(info)})
		}
		return nil
	})
	return found
}

// CheckOutput refuses a path by which a write would reach the workspace's own files, a remembered one, or one of alsoRead.
func CheckOutput(ctx context.Context, w *engine.Workspace, path string, alsoRead ...string) error {
	own, err := w.Owns(path)
	if err != nil {
		return err
	}
	if own {
		return fault.Errorf(fault.Conflict, "%s is among the workspace's own files: name a file elsewhere", path)
	}
	target, err := disk.Resolve(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		// What is written there next is an output, whatever was read there before.
		return state.Exec(ctx, w, "DELETE FROM input_files WHERE path = ?", target)
	}
	if info.IsDir() {
		return fault.Errorf(fault.Invalid, "%s is a folder: name a file in it", path)
	}
	read, err := wasRead(ctx, w, target, info)
	if read || slices.ContainsFunc(alsoRead, func(other string) bool { return disk.Same(other, target) }) {
		return fault.Errorf(fault.Conflict,
			"%s is an input, which assay never writes over: name another file, or delete this one first", path)
	}
	return err
}

func wasRead(ctx context.Context, w *engine.Workspace, path string, info fs.FileInfo) (bool, error) {
	fields := func(file *input) []any { return []any{&file.path, &file.stamp} }
	stamp := disk.Stamp(info)
	for file, err := range state.Each(ctx, w, fields, "SELECT path, stamp FROM input_files") {
		if err != nil || file.stamp == stamp || disk.Same(file.path, path) {
			return err == nil, err
		}
	}
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	const earlier = "SELECT EXISTS (SELECT 1 FROM earlier_inputs WHERE stem = ? AND before > ?)"
	return state.Value[bool](ctx, w, earlier, stem, info.ModTime().UnixMilli())
}
