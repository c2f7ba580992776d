package export

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"github.com/assay-eval/assay/engine/internal/disk"
)

// MakeFolder makes the folder that the target is in.
func (t Target) MakeFolder() error {
	path, err := disk.Resolve(t.Path)
	if err != nil {
		return err
	}
	return disk.MakeFolder(filepath.Dir(path), 0o777)
}

// publish moves a finished draft into place.
func (j Job) publish(draft string, report *Report) error {
	info, err := os.Stat(draft)
	if err != nil {
		return err
	}
	report.Path = j.Path
	report.Bytes = info.Size()
	if report.Bytes > j.MaxBytes {
		return j.tooLarge()
	}
	mode := info.Mode()
	if old, err := os.Stat(j.Path); err == nil && !old.Mode().IsRegular() {
		return pour(draft, j.Path) // such as /dev/stdout, which a rename would replace
	} else if err == nil {
		mode = old.Mode() // a file that was closed to others stays so
	}
	target, err := disk.Resolve(j.Path)
	if err != nil {
		return err
	}
	if err := replace(draft, target, mode); !errors.Is(err, syscall.EXDEV) {
		return err
	}
	// On another file system, a copy beside the target keeps the last step atomic.
	beside, err := os.CreateTemp(filepath.Dir(target), ".assay-export")
	if err != nil {
		return err
	}
	defer os.Remove(beside.Name())
	if err := errors.Join(beside.Close(), pour(draft, beside.Name())); err != nil {
		return err
	}
	return replace(beside.Name(), target, mode)
}

func replace(draft, target string, mode os.FileMode) error {
	if err := os.Chmod(draft, mode); err != nil {
		return err
	}
	return disk.Replace(draft, target)
}

// pour copies a file into one that is there.
func pour(from, into string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(into, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
