package engine_test

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	_ "github.com/mattn/go-sqlite3"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
)

// dialectCase is a block of a file under testdata/dialects: a query, a line of
// "----" with a mark, and a JSON array for each row.
type dialectCase struct {
	sql string
	// mark is "", "in order", "fails", "fails: words", "unsupported: words", "fails in Spark only",
	// or "SQLite says: words" or "PostgreSQL says: words" for a query that must fail there with those words, and here too.
	mark string
	rows [][]any
}

// eachDialectCase checks the files of a folder in parallel.
func eachDialectCase(t *testing.T, folder string, check func(*testing.T, dialectCase)) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata/dialects", folder, "*.txt"))
	if len(paths) == 0 {
		t.Fatal("no cases in", folder)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(folder+"/"+filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			for block := range strings.SplitSeq(strings.TrimSpace(string(text)), "\n\n") {
				check(t, readDialectCase(t, block))
			}
		})
	}
}

func readDialectCase(t *testing.T, block string) dialectCase {
	t.Helper()
	head, tail, _ := strings.Cut(block, "\n----")
	query := slices.DeleteFunc(strings.Split(head, "\n"), func(line string) bool { return strings.HasPrefix(line, "#") })
	lines := strings.Split(tail, "\n")
	c := dialectCase{sql: strings.Join(query, "\n"), mark: strings.TrimSpace(lines[0])}
	if err := json.Unmarshal([]byte("["+strings.Join(lines[1:], ",")+"]"), &c.rows); err != nil {
		t.Fatalf("%s: %v", c.sql, err)
	}
	return c
}

func (c dialectCase) check(t *testing.T, workspace *engine.Workspace, dialect string) {
	t.Helper()
	table, err := workspace.Query(t.Context(), engine.Query{SQL: c.sql, Dialect: dialect})
	outcome, words, _ := strings.Cut(c.mark, ": ")
	code := map[string]fault.Code{"fails": fault.Query, "unsupported": fault.Unsupported}[outcome]
	if fault.CodeOf(err) != code || err != nil && !strings.Contains(err.Error(), words) {
		t.Errorf("%s\nwant %q, got the error %v", c.sql, c.mark, err)
	} else if err == nil && c.mark != "fails in Spark only" {
		want, got := c.spell(c.rows), c.spell(valuesOf(table))
		if want != got {
			t.Errorf("%s\nwant %s\ngot  %s", c.sql, want, got)
		}
	}
}

// spell writes rows so that those which agree to 11 digits are written alike.
func (c dialectCase) spell(rows [][]any) string {
	var lines []string
	for _, row := range rows {
		lines = append(lines, spellValue(row))
	}
	if c.mark != "in order" {
		slices.Sort(lines)
	}
	return strings.Join(lines, " ")
}

func spellValue(value any) string {
	var parts []string
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			parts = append(parts, spellValue(item))
		}
	case map[string]any:
		for key, item := range v {
			parts = append(parts, key+":"+spellValue(item))
		}
		slices.Sort(parts)
	case int64:
		return spellValue(float64(v))
	case float64:
		return fmt.Sprintf("%.11g", v+0)
	default:
		return fmt.Sprintf("%#v", v)
	}
	return "[" + strings.Join(parts, ",") + "]"
}

func valuesOf(table *result.Table) [][]any {
	rows := make([][]any, len(table.Rows))
	for r, row := range table.Rows {
		for i, cell := range row {
			var value any = cell.Text
			kind := table.Columns[i].Kind()
			switch {
			case cell.Null:
				value = nil
			case kind.IsNumber() || kind == result.Boolean || kind == result.Nested:
				_ = json.Unmarshal([]byte(cell.Text), &value) // nan and inf stay text
			}
			rows[r] = append(rows[r], value)
		}
	}
	return rows
}

func TestDialectsGiveTheRecordedRows(t *testing.T) {
	t.Parallel()
	workspace := sharedWorkspace(t)
	for folder, dialect := range map[string]string{"databricks": "databricks", "databricks-only": "databricks", "tsql": "tsql"} {
		eachDialectCase(t, folder, func(t *testing.T, c dialectCase) { c.check(t, workspace, dialect) })
	}
}

func TestSQLiteDialectGivesTheRowsOfSQLite(t *testing.T) {
	t.Parallel()
	workspace := sharedWorkspace(t)
	db := copyToSQLite(t, workspace)
	eachDialectCase(t, "sqlite", func(t *testing.T, c dialectCase) {
		if len(c.rows) > 0 { // a case has rows of its own where this build of SQLite cannot give them
			c.check(t, workspace, "sqlite")
			return
		}
		rows, err := sqliteRows(db, c.sql)
		complaint, mustFail := strings.CutPrefix(c.mark, "SQLite says: ")
		if mustFail != (err != nil) || mustFail && !strings.Contains(err.Error(), complaint) {
			t.Errorf("%s\nis marked %q, but SQLite gave the error %v", c.sql, c.mark, err)
			return
		}
		c.rows = rows
		if mustFail {
			c.mark = "fails"
		}
		c.check(t, workspace, "sqlite")
	})
}

func copyToSQLite(t *testing.T, workspace *engine.Workspace) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite3", filepath.Join(t.TempDir(), "copy.sqlite")+"?_sync=off")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	types := map[result.Kind]string{result.Integer: "INTEGER", result.Boolean: "INTEGER", result.Float: "REAL"}
	for _, name := range []string{"staff", "depts", "trips"} {
		table, err := workspace.Query(t.Context(), engine.Query{SQL: "FROM " + name})
		if err != nil {
			t.Fatal(err)
		}
		var columns []string
		for _, column := range table.Columns {
			columns = append(columns, column.Name+" "+cmp.Or(types[column.Kind()], "TEXT"))
		}
		_, err = db.Exec(fmt.Sprintf("CREATE TABLE %s (%s)", name, strings.Join(columns, ", ")))
		for _, row := range valuesOf(table) {
			_, insertErr := db.Exec(fmt.Sprintf("INSERT INTO %s VALUES (?%s)", name, strings.Repeat(", ?", len(row)-1)), row...)
			err = errors.Join(err, insertErr)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return db
}

func sqliteRows(db *sql.DB, query string) ([][]any, error) {
	rows, err := db.Query(query)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	columns, _ := rows.Columns()
	var all [][]any
	for rows.Next() {
		row, targets := make([]any, len(columns)), make([]any, len(columns))
		for i := range row {
			targets[i] = &row[i]
		}
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}
