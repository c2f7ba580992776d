package grid

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"
)

// visitor is given an element of a workbook's XML whose start has been read, and must decode the rest into a value.
type visitor func(decode func(into any) error) error

// visitors are what to do at elements, by the parent's name and their own, as in "sheetData>row".
type visitors map[string]visitor

// decoding returns the visitor that gives use each element as a T.
func decoding[T any](use func(T) error) visitor {
	return func(decode func(any) error) error {
		var element T
		if err := decode(&element); err != nil {
			return err
		}
		return use(element)
	}
}

// walk reads a part of the workbook. It holds only the element at hand, and the tags of those around it.
func (w *Workbook) walk(part string, visit visitors) error {
	opened, err := w.archive.Open(part)
	if err != nil {
		return damaged(err)
	}
	defer opened.Close()
	type parent struct {
		name   string
		before load
	}
	parents := []parent{{}}
	source := &meteredXML{source: opened, buffer: make([]byte, 0, 32<<10)}
	decoder := xml.NewDecoder(source)
	for {
		before := source.load
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return damaged(err)
		}
		innermost := parents[len(parents)-1]
		switch token := token.(type) {
		case xml.StartElement:
			visitor := visit[innermost.name+">"+token.Name.Local]
			if visitor == nil {
				parents = append(parents, parent{token.Name.Local, before})
				continue
			}
			decode := func(into any) error { return damaged(decoder.DecodeElement(into, &token)) }
			if err := visitor(decode); err != nil {
				return err
			}
		case xml.EndElement:
			parents = parents[:len(parents)-1]
			before = innermost.before
		}
		source.load = before
	}
}

// load is how much XML a decoder is holding. A tag or an attribute takes far more room than its few bytes.
type load struct{ bytes, markup int }

// meteredXML fails once the load is more than a row may be.
type meteredXML struct {
	load
	source io.Reader
	buffer []byte
	next   int
	err    error
}

var errMarkup = Limitf("a row has more than the limit of %s tags and attributes: save the sheet as CSV",
	humanize.Comma(maxMarkupPerRow))

// ReadByte is all that a decoder calls, so it reads no further ahead than the load shows.
func (m *meteredXML) ReadByte() (byte, error) {
	for m.next == len(m.buffer) {
		if err := m.refill(); err != nil {
			return 0, err
		}
	}
	b := m.buffer[m.next]
	m.next++
	m.bytes++
	if b == '<' || b == '=' {
		m.markup++
	}
	return b, nil
}

func (m *meteredXML) refill() error {
	switch {
	case m.err != nil:
		return m.err
	case m.bytes > MaxRowBytes:
		return ErrLongRow
	case m.markup > maxMarkupPerRow:
		return errMarkup
	}
	n, err := m.source.Read(m.buffer[:cap(m.buffer)])
	m.buffer, m.next, m.err = m.buffer[:n], 0, err
	return nil
}

func (*meteredXML) Read([]byte) (int, error) { return 0, errors.ErrUnsupported }

func damaged(err error) error {
	if err == nil || errors.Is(err, ErrLimit) {
		return err
	}
	return fmt.Errorf("the workbook is damaged; open it and save it again as .xlsx: %w", err)
}
