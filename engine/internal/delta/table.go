// Package delta reads the latest version of a Delta table, by the protocol at github.com/delta-io/delta.
//
// It replays the log, and writes the SQL with which DuckDB reads the files that are left.
// What it cannot read exactly, it refuses.
package delta

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/internal/parquet"
	"github.com/assay-eval/assay/engine/sqltext"
)

// Table is a Delta table, ready to be copied.
type Table struct {
	Rows           string // SQL that can follow FROM
	Count          int64  // how many rows that must give
	Comment        string
	ColumnComments []string
	Notes          []string
}

// reader turns a snapshot into SQL.
type reader struct {
	*snapshot
	Table
	columns []column
	names   []string // of the data files, by parquet.File.Number
	scratch string
}

// Read reads the log in a folder whose path is absolute and has no links.
// The table's SQL needs files that it leaves in scratch, until the next call.
func Read(ctx context.Context, db *duck.DB, folder, scratch string) (Table, error) {
	s, err := replay(ctx, db, folder)
	if err != nil {
		return Table{}, err
	}
	if err := s.protocol.check(); err != nil {
		return Table{}, err
	}
	if format := s.metadata.Format.Provider; format != "" && format != "parquet" {
		return Table{}, fmt.Errorf("the table's files are %s, not Parquet: %s", format, exportInstead)
	}
	r := &reader{snapshot: s, names: slices.Sorted(maps.Keys(s.files)), scratch: scratch}
	if r.columns, err = s.columns(); err != nil {
		return Table{}, err
	}
	groups, err := r.inspect(ctx, db)
	if err != nil {
		return Table{}, err
	}
	var selects []string
	for _, group := range groups {
		query, err := r.selectFrom(group)
		if err != nil {
			return Table{}, err
		}
		selects = append(selects, query)
	}
	if len(selects) == 0 {
		selects = []string{r.noRows()}
	}
	r.Rows = "(" + strings.Join(selects, " UNION ALL ") + ")"
	r.describe()
	return r.Table, nil
}

func (r *reader) inspect(ctx context.Context, db *duck.DB) ([]*parquet.Group, error) {
	var paths []string
	for _, name := range r.names {
		path, err := locate(r.folder, name)
		if err != nil {
			return nil, fmt.Errorf("the data file %w", err)
		}
		paths = append(paths, path)
	}
	return parquet.Inspect(ctx, db, paths)
}

func (r *reader) noRows() string {
	nulls := lists.Map(r.columns, func(c column) string { return "NULL::" + c.SQL() + " AS " + sqltext.QuoteName(c.Name) })
	return "SELECT " + strings.Join(nulls, ", ") + " WHERE false"
}

func (r *reader) selectFrom(group *parquet.Group) (string, error) {
	var values []string
	for _, c := range r.columns {
		value, err := r.valueOf(c, group)
		if err != nil {
			return "", fmt.Errorf("%s: %w", r.names[group.Files[0].Number], err)
		}
		values = append(values, value+" AS "+sqltext.QuoteName(c.Name))
	}
	withoutDeleted, err := r.leaveOutDeleted(group)
	return "SELECT " + strings.Join(values, ", ") + " FROM " + group.Scan() + withoutDeleted, err
}

func (r *reader) valueOf(c column, group *parquet.Group) (string, error) {
	if c.isPartition {
		return r.partitionValue(c, group)
	}
	if c.ID != "" && !slices.ContainsFunc(group.Schema.Fields, func(f parquet.Field) bool { return f.ID != "" }) {
		return "", errors.New("the table maps its columns by id, but this file has no ids")
	}
	return group.Column(c.Field)
}

// leaveOutDeleted counts the live rows of a group, and returns the join, if any, that leaves out the others.
func (r *reader) leaveOutDeleted(group *parquet.Group) (string, error) {
	list, err := os.Create(filepath.Join(r.scratch, fmt.Sprintf("deleted-%d.csv", group.Files[0].Number)))
	if err != nil {
		return "", err
	}
	defer list.Close()
	out := bufio.NewWriter(list)
	var deleted int64
	for index, file := range group.Files {
		r.Count += file.Rows
		vector := r.files[r.names[file.Number]].DeletionVector
		if vector == (deletionVector{}) {
			continue
		}
		rows, err := vector.rows(r.folder, file.Rows)
		if err != nil {
			return "", fmt.Errorf("the deletion vector of %s: %w", r.names[file.Number], err)
		}
		for each := rows.Iterator(); each.HasNext(); deleted++ {
			fmt.Fprintf(out, "%d,%d\n", index, each.Next()) // Flush reports a failure
		}
	}
	if deleted == 0 {
		return "", nil
	}
	r.Count -= deleted
	const join = ` ANTI JOIN read_csv(%s, auto_detect = false, header = false, hive_partitioning = false,
		columns = {file: 'UBIGINT', number: 'BIGINT'}) AS deleted
		ON deleted.file = stored.file_index AND deleted.number = stored.file_row_number`
	return fmt.Sprintf(join, sqltext.QuotePath(list.Name())), out.Flush()
}

func (r *reader) describe() {
	r.Comment = r.metadata.Description
	for _, c := range r.columns {
		r.ColumnComments = append(r.ColumnComments, c.comment)
		if c.isCollated {
			r.Notes = append(r.Notes, c.Name+": its collation is not kept, so letter case counts unless you pass --ignore-case.")
		}
		if c.Type == "JSON" {
			r.Notes = append(r.Notes, c.Name+": its variants are loaded as JSON.")
		}
	}
}
