package postgres

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/assay-eval/assay/datasets/option"
	"github.com/assay-eval/assay/engine/internal/catalog"
)

// Relation is a table or a view of any kind.
type Relation struct {
	Schema, Name, Comment string
	Columns               []Column

	id       uint32
	isTable  bool
	lockable bool
	filtered bool // by row security
	onlyPart bool // of a partitioned table or an extension, and so copied only when it is named
}

// Column is a column of a relation.
type Column struct {
	Name, Comment string

	base     string   // the type under any domains and arrays, if it is built in
	declared string   // as psql shows it
	modifier int32    // holds the precision and scale of a numeric; -1 if there are none
	labels   []string // of an enum
	isArray  bool
}

const listRelations = `
	SELECT c.oid, n.nspname, c.relname, coalesce(obj_description(c.oid, 'pg_class'), ''),
		c.relkind IN ('r', 'p'),
		c.relkind IN ('r', 'p') AND has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT'),
		row_security_active(c.oid),
		c.relispartition OR c.oid IN (SELECT objid FROM pg_depend WHERE classid = 'pg_class'::regclass AND deptype = 'e')
	FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
	WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^pg_' AND n.nspname NOT IN ('information_schema', $1)
	ORDER BY n.nspname, c.relname`

func (s *Snapshot) list(ctx context.Context, schema, name string) ([]Relation, error) {
	rows, _ := s.conn.Query(ctx, listRelations, catalog.OwnSchema) // reading the rows gives its error
	relations, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (r Relation, err error) {
		err = row.Scan(&r.id, &r.Schema, &r.Name, &r.Comment, &r.isTable, &r.lockable, &r.filtered, &r.onlyPart)
		return r, err
	})
	if err != nil {
		return nil, err
	}
	if schema != "" {
		relations = named(relations, schema, func(r Relation) string { return r.Schema })
	}
	if name != "" {
		relations = named(relations, name, func(r Relation) string { return r.Name })
	} else {
		relations = slices.DeleteFunc(relations, func(r Relation) bool { return r.onlyPart })
	}
	switch {
	case len(relations) > 0:
		return relations, nil
	case schema != "" || name != "":
		return nil, option.Errorf("no table or view there matches %s and %s, which choose what to copy",
			option.Flag("schema"), option.Flag("table"))
	}
	return nil, errors.New("the database has no tables and no views")
}

// named keeps the relations that have just that name, or else those that have it in another letter case.
func named(relations []Relation, name string, nameOf func(Relation) string) []Relation {
	exact := slices.ContainsFunc(relations, func(r Relation) bool { return nameOf(r) == name })
	return slices.DeleteFunc(relations, func(r Relation) bool {
		return nameOf(r) != name && (exact || !strings.EqualFold(nameOf(r), name))
	})
}

// listColumns peels domains and arrays off each column's type, until a plain type is left.
const listColumns = `
	WITH RECURSIVE peeled AS (
		SELECT attrelid, attnum, atttypid AS type, atttypmod AS modifier, false AS is_array, 0 AS layers
		FROM pg_attribute WHERE attrelid = ANY ($1::oid[]) AND attnum > 0 AND NOT attisdropped
		UNION ALL
		SELECT attrelid, attnum, coalesce(e.oid, t.typbasetype), greatest(modifier, t.typtypmod),
			is_array OR e.oid IS NOT NULL, layers + 1
		FROM peeled JOIN pg_type t ON t.oid = type LEFT JOIN pg_type e ON e.oid = t.typelem AND e.typarray = t.oid
		WHERE t.typtype = 'd' OR e.oid IS NOT NULL
	)
	SELECT DISTINCT ON (attrelid, attnum) attrelid, attname, coalesce(col_description(attrelid, attnum), ''),
		CASE WHEN t.typnamespace = 'pg_catalog'::regnamespace THEN t.typname ELSE '' END,
		format_type(atttypid, atttypmod), modifier, is_array,
		ARRAY(SELECT enumlabel::text FROM pg_enum WHERE enumtypid = t.oid ORDER BY enumsortorder)
	FROM peeled JOIN pg_attribute USING (attrelid, attnum) JOIN pg_type t ON t.oid = type
	ORDER BY attrelid, attnum, layers DESC`

// describe gives each relation its columns.
func (s *Snapshot) describe(ctx context.Context) error {
	var ids []uint32
	byID := map[uint32]*Relation{}
	for i, r := range s.Relations {
		ids = append(ids, r.id)
		byID[r.id] = &s.Relations[i]
	}
	var id uint32
	var c Column
	rows, _ := s.conn.Query(ctx, listColumns, ids) // reading the rows gives its error
	cells := []any{&id, &c.Name, &c.Comment, &c.base, &c.declared, &c.modifier, &c.isArray, &c.labels}
	_, err := pgx.ForEachRow(rows, cells, func() error {
		byID[id].Columns = append(byID[id].Columns, c)
		return nil
	})
	return err
}
