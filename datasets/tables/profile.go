package tables

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/unicode/norm"

	"github.com/assay-eval/assay/datasets/grid"
)

// tally counts cells of some sort, and remembers the first to show in a message.
type tally struct {
	count int64
	line  int
	text  string
}

// longestExample is more than any date has, or any number that a type holds.
const longestExample = 400

func (t *tally) add(line int, text string) {
	t.count++
	if t.count == 1 {
		t.line = line
		t.text = fmt.Sprintf("%.*s", longestExample, text) // a copy, which lets go of the line that the text is in
	}
}

func (t tally) where(placeOf func(line int) string) string {
	place := placeOf(t.line)
	if t.text != "" {
		place = grid.Excerpt(t.text) + " in " + place
	}
	if t.count > 1 {
		place += " and " + humanize.Comma(t.count-1) + " more"
	}
	return place
}

// profile is what all the cells of a column have shown.
type profile struct {
	filled int64

	// Each filled cell is in one of these.
	numbers                                  numberProfile
	moments                                  momentProfile
	booleans, nested, words, missing, failed tally
	durations                                tally

	typedText                          int64 // values that the file marks as text
	padded, decomposed, noBreak, zeros tally
}

// add records a cell, and composes its accents so that equal text compares equal.
func (p *profile) add(cell *grid.Cell, line int) {
	if cell.Kind == grid.Empty {
		return
	}
	p.filled++
	if !isASCII(cell.Text) {
		if composed := norm.NFC.String(cell.Text); composed != cell.Text {
			cell.Text = composed
			p.decomposed.add(line, composed)
		}
		if strings.Contains(cell.Text, "\u00a0") {
			p.noBreak.add(line, cell.Text)
		}
	}
	if cell.Padded {
		p.padded.add(line, cell.Text)
	}
	switch {
	case cell.Kind == grid.Failed:
		p.failed.add(line, cell.Text)
	case cell.Kind == grid.Nested:
		p.nested.add(line, cell.Text)
	case cell.Kind == grid.Duration:
		p.durations.add(line, cell.Text)
	case isMissing(*cell):
		p.missing.add(line, cell.Text)
	default:
		p.addValue(*cell, line)
	}
}

func (p *profile) addValue(cell grid.Cell, line int) {
	if cell.Kind == grid.Text {
		p.typedText++
	}
	const plainlyText = 1000 // so many more words than values that no note would point at them
	text := cell.Text
	switch {
	case p.words.count > plainlyText+p.numbers.seen.count+p.moments.seen.count:
		p.words.count++
	case p.numbers.add(cell, line), p.moments.add(text, line):
	case strings.EqualFold(text, "true"), strings.EqualFold(text, "false"):
		p.booleans.add(line, text)
	default:
		p.words.add(line, text)
		if digits, rest := cutDigits(text); rest == "" && digits[0] == '0' {
			p.zeros.add(line, text)
		}
	}
}

// values counts the cells that decide the type.
func (p *profile) values() int64 { return p.filled - p.missing.count - p.failed.count }

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

var missingMarks = map[string]bool{
	"null": true, "(null)": true, `\n`: true, "none": true,
	"na": true, "n/a": true, "n.a.": true, "<na>": true, "nan": true, "nat": true,
	"-": true, "--": true, "–": true, "—": true, "?": true, ".": true, "": true,
	"#n/a": true, "#div/0!": true, "#value!": true, "#ref!": true, "#name?": true, "#num!": true, "#null!": true,
}

// isMissing reports whether a cell stands for no value, if its column is not text.
func isMissing(cell grid.Cell) bool {
	text := strings.TrimSpace(cell.Text)
	if text != "" && isDigit(text[0]) || len(text) > len("#div/0!") {
		return false
	}
	return cell.Kind == grid.Failed || missingMarks[strings.ToLower(text)]
}
