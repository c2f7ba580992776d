package catalog

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/assay-eval/assay/engine/internal/disk"
)

// Copy copies the catalogs of dir into another folder and then calls also, with no load in between.
func Copy(ctx context.Context, dir, into string, also func() error) error {
	lock, err := lockOf(ctx, dir)
	if err != nil {
		return err
	}
	defer lock.Close()
	files, err := List(dir)
	for _, file := range files {
		if err == nil {
			err = cmp.Or(ctx.Err(), copyCatalog(file.Path, filepath.Join(into, filepath.Base(file.Path))))
		}
	}
	if err != nil {
		return err
	}
	return cmp.Or(disk.Sync(into), also())
}

func copyCatalog(from, to string) error {
	if err := cmp.Or(copyFile(from, to), disk.Sync(to)); err != nil || !isClean(from) {
		return err
	}
	return markClean(to)
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return disk.Create(to, source)
}
