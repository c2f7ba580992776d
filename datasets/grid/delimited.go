package grid

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/datasets/option"
)

// NoSeparator reads each line as one cell.
const NoSeparator = '\n'

// Separators are tried when none is given, the least likely to be part of a value first.
const Separators = "\t;|,"

var separatorLine = regexp.MustCompile(`^(?i)"?sep=(.)"?[,;\t]*$`)

// ErrMisquoted is in the chain of every error that another way of quoting could explain.
var ErrMisquoted = errors.New("misquoted")

// Misquotedf is option.Errorf for such an error.
func Misquotedf(format string, args ...any) error {
	return kindError{option.Errorf(format, args...), ErrMisquoted}
}

// Syntax is how a file of delimited text is written.
type Syntax struct {
	Separator byte
	Backslash bool // inside quotes, a quote is \" and not ""
	KeepEmpty bool // a line of only separators is a row
	Stray     bool // a pair of quotes that were not doubled may stand inside a quoted value, on one line
}

// Rows returns the rows of a file. A first line such as "sep=;" overrides the separator.
//
// encoding/csv does not serve here: it either refuses 5" nail or lets an unclosed quote
// swallow later rows, and it knows neither bare CR line ends nor spaces after a closing quote.
func (syntax Syntax) Rows(file TextFile) Rows {
	return func(visit func(Row) error) error {
		text, err := file.Open()
		if err != nil {
			return err
		}
		defer text.Close()
		s := splitter{lines: bufio.NewScanner(text), Syntax: syntax}
		s.lines.Buffer(make([]byte, 64<<10), MaxRowBytes)
		s.lines.Split(lineSplit())
		var row Row
		for s.nextLine() {
			if s.line == 1 && separatorLine.MatchString(s.rest) {
				s.Separator = separatorLine.FindStringSubmatch(s.rest)[1][0]
				continue
			}
			row.Number = s.line
			isBlank := strings.TrimSpace(s.rest) == ""
			row.Cells, err = s.cells(row.Cells[:0])
			if err != nil {
				break
			}
			row.Escaped, s.escaped = s.escaped, false
			row.Stray, s.stray = s.stray, false
			if row.Filled() == 0 && (!s.KeepEmpty || isBlank) {
				row.AfterGap = true
				continue
			}
			if err := visit(row); err != nil {
				return err
			}
			row.AfterGap = false
		}
		if errors.Is(s.lines.Err(), bufio.ErrTooLong) {
			return fmt.Errorf("line %d: %w", s.line+1, ErrLongRow)
		}
		return cmp.Or(s.lines.Err(), err)
	}
}

// lineSplit splits at LF, CRLF and CR. A Scanner offers a long line again after each
// small read, so it goes on where it left off: starting over would take quadratic time.
func lineSplit() bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		advance, line := nextLineIn(data, searched, atEOF)
		searched = 0
		if advance == 0 {
			searched = max(0, len(data)-1) // the last byte can be the first of CRLF
		}
		return advance, line, nil
	}
}

func nextLineIn(data []byte, from int, atEOF bool) (advance int, line []byte) {
	for i := from; i < len(data); i++ {
		b := data[i]
		switch {
		case b > '\r':
		case b == '\n':
			return i + 1, data[:i]
		case b != '\r':
		case i+1 == len(data) && !atEOF:
			return 0, nil
		case i+1 < len(data) && data[i+1] == '\n':
			return i + 2, data[:i]
		default:
			return i + 1, data[:i]
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data
	}
	return 0, nil
}

type splitter struct {
	Syntax
	lines          *bufio.Scanner
	escaped, stray bool // in this row
	size           int  // of this row's lines so far
	line           int
	rest           string // the unread part of the line
}

func (s *splitter) nextLine() bool {
	if !s.lines.Scan() {
		return false
	}
	s.line++
	s.rest = s.lines.Text()
	s.size += len(s.rest)
	return true
}

func (s *splitter) cells(cells []Cell) ([]Cell, error) {
	s.size = len(s.rest)
	for more := true; more; {
		line := s.line
		var cell Cell
		var err error
		if start := s.skipSpaces(); start < len(s.rest) && s.rest[start] == '"' {
			s.rest = s.rest[start+1:]
			cell, err = s.quoted()
			if err == nil {
				more, err = s.endQuoted()
			}
		} else {
			cell, more = s.unquoted()
		}
		cells = append(cells, cell)
		if err == nil {
			err = checkRow(len(cells), len(cell.Text), s.size)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d, column %d: %w", line, len(cells), err)
		}
	}
	return cells, nil
}

func (s *splitter) unquoted() (cell Cell, more bool) {
	text := s.rest
	end := strings.IndexByte(text, s.Separator)
	if end >= 0 {
		s.rest = text[end+1:]
		text = text[:end]
	}
	return trimmed(text, Untyped), end >= 0
}

func (s *splitter) skipSpaces() int {
	i := 0
	for i < len(s.rest) && s.rest[i] != s.Separator && (s.rest[i] == ' ' || s.rest[i] == '\t') {
		i++
	}
	return i
}

// quoted reads up to the closing quote. Spaces inside quotes are meant, and stay.
func (s *splitter) quoted() (Cell, error) {
	var text strings.Builder
	for text.Len() <= MaxCellBytes {
		if s.Backslash {
			s.unescape(&text)
		}
		part, rest, found := strings.Cut(s.rest, `"`)
		text.WriteString(part)
		switch {
		case !found:
			if !s.nextLine() {
				return Cell{}, Misquotedf("a quote opens here and never closes")
			}
			text.WriteByte('\n')
		case !s.Backslash && strings.HasPrefix(rest, `"`):
			text.WriteByte('"')
			s.rest = rest[1:]
		case s.Stray && s.strayPair(rest) > 0:
			pair := s.strayPair(rest)
			text.WriteString(`"` + rest[:pair])
			s.rest = rest[pair:]
			s.stray = true
		default:
			s.rest = rest
			return UntypedCell(text.String()), nil
		}
	}
	return Cell{}, Limitf("a quote opens here and does not close within the limit of %s: close it, or shorten the value",
		humanize.IBytes(MaxCellBytes))
}

// strayPair is given what follows a quote. If that quote opens some quoted words inside the value, and so cannot
// be its end, it returns their length with the quote that closes them. The value must end on the same line.
func (s *splitter) strayPair(rest string) int {
	words, after, closed := strings.Cut(rest, `"`)
	trimmed := strings.TrimSpace(words)
	if !closed || trimmed == "" || words[0] == ' ' || trimmed[0] == s.Separator || trimmed[len(trimmed)-1] == s.Separator {
		return 0
	}
	if !strings.Contains(after, `"`) {
		return 0
	}
	return len(words) + 1
}

// unescape moves on past every backslash before the closing quote or the end of the line.
func (s *splitter) unescape(text *strings.Builder) {
	for {
		i := strings.IndexAny(s.rest, `\"`)
		if i < 0 || s.rest[i] == '"' {
			return
		}
		text.WriteString(s.rest[:i])
		if i+1 < len(s.rest) && (s.rest[i+1] == '"' || s.rest[i+1] == '\\') {
			s.escaped = true
			i++
		}
		text.WriteByte(s.rest[i])
		s.rest = s.rest[i+1:]
	}
}

func (s *splitter) endQuoted() (more bool, err error) {
	s.rest = s.rest[s.skipSpaces():]
	if s.rest == "" {
		return false, nil
	}
	if s.rest[0] != s.Separator {
		return false, Misquotedf(`the quoted value that starts here is followed by %s on line %d: `+
			`close the quote, and write a quote inside a value as ""`, Excerpt(s.rest), s.line)
	}
	s.rest = s.rest[1:]
	return true, nil
}
