package sandbox_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/internal/sandbox"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// fixture is a pool of one box over the catalog shop, which has sales (one row, of 1) and hr.wages.
type fixture struct {
	*testing.T
	dir    string
	config duck.Config
	pool   *sandbox.Pool
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	f := fixture{T: t, dir: t.TempDir()}
	f.config = duck.Config{Scratch: t.TempDir(), Memory: 1 << 30, Spill: 1 << 28, TimeZone: "UTC"}
	f.edit("shop", "CREATE TABLE sales AS SELECT 1 AS n; CREATE SCHEMA hr; CREATE TABLE hr.wages (amount INT)")
	f.pool = sandbox.NewPool(f.dir, f.config, 1)
	t.Cleanup(f.pool.Close)
	return f
}

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) edit(name, statements string) {
	f.Helper()
	f.must(catalog.Update(f.Context(), f.dir, f.config, func(change *catalog.Change) error {
		return change.Edit(f.Context(), name, func(db *duck.DB) error { return db.Exec(f.Context(), statements) })
	}))
}

// use lends the box, with shop as its current catalog.
func (f fixture) use(work func(box *sandbox.Box, scope sandbox.Scope)) {
	f.Helper()
	box, current, err := f.pool.Take(f.Context(), "shop", sandbox.Claim{})
	f.must(err)
	defer f.pool.Release(box)
	work(box, sandbox.Scope{All: box.Catalogs, Current: current})
}

func (f fixture) value(box *sandbox.Box, sql string) string {
	f.Helper()
	rows, err := box.Query(f.Context(), time.Minute, sql)
	f.must(err)
	return rows[0][0].Text
}

func (f fixture) parse(box *sandbox.Box, sql string) sqltree.Node {
	f.Helper()
	const serialize = "SELECT json_serialize_sql(?::VARCHAR, skip_null := true)::VARCHAR"
	serialized, err := box.Call(f.Context(), time.Minute, serialize, sql)
	f.must(err)
	tree, err := sqltree.Decode(serialized, "")
	f.must(err)
	return tree
}

// outcome names what a check gave.
func outcome(err error) string {
	switch {
	case err == nil:
		return "passes"
	case fault.IsRefusal(err):
		return "refused"
	}
	return string(fault.CodeOf(err))
}

func TestCheckLetsOnlyReadsOfLoadedTablesThrough(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.use(func(box *sandbox.Box, scope sandbox.Scope) {
		for sql, want := range map[string]string{
			"FROM sales, shop.hr.wages, range(3)":                   "passes",
			"WITH pg_class AS (FROM sales) FROM pg_class":           "passes",
			"FROM information_schema.columns":                       "passes",
			"FROM 'sales.csv'":                                      "refused",
			"SELECT (SELECT 1 FROM read_csv('sales.csv'))":          "refused",
			"SELECT CURRENT_SETTING('threads')":                     "refused",
			"WITH w AS (DELETE FROM sales RETURNING *) FROM w":      "refused",
			"FROM (WITH pg_class AS (SELECT 1) SELECT 1), pg_class": "unsupported_dialect",
			"SELECT $1":           "unsupported_dialect",
			"FROM _assay.version": "query_failed",
		} {
			if err := scope.Check(f.parse(box, sql)); outcome(err) != want {
				t.Errorf("%s gave %v, want %s", sql, err, want)
			}
		}
	})
}

func TestATableOutOfReachLooksLikeOneThatDoesNotExist(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.use(func(box *sandbox.Box, scope sandbox.Scope) {
		sales, err := scope.Table([]string{"sales"})
		f.must(err)
		scope.Within = &sandbox.Access{Tables: []sandbox.Table{sales}}
		f.must(scope.Check(f.parse(box, "WITH wages AS (FROM sales) FROM wages")))
		hidden := scope.Check(f.parse(box, "FROM wages"))
		absent := scope.Check(f.parse(box, "FROM nothing"))
		if !fault.IsRefusal(hidden) || !fault.IsRefusal(absent) {
			t.Fatalf("a hidden table gave %v, and an absent one %v", hidden, absent)
		}
		if hidden.Error() != strings.Replace(absent.Error(), "nothing", "wages", 1) {
			t.Errorf("a hidden table gave %v, and an absent one %v", hidden, absent)
		}
	})
}

func TestEachTableSkipsTheNamesOfWithClauses(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.use(func(box *sandbox.Box, scope sandbox.Scope) {
		var names []string
		query := f.parse(box, "WITH sales AS (FROM wages) FROM sales")
		scope.EachTable(query, func(_ sqltree.Node, table sandbox.Table) { names = append(names, table.Schema+"."+table.Name) })
		if !slices.Equal(names, []string{"hr.wages"}) {
			t.Errorf("it reads %v", names)
		}
	})
}

func TestACatalogNamedLikeOneOfDuckDBsOwnCanBeRead(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.edit("temp", "CREATE TABLE readings AS SELECT 7 AS n")
	f.use(func(box *sandbox.Box, scope sandbox.Scope) {
		if got := f.value(box, scope.Qualify("FROM temp.readings")); got != "7" {
			t.Errorf("got %s", got)
		}
	})
}

func TestAPivotsStandInKeepsWhatMustBeChecked(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.use(func(box *sandbox.Box, scope sandbox.Scope) {
		for sql, want := range map[string]string{
			"PIVOT sales ON n USING count(*)":                          "passes",
			"PIVOT sales ON current_setting('threads') USING count(*)": "refused",
		} {
			err := scope.Check(f.parse(box, sandbox.PivotStandIn(sql)))
			if outcome(err) != want {
				t.Errorf("%s gave %v, want %s", sql, err, want)
			}
		}
	})
}

func TestABoxChangesNoDataAndWritesOnlyToItsOwnFolder(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	elsewhere := filepath.Join(t.TempDir(), "out.csv")
	f.use(func(box *sandbox.Box, _ sandbox.Scope) {
		for sql, want := range map[string]string{
			"DELETE FROM sales": "read-only",
			"COPY sales TO " + sqltext.QuoteValue(elsewhere): "disabled by configuration",
			"SET enable_external_access = true":              "locked",
		} {
			_, err := box.Query(t.Context(), time.Minute, sql)
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s gave %v, want %s", sql, err, want)
			}
		}
		own := filepath.Join(box.Scratch, "out.csv")
		f.value(box, "COPY sales TO "+sqltext.QuoteValue(own))
		if written, err := os.ReadFile(own); string(written) != "n\n1\n" {
			t.Errorf("its own folder has %q, %v", written, err)
		}
	})
}

func TestThePoolLendsACleanBoxOnTheNewestData(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	var first *sandbox.Box
	f.use(func(box *sandbox.Box, _ sandbox.Scope) {
		first = box
		f.value(box, "CREATE TEMP TABLE sales AS SELECT 2; FROM sales")
	})
	f.use(func(box *sandbox.Box, _ sandbox.Scope) {
		f.edit("shop", "UPDATE sales SET n = 3")
		if got := f.value(box, "FROM sales"); box != first || got != "1" {
			t.Errorf("the box is reused: %t; it reads %s", box == first, got)
		}
	})
	f.use(func(box *sandbox.Box, _ sandbox.Scope) {
		if got := f.value(box, "FROM sales"); got != "3" {
			t.Errorf("after a change the box reads %s", got)
		}
	})
}

func TestThePoolLendsNoMoreBoxesThanItHas(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	if _, _, err := f.pool.Take(t.Context(), "nowhere", sandbox.Claim{}); fault.CodeOf(err) != fault.NotFound {
		t.Errorf("an unknown catalog gave %v", err)
	}
	f.use(func(*sandbox.Box, sandbox.Scope) {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(10*time.Millisecond, cancel)
		if _, _, err := f.pool.Take(ctx, "shop", sandbox.Claim{}); !errors.Is(err, context.Canceled) {
			t.Errorf("a second loan gave %v", err)
		}
	})
}
