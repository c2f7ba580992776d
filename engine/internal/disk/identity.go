package disk

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

const separator = string(filepath.Separator)

// Stamp tells a file from any other, and from its own earlier states. It stays the same when the file is moved.
func Stamp(info fs.FileInfo) string {
	return fmt.Sprint(info.Sys().(*syscall.Stat_t).Ino, info.Size(), info.ModTime().UnixNano())
}

// Resolve returns the absolute path, free of links, that a write to a path would reach. The file need not be there.
func Resolve(path string) (string, error) {
	const mostLinks = 8
	if filepath.IsAbs(path) {
		return resolve(path, mostLinks), nil
	}
	here, err := os.Getwd()
	// filepath.Abs would strike out a link that .. follows, where the system goes through it.
	return resolve(here+separator+path, mostLinks), err
}

// resolve gives up on a loop of links, which the write itself reports.
func resolve(path string, linksLeft int) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	folder, name := filepath.Split(strings.TrimRight(path, separator))
	if folder == "" || linksLeft == 0 {
		return path
	}
	folder = resolve(folder, linksLeft)
	link, err := os.Readlink(filepath.Join(folder, name))
	if err != nil {
		return filepath.Join(folder, name)
	}
	if !filepath.IsAbs(link) {
		link = folder + separator + link
	}
	return resolve(link, linksLeft-1)
}

// Same reports whether two paths lead to one file or folder that is there.
func Same(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// Within reports whether a resolved path is a folder that is there, or lies below it.
func Within(path, folder string) bool {
	parent := filepath.Dir(path)
	return Same(path, folder) || parent != path && Within(parent, folder)
}
