package ingest

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/sqltext"
)

// origins says from which file each table was loaded, unless --table named it.
// It holds digests of the names, so that a deleted table leaves no name behind.
const origins = "draft." + catalog.OwnSchema + ".origins"

// digest is SQL for the digest of some texts, in any letter case.
func digest(values ...string) string {
	return "md5(lower([" + strings.Join(values, ", ") + "]::VARCHAR))"
}

func (f file) quotedName() string {
	return sqltext.QuoteValue(strings.ToValidUTF8(filepath.Base(f.path), "?"))
}

func (l *loader) recordOrigin(ctx context.Context, db *duck.DB, f file, t Loaded) error {
	const record = `CREATE TABLE IF NOT EXISTS %[1]s (of_table VARCHAR, of_file VARCHAR);
		DELETE FROM %[1]s WHERE of_table = %[2]s; INSERT INTO %[1]s VALUES (%[2]s, %[3]s)`
	origin := digest(f.quotedName())
	if l.Table != "" {
		origin = "''"
	}
	return db.Exec(ctx, fmt.Sprintf(record, origins, digest(sqltext.QuoteValue(t.Schema), sqltext.QuoteValue(t.Name)), origin))
}

// An earlier release recorded no origins, so there a table counts if it is named after the workbook.
var tablesOfWorkbook = `
	SELECT table_name FROM system.main.duckdb_tables()
	LEFT JOIN ` + origins + ` ON of_table = ` + digest("schema_name", "table_name") + `
	WHERE database_name = 'draft' AND lower(schema_name) = lower(%s) AND coalesce(of_file = %s, lower(table_name) = lower(%s))
	ORDER BY 1`

// warnOfStale adds a note to the last of a workbook's tables for each that an earlier load of it made, and this one did not.
func (l *loader) warnOfStale(ctx context.Context, db *duck.DB, f file) error {
	if l.Table != "" {
		return nil
	}
	last := &l.Tables[len(l.Tables)-1]
	schema, namesake := sqltext.QuoteValue(last.Schema), sqltext.QuoteValue(tableName(f.stem))
	tables, err := db.Query(ctx, fmt.Sprintf(tablesOfWorkbook, schema, digest(f.quotedName()), namesake))
	for _, table := range tables {
		if _, fresh := l.sources[keyOf(last.Catalog, last.Schema, table[0].Text)]; !fresh {
			const note = "The table %s is stale: it is from an earlier %s, whose sheets had other names. " +
				"assay delete table %[3]s.%[4]s.%[1]s removes it."
			last.Notes = append(last.Notes, fmt.Sprintf(note, table[0].Text, filepath.Base(f.path), last.Catalog, last.Schema))
		}
	}
	return err
}
