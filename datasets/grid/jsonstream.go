package grid

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
)

// jsonStream decodes a file one value at a time. It knows each value's line, and reads no value past the limit of a row.
type jsonStream struct {
	*json.Decoder
	io.Closer
	raw json.RawMessage // reused for each value

	text *bufio.Reader
	err  error
	read int64 // bytes that the decoder has taken
	stop int64 // and may take, until the next row starts

	unpassed [][]byte // copies of what was read, from the offset passed on
	passed   int64
	line     int // at that offset
}

// jsonVisitor is given a value, and the line that it starts on. If it is nil, the values are passed over.
type jsonVisitor func(raw []byte, line int) error

func openJSON(file TextFile) (*jsonStream, error) {
	text, err := file.Open()
	s := &jsonStream{Closer: text, text: bufio.NewReaderSize(text, 64<<10), stop: MaxRowBytes, line: 1}
	s.Decoder = json.NewDecoder(s)
	return s, err
}

// Read fills p, because after each read the decoder goes over all of a run of spaces again.
func (s *jsonStream) Read(p []byte) (n int, err error) {
	if s.err == nil && s.read >= s.stop {
		s.err = fmt.Errorf("line %d: %w", s.lineAt(s.InputOffset()), ErrLongRow)
	}
	if s.err != nil {
		return 0, s.err
	}
	p = p[:min(int64(len(p)), s.stop-s.read)]
	for n < len(p) && s.err == nil {
		var more int
		more, s.err = s.text.Read(p[n:])
		n += more
	}
	s.unpassed = append(s.unpassed, bytes.Clone(p[:n]))
	s.read += int64(n)
	return n, s.err
}

// lineAt turns ever larger offsets into line numbers.
func (s *jsonStream) lineAt(offset int64) int {
	for s.passed < offset && len(s.unpassed) > 0 {
		first := s.unpassed[0]
		n := min(int64(len(first)), offset-s.passed)
		s.line += bytes.Count(first[:n], []byte{'\n'})
		s.passed += n
		s.unpassed[0] = first[n:]
		if n == int64(len(first)) {
			s.unpassed[0] = nil
			s.unpassed = s.unpassed[1:]
		}
	}
	return s.line
}

// comes reports whether the next characters, apart from spaces, are these.
func (s *jsonStream) comes(marks string) bool {
	const reach = 4096
	decoded, _ := io.ReadAll(io.LimitReader(s.Buffered(), reach))
	ahead, err := s.text.Peek(reach)
	if len(ahead) == 0 && s.err == nil {
		s.err = err // Peek forgets it
	}
	next := append(decoded, ahead...) //nolint:gocritic // decoded is not used again
	for i := range len(marks) {
		next = bytes.TrimLeft(next, " \t\r\n")
		if len(next) == 0 || next[0] != marks[i] {
			return false
		}
		next = next[1:]
	}
	return true
}

// token reads a bracket or a key.
func (s *jsonStream) token() (json.Token, error) {
	token, err := s.Token()
	return token, s.explain(err)
}

// value reads the next value into raw, and returns the line that it starts on.
func (s *jsonStream) value() (line int, err error) {
	if err := s.Decode(&s.raw); err != nil {
		return 0, s.explain(err)
	}
	return s.lineAt(s.InputOffset() - int64(len(s.raw))), nil
}

// rows visits the values up to the end of the list or of the file. Each may be as long as a row.
func (s *jsonStream) rows(visit jsonVisitor) error {
	for s.More() {
		line, err := s.value()
		if err != nil {
			return err
		}
		s.stop = s.InputOffset() + MaxRowBytes
		if visit == nil {
			continue
		}
		if err := visit(s.raw, line); err != nil {
			return err
		}
	}
	return nil
}

// list is rows for a list whose bracket comes next.
func (s *jsonStream) list(visit jsonVisitor) error {
	if _, err := s.token(); err != nil {
		return err
	}
	if err := s.rows(visit); err != nil {
		return err
	}
	_, err := s.token()
	return err
}

// object goes through an object whose brace comes next. It returns the fields without their values, but for a
// stand-in for each list of objects. Those lists may be of any length, and the visitor of that name gets their items.
func (s *jsonStream) object(visitors map[string]jsonVisitor) (outline Record, err error) {
	if _, err := s.token(); err != nil {
		return outline, err
	}
	outline.Number = s.lineAt(s.InputOffset())
	names := 0
	for s.More() {
		key, err := s.token()
		if err != nil {
			return outline, err
		}
		var field Field
		field.Name, _ = key.(string) // the decoder lets nothing else stand here
		if s.comes(":[{") {
			field.Cell = listOfObjects
			err = s.list(visitors[field.Name])
		} else {
			_, err = s.value()
		}
		if err != nil {
			return outline, err
		}
		outline.Fields = append(outline.Fields, field)
		names += len(field.Name)
		if err := checkRow(len(outline.Fields), len(field.Name), names); err != nil {
			return outline, fmt.Errorf("line %d: %w", outline.Number, err)
		}
	}
	_, err = s.token()
	return outline, err
}
