package parquet

import (
	"context"
	"encoding/binary"
	"fmt"
	"os"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/duck"
)

// maxFooterBytes is room for about a million pieces of columns. DuckDB reads a footer whole.
const maxFooterBytes = 100_000_000

// checkFooter leaves it to DuckDB to say what is wrong with a file that has none.
func checkFooter(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	var end [8]byte
	_, _ = file.ReadAt(end[:], info.Size()-int64(len(end)))
	size := int64(binary.LittleEndian.Uint32(end[:4]))
	if string(end[4:]) == "PAR1" && size > maxFooterBytes && size < info.Size() {
		return fault.Errorf(fault.Limit, "the footer of %s is over the limit of %s: write it again with larger row groups",
			path, humanize.Bytes(maxFooterBytes))
	}
	return nil
}

// A column whose values are on average too long has one that is. The margin is for a page's header.
const longCellsSQL = `SELECT 1 FROM parquet_metadata(%s) WHERE total_uncompressed_size > (num_values + 0.01) * %d LIMIT 1`

// checkCells refuses what the footers show to be past the limit, before DuckDB unpacks a page of it.
func checkCells(ctx context.Context, db *duck.DB, paths []string) error {
	found, err := db.Query(ctx, fmt.Sprintf(longCellsSQL, pathList(paths), grid.MaxCellBytes))
	if len(found) > 0 {
		return grid.ErrLongCell
	}
	return err
}
