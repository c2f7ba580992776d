package grid

import (
	"errors"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/datasets/option"
)

// The limits of every file, whatever its format. A reader stops as soon as it passes one, before it has read the rest.
const (
	MaxColumns   = 16_384 // as many as a sheet has
	MaxCellBytes = 16 << 20
	MaxRowBytes  = 32 << 20
)

// The limits of what a format needs beside its rows.
const (
	maxNesting      = 100       // levels of JSON and YAML
	maxValues       = 2_000_000 // in a text that is parsed whole
	maxWindowBytes  = 128 << 20 // as the zstd program allows
	maxMarkupPerRow = 200_000   // tags and attributes
	maxListed       = 500_000   // sheets, styles and merged cells of a workbook, together
	maxZipIndex     = 32 << 20  // bytes of a zip's list of its entries
)

// ErrLimit is in the chain of every error about input past a stated size.
var ErrLimit = errors.New("past a limit")

// What is said of a file that passes the limits.
var (
	ErrTooWide = Limitf("more than the limit of %s columns: check the separator, or export fewer columns",
		humanize.Comma(MaxColumns))
	ErrLongCell = Limitf("a value is longer than the limit of %s: shorten it, or export the data without its column",
		humanize.IBytes(MaxCellBytes))
	ErrLongRow = Limitf("a row is longer than the limit of %s: shorten its values, or export the data without the longest",
		humanize.IBytes(MaxRowBytes))
)

// kindError is an error that errors.Is takes for its kind, whose words are not in its message.
type kindError struct {
	error
	kind error
}

func (e kindError) Unwrap() []error { return []error{e.kind, e.error} }

// Limitf is option.Errorf for input past a stated size.
func Limitf(format string, args ...any) error {
	return kindError{option.Errorf(format, args...), ErrLimit}
}

// checkRow is called for each cell of a row, with its column from 1, its size, and that of the row so far.
func checkRow(column, cellBytes, rowBytes int) error {
	switch {
	case column > MaxColumns:
		return ErrTooWide
	case cellBytes > MaxCellBytes:
		return ErrLongCell
	case rowBytes > MaxRowBytes:
		return ErrLongRow
	}
	return nil
}

// CountValues returns about how many values a text of JSON or YAML has, without parsing it, and errs on the high side.
// A parsed value takes a hundred times the room of the shortest spelling, so a limit on bytes does not bound them.
func CountValues(text string) int {
	count := 0
	for _, mark := range []string{",", "[", "{", ":", "- ", "-\n", "-\r", "-\t", "? ", "?\n", "?\r", "?\t"} {
		count += strings.Count(text, mark)
	}
	return count
}

// CheckValues refuses a text of JSON or YAML that has too many values to parse at once.
func CheckValues(text string) error {
	if len(text) > maxValues && CountValues(text) > maxValues {
		return Limitf("more than the limit of %s values to parse at once: split it, or keep its questions as JSON lines",
			humanize.Comma(maxValues))
	}
	return nil
}
