package grid

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// lineIndex turns ever larger offsets of a stream into line numbers.
type lineIndex struct {
	text   io.Reader
	err    error
	read   int64
	breaks []int64 // offsets of the line ends not yet passed
	line   int
}

func (l *lineIndex) Read(p []byte) (n int, err error) {
	if l.err != nil {
		return 0, l.err
	}
	n, l.err = l.text.Read(p)
	for i, b := range p[:n] {
		if b == '\n' {
			l.breaks = append(l.breaks, l.read+int64(i))
		}
	}
	l.read += int64(n)
	return n, l.err
}

func (l *lineIndex) at(offset int64) int {
	passed, _ := slices.BinarySearch(l.breaks, offset)
	l.line += passed
	l.breaks = l.breaks[passed:]
	return l.line
}

// end checks that the list closes and that nothing follows the last value.
func (l *lineIndex) end(decoder *json.Decoder, inList bool) error {
	if inList {
		if _, err := decoder.Token(); err != nil {
			return l.explain(decoder, err)
		}
	}
	_, err := decoder.Token()
	if err == nil {
		return fmt.Errorf("line %d: more JSON follows the end of the list", l.at(decoder.InputOffset()))
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return l.explain(decoder, err)
}

// explain says where the JSON breaks. A decoder's own offsets leave out what Token
// read, so the value that failed is parsed again by itself.
func (l *lineIndex) explain(decoder *json.Decoder, err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("line %d: the JSON ends before its brackets close; the file may be cut short", l.at(l.read-1))
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); !ok {
		return err
	}
	if strings.Contains(err.Error(), "max depth") {
		return Limitf("line %d: nested deeper than the limit of %d levels", l.at(decoder.InputOffset()), maxNesting)
	}
	unread, _ := io.ReadAll(decoder.Buffered())
	at := 0
	again := json.NewDecoder(bytes.NewReader(unread)).Decode(new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](again); ok {
		at = int(syntax.Offset) - 1
	}
	near, _, _ := strings.Cut(string(unread[at:]), "\n")
	line := l.at(decoder.InputOffset() + int64(at))
	return fmt.Errorf("line %d: not valid JSON at %s%s", line, Excerpt(near), jsonHint(near, err))
}

func jsonHint(near string, err error) string {
	switch {
	case strings.HasPrefix(near, "```"):
		return ": remove the Markdown code fence"
	case strings.HasPrefix(near, "/"), strings.HasPrefix(near, "#"):
		return ": JSON has no comments"
	case strings.HasPrefix(near, "NaN"), strings.HasPrefix(near, "Infinity"):
		return ": JSON has no NaN or Infinity, write null"
	case strings.HasPrefix(near, "]"), strings.HasPrefix(near, "}"):
		return ": look for a comma after the last item"
	}
	return ": " + err.Error()
}
