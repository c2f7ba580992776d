package grid

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

var decompressors = map[string]func(io.Reader) (io.ReadCloser, error){
	".gz":  func(packed io.Reader) (io.ReadCloser, error) { return gzip.NewReader(packed) },
	".zst": openZstd,
}

// idleDecoders keep their windows, which can be large, as a file is opened several times over.
var idleDecoders sync.Pool

type zstdReader struct{ *zstd.Decoder }

func openZstd(packed io.Reader) (io.ReadCloser, error) {
	if decoder, ok := idleDecoders.Get().(*zstd.Decoder); ok {
		return zstdReader{decoder}, decoder.Reset(packed)
	}
	decoder, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindowBytes))
	return zstdReader{decoder}, err
}

func (z zstdReader) Close() error {
	defer idleDecoders.Put(z.Decoder)
	return z.Reset(nil)
}

// PlainName returns a path without its .gz or .zst.
func PlainName(path string) string {
	if extension := filepath.Ext(path); decompressors[strings.ToLower(extension)] != nil {
		return strings.TrimSuffix(path, extension)
	}
	return path
}

// OpenPlain returns the bytes of a file, decompressed if its name says so.
func OpenPlain(path string) (io.ReadCloser, error) {
	file, err := os.Open(path)
	decompress := decompressors[strings.ToLower(filepath.Ext(path))]
	if err != nil || decompress == nil {
		return file, err
	}
	plain, err := decompress(file)
	if err != nil {
		file.Close()
		return nil, notDecompressed(err)
	}
	return decompressed{plain, file}, nil
}

type decompressed struct {
	plain io.ReadCloser
	file  *os.File
}

func (d decompressed) Read(p []byte) (int, error) {
	n, err := d.plain.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = notDecompressed(err)
	}
	return n, err
}

func (d decompressed) Close() error {
	d.plain.Close()
	return d.file.Close()
}

// notDecompressed does not wrap its cause, as a reader of text would take an unexpected end for a fault in the text.
func notDecompressed(cause error) error {
	if errors.Is(cause, zstd.ErrWindowSizeExceeded) || errors.Is(cause, zstd.ErrDecoderSizeExceeded) {
		return Limitf("it needs a window of more than the limit of %s: unpack it, or compress it without zstd's long mode",
			humanize.IBytes(maxWindowBytes))
	}
	return fmt.Errorf("it is cut short, or not compressed as its name says (%s): copy it again", cause.Error())
}

// PlainSize returns how many bytes a file has once it is decompressed, but counts no further than most.
func PlainSize(path string, most int64) (int64, error) {
	plain, err := OpenPlain(path)
	if err != nil {
		return 0, err
	}
	defer plain.Close()
	return io.Copy(io.Discard, io.LimitReader(plain, most))
}
