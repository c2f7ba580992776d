package ingest

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/tables"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/internal/parquet"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
)

// copyParquet makes one table of a Parquet file, or of several, whose columns are matched by name.
func (l *loader) copyParquet(ctx context.Context, db *duck.DB, f file) error {
	parts := f.pieces()
	paths := lists.Map(parts, func(part file) string { return part.real })
	groups, err := parquet.Inspect(ctx, db, paths)
	if err != nil {
		return err
	}
	c := content{name: tableName(f.stem)}
	keys, err := l.typePartitions(ctx, db, f, &c)
	if err != nil {
		return err
	}
	for _, key := range keys {
		if slices.ContainsFunc(groups, func(g *parquet.Group) bool { return g.Has(key.name) }) {
			c.notes = append(c.notes, tables.KeyInFilesNote(key.name))
		}
	}
	var selects []string
	for _, group := range groups {
		query, err := selectParts(group, keys)
		if err != nil {
			return err
		}
		selects = append(selects, query)
	}
	c.rows = "(" + strings.Join(selects, " UNION ALL BY NAME ") + ")"
	if len(groups) > 1 {
		differences, err := compareParts(ctx, db, f, groups, c.rows)
		if err != nil {
			return err
		}
		c.notes = append(c.notes, differences...)
	}
	return l.create(ctx, db, f, c)
}

// partitionKey is a column whose values are in the names of folders.
type partitionKey struct {
	name   string
	values []string // SQL, for each part
}

// typePartitions gives the keys of a folder the types that they would have as columns of a CSV file.
func (l *loader) typePartitions(ctx context.Context, db *duck.DB, f file, c *content) (keys []partitionKey, err error) {
	if len(f.keys) == 0 {
		return nil, nil
	}
	stager := l.stager(f)
	stager.Staged = func(t tables.Table) error {
		c.notes = t.Notes
		rows, err := db.Query(ctx, "SELECT COLUMNS(*)::VARCHAR FROM "+stagedRows(stager.File, t))
		for i, column := range t.Columns {
			key := partitionKey{name: column.Name}
			for _, row := range rows {
				key.values = append(key.values, literal(row[i])+"::"+column.Type)
			}
			keys = append(keys, key)
		}
		return err
	}
	err = stager.Partitions(ctx, f.asParts())
	return keys, err
}

func literal(cell result.Cell) string {
	if cell.Null {
		return "NULL"
	}
	return sqltext.QuoteValue(cell.Text)
}

func selectParts(group *parquet.Group, keys []partitionKey) (string, error) {
	var values []string
	for i, field := range group.Schema.Fields {
		value, err := group.ColumnAt(i, field.Meant())
		if err != nil {
			return "", err
		}
		if field.Name == "" {
			field.Name = fmt.Sprint("C", i) // as DuckDB names it
		}
		values = append(values, value+" AS "+sqltext.QuoteName(field.Name))
	}
	for _, key := range keys {
		if !group.Has(key.name) { // some writers keep it in the files too, with its true type
			value := group.ByFile(func(file parquet.File) string { return key.values[file.Number] })
			values = append(values, value+" AS "+sqltext.QuoteName(key.name))
		}
	}
	return "SELECT " + strings.Join(values, ", ") + " FROM " + group.Scan(), nil
}

// compareParts notes the columns that some parts lack or hold in another type. It refuses parts that have nothing in common.
func compareParts(ctx context.Context, db *duck.DB, f file, groups []*parquet.Group, rows string) ([]string, error) {
	columns, err := describe(ctx, db, rows)
	if err != nil {
		return nil, err
	}
	pathOf := func(group *parquet.Group) string { return f.nameOf(f.parts[group.Files[0].Number]) }
	for _, group := range groups[1:] {
		inFirst := func(field parquet.Field) bool { return groups[0].Has(field.Name) }
		if !slices.ContainsFunc(group.Schema.Fields, inFirst) {
			return nil, fmt.Errorf("%s has none of the columns of %s: load them one at a time", pathOf(group), pathOf(groups[0]))
		}
	}
	var notes []string
	for _, column := range columns {
		var types []string
		lacking := ""
		for _, group := range groups {
			if i := group.Schema.Position(parquet.Field{Name: column.Name}); i >= 0 {
				types = append(types, group.Schema.Fields[i].Meant().SQL())
			} else if lacking == "" {
				lacking = pathOf(group)
			}
		}
		isKey := slices.ContainsFunc(f.keys, func(key string) bool { return strings.EqualFold(key, column.Name) })
		if lacking != "" && !isKey {
			notes = append(notes, fmt.Sprintf("%s: it is NULL in the parts that lack it, such as %s.", column.Name, lacking))
		}
		if types = slices.Compact(slices.Sorted(slices.Values(types))); len(types) > 1 {
			notes = append(notes, fmt.Sprintf("%s: its parts hold %s, which are all read as %s.",
				column.Name, strings.Join(types, " and "), column.Type))
		}
	}
	return notes, nil
}
