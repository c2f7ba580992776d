package grid

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// end checks that nothing follows the last value.
func (s *jsonStream) end() error {
	_, err := s.Token()
	if err == nil {
		return fmt.Errorf("line %d: more JSON follows the end of the list", s.lineAt(s.InputOffset()))
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return s.explain(err)
}

// explain says where the JSON breaks. A decoder's own offsets leave out what Token
// read, so the value that failed is parsed again by itself.
func (s *jsonStream) explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("line %d: the JSON ends before its brackets close; the file may be cut short", s.lineAt(s.read-1))
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); !ok {
		return err
	}
	if strings.Contains(err.Error(), "max depth") {
		return Limitf("line %d: nested deeper than the limit of %d levels", s.lineAt(s.InputOffset()), maxNesting)
	}
	unread, _ := io.ReadAll(s.Buffered())
	at := 0
	again := json.NewDecoder(bytes.NewReader(unread)).Decode(new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](again); ok {
		at = int(syntax.Offset) - 1
	}
	near, _, _ := strings.Cut(string(unread[at:]), "\n")
	line := s.lineAt(s.InputOffset() + int64(at))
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
