package tables

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/mattn/go-sqlite3"

	"github.com/assay-eval/assay/datasets/grid"
)

// SQLite quotes the names itself. A unary plus hides a column's declared type from the
// driver, which would parse dates. NOT INDEXED keeps the rows in the table's own order.
const (
	listTables = `
		SELECT s.name, l.type <> 'table', printf('"%w" NOT INDEXED', s.name), s.sql LIKE '%collate%nocase%'
		FROM sqlite_schema s JOIN pragma_table_list l ON l.name = s.name AND l.schema = 'main'
		WHERE s.type IN ('table', 'view') AND l.type <> 'shadow' AND s.name NOT LIKE 'sqlite\_%' ESCAPE '\'
		ORDER BY s.rowid`
	listColumns = `SELECT name, upper(type), printf('+"%w"', name) FROM pragma_table_xinfo(?) WHERE hidden <> 1`
)

type sqliteTable struct {
	name, from          string
	derived, ignoreCase bool
	columns             []*sqliteColumn
}

// SQLite stages every table and view of a database, with each value as SQLite stores it.
func (s Stager) SQLite(ctx context.Context, path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(path), OmitHost: true, RawQuery: "mode=ro"}
	db, err := sql.Open("sqlite3", address.String())
	if err != nil {
		return err
	}
	defer db.Close()
	conn, err := limitedConn(ctx, db)
	if err != nil {
		return err
	}
	defer conn.Close()
	snapshot, err := conn.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = snapshot.Rollback() }()
	var tables []sqliteTable
	var t sqliteTable
	err = eachRow(ctx, snapshot, listTables, nil, []any{&t.name, &t.derived, &t.from, &t.ignoreCase}, func() error {
		tables = append(tables, t)
		return nil
	})
	if err != nil {
		return err
	}
	for _, t := range tables {
		survey := func(ctx context.Context) error { return t.survey(ctx, snapshot) }
		if t.derived {
			err = s.RunView(ctx, survey)
		} else {
			err = survey(ctx)
		}
		if err != nil && t.derived && ctx.Err() == nil && !errors.Is(err, grid.ErrLimit) {
			s.Skipped(t.name, "SQLite cannot read it: "+err.Error())
			continue
		} else if err == nil {
			err = s.stageSQLite(ctx, snapshot, t)
		}
		if err != nil {
			return fmt.Errorf("table %s: %w", t.name, err)
		}
	}
	return nil
}

// limitedConn has SQLite refuse a long value before it reads or builds it.
func limitedConn(ctx context.Context, db *sql.DB) (*sql.Conn, error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	return conn, conn.Raw(func(driver any) error {
		driver.(*sqlite3.SQLiteConn).SetLimit(sqlite3.SQLITE_LIMIT_LENGTH, grid.MaxCellBytes)
		return nil
	})
}

func eachRow(ctx context.Context, tx *sql.Tx, query string, args, into []any, visit func() error) error {
	rows, err := tx.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return rows.Err()
}

// scan calls visit after putting each row into the columns' values.
func (t *sqliteTable) scan(ctx context.Context, tx *sql.Tx, visit func() error) error {
	var selected []string
	var into []any
	for _, c := range t.columns {
		selected = append(selected, c.expression)
		into = append(into, &c.value)
	}
	err := eachRow(ctx, tx, "SELECT "+strings.Join(selected, ", ")+" FROM "+t.from, nil, into, visit)
	if failure, ok := errors.AsType[sqlite3.Error](err); ok && failure.Code == sqlite3.ErrTooBig {
		return grid.ErrLongCell
	}
	return err
}

func (t *sqliteTable) survey(ctx context.Context, tx *sql.Tx) error {
	var name, declared, expression string
	err := eachRow(ctx, tx, listColumns, []any{t.name}, []any{&name, &declared, &expression}, func() error {
		t.columns = append(t.columns, &sqliteColumn{Column: Column{Name: name}, declared: declared, expression: expression})
		return nil
	})
	if err != nil {
		return err
	}
	row := 0
	return t.scan(ctx, tx, func() error {
		row++
		size := 0
		for _, c := range t.columns {
			c.add(row)
			size += c.size()
		}
		if size > grid.MaxRowBytes {
			return fmt.Errorf("row %d: %w", row, grid.ErrLongRow)
		}
		return nil
	})
}

func (s Stager) stageSQLite(ctx context.Context, tx *sql.Tx, t sqliteTable) error {
	table := Table{Name: t.name}
	if t.ignoreCase {
		table.Notes = append(table.Notes, "COLLATE NOCASE is not carried over: letter case counts when its text is compared.")
	}
	for _, c := range t.columns {
		table.Notes = append(table.Notes, c.chooseType()...)
		table.Columns = append(table.Columns, c.Column)
	}
	err := s.spooled(&table, func(w *spool) error {
		return t.scan(ctx, tx, func() error {
			for _, c := range t.columns {
				c.write(w)
			}
			return w.endRow(ctx)
		})
	})
	if err != nil {
		return err
	}
	return s.Staged(table)
}
