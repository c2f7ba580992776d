package tables

import "github.com/assay-eval/assay/datasets/internal/grid"

// The limits of every file, for the formats that DuckDB reads itself.
const (
	MaxColumns   = grid.MaxColumns
	MaxCellBytes = grid.MaxCellBytes
	MaxRowBytes  = grid.MaxRowBytes
)

// What is said of a file that passes them.
var (
	ErrTooWide  = grid.ErrTooWide
	ErrLongCell = grid.ErrLongCell
	ErrLongRow  = grid.ErrLongRow
)

// Limitf is option.Errorf for input past a stated size.
func Limitf(format string, args ...any) error { return grid.Limitf(format, args...) }

// OpenZip opens a zip, unless even its list of entries is too large.
func OpenZip(path string) (*grid.Zip, error) { return grid.OpenZip(path) }

// workbookLimits leave most of the memory to DuckDB, which fills a table while the workbook is open.
func (s Stager) workbookLimits() grid.WorkbookLimits {
	const unzipped = 4_000_000_000
	return grid.WorkbookLimits{Whole: unzipped, Texts: s.MaxMemory / 4}
}
