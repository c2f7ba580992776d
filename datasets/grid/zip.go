package grid

import (
	"archive/zip"
	"errors"
	"math"
	"os"

	"github.com/dustin/go-humanize"
	"github.com/klauspost/compress/flate"
)

// Zip is an open zip file.
type Zip struct {
	*zip.Reader
	file *os.File
}

// OpenZip is zip.OpenReader with a limit on the list of entries, which is read whole.
func OpenZip(path string) (*Zip, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	source := &rationedFile{file: file, left: maxZipIndex}
	archive, err := zip.NewReader(source, info.Size())
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	source.left = math.MaxInt64
	archive.RegisterDecompressor(zip.Deflate, flate.NewReader) // faster than the standard library's
	return &Zip{archive, file}, nil
}

// Close releases the file.
func (z *Zip) Close() error { return z.file.Close() }

type rationedFile struct {
	file *os.File
	left int64
}

func (r *rationedFile) ReadAt(p []byte, offset int64) (int, error) {
	r.left -= int64(len(p))
	if r.left < 0 {
		return 0, Limitf("its list of entries is over the limit of %s: zip fewer files", humanize.IBytes(maxZipIndex))
	}
	return r.file.ReadAt(p, offset)
}
