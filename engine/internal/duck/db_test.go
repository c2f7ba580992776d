package duck

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine/fault"
)

func open(t *testing.T) *DB {
	db, err := Open(t.Context(), Config{Scratch: t.TempDir(), Memory: 1e9, Spill: 1e9, TimeZone: "UTC"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func TestEachValueReadsAsDuckDBSpellsIt(t *testing.T) {
	t.Parallel()
	db := open(t)
	values := []string{
		"i::VARCHAR", "repeat('é', 20) || chr(0) || i", "i % 2 = 0",
		"(i % 100 - 50)::TINYINT", "(-i)::SMALLINT", "(-i)::INT", "-i",
		"(i % 200)::UTINYINT", "i::USMALLINT", "i::UINTEGER", "hash(i)", "(i + 0.5)::FLOAT", "(i + 0.25)::DOUBLE",
		"(i - 2500) * hash(i)::HUGEINT", "hash(i)::UHUGEINT * hash(i)::UHUGEINT", "NULL",
	}
	for _, value := range values {
		// 5,000 rows take several chunks.
		const query = "SELECT v, v::VARCHAR FROM (SELECT CASE WHEN i %% 7 > 0 THEN %s END AS v FROM range(5000) t(i))"
		rows, err := db.Query(t.Context(), fmt.Sprintf(query, value))
		if err != nil || len(rows) != 5000 {
			t.Fatalf("%s gave %d rows, %v", value, len(rows), err)
		}
		for i, row := range rows {
			if row[0] != row[1] || i%7 == 0 && !row[0].Null {
				t.Fatalf("%s gave %v in row %d", value, row, i)
			}
		}
	}
}

func TestSeveralStatements(t *testing.T) {
	t.Parallel()
	db := open(t)
	rows, err := db.Query(t.Context(), "SELECT 1; CREATE TABLE a AS SELECT 7 AS n; SELECT ';'; FROM a;")
	if err != nil || len(rows) != 1 || rows[0][0].Text != "7" {
		t.Errorf("the last statement gave %v, %v", rows, err)
	}
	for _, statements := range []string{"FROM a; FROM missing", "CREATE TABLE d AS FROM missing; FROM a"} {
		_, err := db.Query(t.Context(), statements)
		if fault.CodeOf(err) != fault.Query || !strings.Contains(err.Error(), "missing") {
			t.Errorf("%s gave %v", statements, err)
		}
	}
}

func TestAnInterruptReachesOnlyItsOwnQuery(t *testing.T) {
	t.Parallel()
	db := open(t)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	const endless = "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r"
	if err := db.Exec(ctx, "SET threads = 1; "+endless); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("it ended with %v", err)
	}
	if err := db.Exec(t.Context(), "SELECT sum(hash(i)) FROM range(3000000) t(i)"); err != nil {
		t.Errorf("the next query gave %v", err)
	}
}
