package ingest

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
)

type format int

const (
	unknown format = iota
	delimited
	jsonRecords
	excel
	parquetFile
	sqlite
	duckDB
	deltaTable
	zipArchive
	server // a PostgreSQL database
)

var formats = map[string]format{
	".csv": delimited, ".tsv": delimited, ".tab": delimited, ".psv": delimited,
	".json": jsonRecords, ".jsonl": jsonRecords, ".ndjson": jsonRecords,
	".xlsx": excel, ".xlsm": excel,
	".parquet": parquetFile,
	".sqlite":  sqlite, ".sqlite3": sqlite,
	".duckdb": duckDB,
	".zip":    zipArchive,
}

const unknownFormat = "not CSV, TSV, JSON, Parquet, Excel (.xlsx), SQLite or DuckDB"

func (f format) isText() bool { return f == delimited || f == jsonRecords }

// formatOf knows a database by its first bytes, since both kinds go by .db, and the rest by extension.
func formatOf(path string, named bool) format {
	var start [16]byte
	if opened, err := os.Open(path); err == nil { // whoever reads it next reports a failure
		defer opened.Close()
		_, _ = io.ReadFull(opened, start[:])
	}
	plain := grid.PlainName(path)
	extension := strings.ToLower(filepath.Ext(plain))
	switch {
	case string(start[:]) == "SQLite format 3\x00":
		return sqlite
	case string(start[8:12]) == "DUCK" && start[15] == 0:
		return duckDB
	case string(start[:4]) == "PAR1" && (extension == "" || extension == ".parquet"): // Hive and Athena write no extension
		return parquetFile
	case extension == ".txt" && named: // in a folder it is more likely a README
		return delimited
	case plain != path && !formats[extension].isText():
		return unknown
	}
	return formats[extension]
}
