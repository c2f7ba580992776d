package ingest

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/disk"
)

const maxZipEntries = 100_000

// unpacker opens the zips of one load, and holds what they and its compressed files come to within a limit.
type unpacker struct {
	scratch     string
	limit, left int64
	flag        fault.Option
}

func (l *loader) newUnpacker() *unpacker {
	if l.MaxUnpacked > 0 {
		return &unpacker{scratch: l.Scratch, limit: l.MaxUnpacked, left: l.MaxUnpacked, flag: "max-upload"}
	}
	return &unpacker{scratch: l.Scratch, limit: l.Spill, left: l.Spill, flag: "max-spill"}
}

func (u *unpacker) spend(size uint64) error {
	if size > uint64(u.left) {
		return fault.Errorf(fault.Limit,
			"unpacked, it is over the limit of %s (%s)", humanize.Bytes(uint64(u.limit)), u.flag)
	}
	u.left -= int64(size)
	return nil
}

// unzip returns a new folder in the workspace with the zip's files. It checks every entry before it writes any.
func (u *unpacker) unzip(ctx context.Context, f file) (string, error) {
	archive, err := grid.OpenZip(f.real)
	if err != nil {
		return "", err
	}
	defer archive.Close()
	if len(archive.File) > maxZipEntries {
		return "", fault.Errorf(fault.Limit, "it has more than the limit of %s entries", humanize.Comma(maxZipEntries))
	}
	for _, entry := range archive.File {
		entry.Name = strings.ReplaceAll(entry.Name, `\`, "/") // as Windows PowerShell writes it
		if err := checkEntry(entry); err != nil {
			return "", err
		}
		// The reader fails on an entry that is longer than it says.
		if err := u.spend(entry.UncompressedSize64); err != nil {
			return "", err
		}
	}
	folder, err := os.MkdirTemp(u.scratch, "zip")
	if err != nil {
		return "", err
	}
	for _, entry := range archive.File {
		if err := errors.Join(ctx.Err(), extract(entry, filepath.Join(folder, entry.Name))); err != nil {
			return "", fmt.Errorf("%s cannot be unpacked: %s", entry.Name, strings.ReplaceAll(err.Error(), folder+"/", ""))
		}
	}
	return realPath(folder)
}

func checkEntry(entry *zip.File) error {
	const encrypted = 1
	switch {
	case !filepath.IsLocal(entry.Name) || strings.Contains("/"+entry.Name+"/", "/../"):
		return fmt.Errorf("the entry %s leads out of its folder: zip the folder again from its parent", entry.Name)
	case !entry.Mode().IsRegular() && !entry.Mode().IsDir():
		return fmt.Errorf("the entry %s is a link or a device: zip the files themselves", entry.Name)
	case entry.Flags&encrypted != 0:
		return fmt.Errorf("the entry %s is encrypted: zip it without a password", entry.Name)
	}
	return nil
}

func extract(entry *zip.File, path string) error {
	if strings.HasSuffix(entry.Name, "/") || entry.Mode().IsDir() {
		return os.MkdirAll(path, 0o700)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	packed, err := entry.Open()
	if err != nil {
		return err
	}
	defer packed.Close()
	return disk.Create(path, packed) // of two entries with one name, none may win
}

// measure reads compressed text through, as only that tells its size.
func (u *unpacker) measure(ctx context.Context, files []file) error {
	for _, part := range piecesOf(files) {
		if !part.format.isText() || grid.PlainName(part.real) == part.real {
			continue
		}
		size, err := grid.PlainSize(part.real, u.left+1)
		if err := errors.Join(ctx.Err(), err, u.spend(uint64(size))); err != nil {
			return explain(ctx, part, err)
		}
	}
	return nil
}
