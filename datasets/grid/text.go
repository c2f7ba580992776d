package grid

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/assay-eval/assay/datasets/option"
)

// TextFile is a file of text in an encoding: UTF-8 if none is named.
type TextFile struct {
	Path, Encoding string
}

// Open returns the text as UTF-8. A byte order mark overrides the encoding.
func (t TextFile) Open() (io.ReadCloser, error) {
	named, err := htmlindex.Get(cmp.Or(t.Encoding, "utf-8"))
	if err != nil {
		return nil, option.Errorf("unknown %s %q: try utf-8, windows-1252, utf-16le or shift_jis",
			option.Flag("encoding"), t.Encoding)
	}
	if named == unicode.UTF8 {
		named = encoding.Nop // its decoder would replace invalid bytes
	}
	file, err := OpenPlain(t.Path)
	if err != nil {
		return nil, err
	}
	decoder := transform.Chain(unicode.BOMOverride(named.NewDecoder()), encoding.UTF8Validator)
	return &textReader{Closer: file, text: transform.NewReader(file, decoder)}, nil
}

// ReadAll returns the whole text.
func (t TextFile) ReadAll() (string, error) {
	r, err := t.Open()
	if err != nil {
		return "", err
	}
	defer r.Close()
	text, err := io.ReadAll(r)
	return string(text), err
}

type textReader struct {
	io.Closer
	text  io.Reader
	lines int
	begun bool
}

func (r *textReader) Read(p []byte) (int, error) {
	n, err := r.text.Read(p)
	if !r.begun && n > 1 && (p[0] == 0 || p[1] == 0) {
		return 0, option.Errorf("line 1 is not text; for UTF-16 with no byte order mark, pass %s utf-16le or utf-16be",
			option.Flag("encoding"))
	}
	r.begun = true
	r.lines += bytes.Count(p[:n], []byte{'\n'})
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		err = option.Errorf("line %d is not UTF-8 text: name the file's encoding, as in %s windows-1252",
			r.lines+1, option.Flag("encoding"))
	}
	return n, err
}
