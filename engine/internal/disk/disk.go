// Package disk holds what assay needs of a file system that differs between systems:
// who may read a file, when it is safe from a power cut, which file a path means, and what drive it is on.
package disk

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// MakePrivate leaves a file or folder to its owner alone. One that is not there is no error.
func MakePrivate(path string) error {
	const others = 0o077
	info, err := os.Stat(path)
	if err == nil && info.Mode()&others != 0 {
		err = os.Chmod(path, info.Mode()&^others)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// Sync waits until a file, or the names in a folder, are on the disk.
func Sync(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// MakeFolder is os.MkdirAll for folders that must survive a power cut.
func MakeFolder(path string, mode fs.FileMode) error {
	parent := filepath.Dir(path)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || parent == path {
		return os.MkdirAll(path, mode) // it refuses a file
	}
	if err := MakeFolder(parent, mode); err != nil {
		return err
	}
	return cmp.Or(os.MkdirAll(path, mode), Sync(parent))
}

// Replace renames a finished file or folder. After a power cut the target is the old one or the whole new one.
func Replace(draft, target string) error {
	if err := Sync(draft); err != nil {
		return err
	}
	if err := os.Rename(draft, target); err != nil {
		return err
	}
	return Sync(filepath.Dir(target))
}

// Create writes a private file, which must not be there yet.
func Create(path string, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}
