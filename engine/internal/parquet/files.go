// Package parquet reads the schemas of Parquet files, and writes the SQL that reads the files as the columns of one table.
package parquet

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
)

// File is a Parquet file.
type File struct {
	Path   string
	Number int // its place among the paths given to Inspect
	Rows   int64
}

// Group is files with the same schema, which one scan can read.
type Group struct {
	Schema Field // a Struct of the columns
	Files  []File
}

// Inspect reads the footers of files, and groups them by schema.
func Inspect(ctx context.Context, db *duck.DB, paths []string) ([]*Group, error) {
	const filesAtOnce = 500 // so that the schemas of a large table are never all in memory
	var groups []*Group
	bySchema := map[string]*Group{}
	number := 0
	for batch := range slices.Chunk(paths, filesAtOnce) {
		footers, err := readFooters(ctx, db, batch)
		if err != nil {
			return nil, err
		}
		for _, path := range batch {
			footer := footers[path]
			if footer == nil {
				return nil, fmt.Errorf("DuckDB finds no schema in %s", path)
			}
			key := fmt.Sprint(footer.julianDates, footer.julianInt96, footer.schema)
			if bySchema[key] == nil {
				bySchema[key] = &Group{Schema: footer.root()}
				groups = append(groups, bySchema[key])
			}
			if len(bySchema[key].Schema.Fields) > grid.MaxColumns {
				return nil, grid.ErrTooWide
			}
			bySchema[key].Files = append(bySchema[key].Files, File{Path: path, Number: number, Rows: footer.rows})
			number++
		}
	}
	return groups, nil
}

// Spark before 3.0 counted old days in the Julian calendar, in INT96 until 3.1. Later ones say so when they do.
const footersSQL = `
	SELECT file_name, num_rows, coalesce(dates, false), coalesce(int96, false) FROM parquet_file_metadata(%[1]s) LEFT JOIN (
		SELECT file_name,
			bool_or(key = 'org.apache.spark.legacyDateTime' OR key = 'org.apache.spark.version' AND value < '3.0') AS dates,
			bool_or(key = 'org.apache.spark.legacyINT96' OR key = 'org.apache.spark.version' AND value < '3.1') AS int96
		FROM parquet_kv_metadata(%[1]s) GROUP BY file_name
	) USING (file_name)`

const schemasSQL = `SELECT file_name, name, duckdb_type, field_id, type = 'INT96', num_children FROM parquet_schema(%s)`

func readFooters(ctx context.Context, db *duck.DB, paths []string) (map[string]*footer, error) {
	for _, path := range paths {
		if strings.Contains(path, `\`) {
			return nil, duck.ErrBackslash
		}
		if err := checkFooter(path); err != nil {
			return nil, err
		}
	}
	files, err := db.Query(ctx, fmt.Sprintf(footersSQL, pathList(paths)))
	if err != nil {
		return nil, err
	}
	if err := checkCells(ctx, db, paths); err != nil {
		return nil, err
	}
	footers := map[string]*footer{}
	for _, file := range files {
		rows, _ := strconv.ParseInt(file[1].Text, 10, 64)
		footers[file[0].Text] = &footer{rows: rows, julianDates: isTrue(file[2]), julianInt96: isTrue(file[3])}
	}
	elements, err := db.Query(ctx, fmt.Sprintf(schemasSQL, pathList(paths)))
	for _, row := range elements {
		e := element{name: row[1].Text, duckType: row[2].Text, id: row[3].Text, int96: isTrue(row[4])}
		e.children, _ = strconv.Atoi(row[5].Text) // NULL is none
		footers[row[0].Text].schema = append(footers[row[0].Text].schema, e)
	}
	return footers, err
}

func isTrue(cell result.Cell) bool { return cell.Text == "true" }

func pathList(paths []string) string {
	quoted := lists.Map(paths, sqltext.QuotePath)
	return "[" + strings.Join(quoted, ", ") + "]"
}

// Has reports whether the files have a column of that name, in any letter case.
func (g *Group) Has(column string) bool { return g.Schema.Position(Field{Name: column}) >= 0 }

// Scan returns SQL for the rows of the group's files. The columns get other names, so that none can hide
// the two that DuckDB adds: stored.file_row_number and stored.file_index.
func (g *Group) Scan() string {
	var paths, names []string
	for _, file := range g.Files {
		paths = append(paths, file.Path)
	}
	for i := range g.Schema.Fields {
		names = append(names, fmt.Sprint("c", i))
	}
	return "read_parquet(" + pathList(paths) + ", hive_partitioning = false) AS stored(" + strings.Join(names, ", ") + ")"
}

// ByFile returns SQL for a value that depends on which file a row of Scan is from.
func (g *Group) ByFile(valueOf func(File) string) string {
	values := lists.Map(g.Files, valueOf)
	return "[" + strings.Join(values, ", ") + "][stored.file_index::BIGINT + 1]"
}
