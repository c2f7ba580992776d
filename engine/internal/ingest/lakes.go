package ingest

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/delta"
	"github.com/assay-eval/assay/engine/internal/duck"
)

const deltaKind = "a Delta table"

// tableKind knows the folders whose files, read as they lie, would give rows that were deleted long ago.
// It returns "" for any other. Delta comes first, as Databricks and Fabric can keep Iceberg's metadata beside it.
func tableKind(folder string) string {
	isFolder := func(name string) bool {
		info, err := os.Stat(filepath.Join(folder, name))
		return err == nil && info.IsDir()
	}
	isIcebergs := func(e os.DirEntry) bool {
		return strings.HasSuffix(strings.TrimSuffix(e.Name(), ".gz"), ".metadata.json")
	}
	metadata, _ := os.ReadDir(filepath.Join(folder, "metadata")) // most folders have none
	switch {
	case isFolder(delta.LogFolder):
		return deltaKind
	case isFolder(".hoodie"):
		return "a Hudi table"
	case slices.ContainsFunc(metadata, isIcebergs):
		return "an Iceberg table"
	}
	return ""
}

func (e entry) needsDeltaLog() bool {
	return e.name == "_change_data" || strings.HasPrefix(e.name, "deletion_vector_") && strings.HasSuffix(e.name, ".bin")
}

// checkNotInTable refuses a folder or a Parquet file inside such a table, as it may hold rows that were deleted.
func checkNotInTable(found file, isFolder bool) error {
	if !isFolder && found.format != parquetFile || tableKind(found.real) != "" {
		return nil
	}
	for inner := found.real; inner != filepath.Dir(inner); inner = filepath.Dir(inner) {
		table := filepath.Dir(inner)
		if kind := tableKind(table); kind != "" {
			return fault.Errorf(fault.Invalid,
				"%s is inside %s, whose log says which rows count: load %s", found.path, kind, table)
		}
	}
	return nil
}

func (l *loader) copyDelta(ctx context.Context, db *duck.DB, f file) error {
	table, err := delta.Read(ctx, db, f.real, l.Scratch)
	if err != nil {
		return err
	}
	err = l.create(ctx, db, f, content{
		name: tableName(f.stem), rows: table.Rows, notes: table.Notes,
		comment: table.Comment, columnComments: table.ColumnComments,
	})
	if err != nil {
		return err
	}
	return l.checkCount(table.Count)
}
