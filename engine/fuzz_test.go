package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
)

// Whatever the text, translating it ends in a statement or in a fault of the query, which is a verdict.
func FuzzDialects(f *testing.F) {
	dialects := []string{"databricks", "sqlite", "tsql", "duckdb", "postgres"}
	for i, dialect := range dialects {
		files, _ := filepath.Glob("testdata/dialects/" + dialect + "/*")
		for _, file := range files {
			text, _ := os.ReadFile(file)
			for n, line := range strings.Split(string(text), "\n") {
				if at := strings.Index(line, "SELECT"); at >= 0 && n%5 == 0 {
					f.Add(uint8(i), line[at:])
				}
			}
		}
	}
	f.Add(uint8(3), "PIVOT staff ON dept USING count(*)")
	workspace, err := engine.Open(f.TempDir(), engine.Options{Timeout: 2 * time.Second, MaxSQLBytes: 2000})
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = workspace.Close() })

	_, err = workspace.Load(f.Context(), []string{"testdata/dialects/tables"}, engine.LoadOptions{})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, dialect uint8, sql string) {
		t.Parallel()
		session, err := workspace.Session(t.Context(), "", engine.QuerySettings{})
		if err != nil {
			t.Fatal(err)
		}
		defer session.Close()
		statement, err := session.Prepare(t.Context(), sql, dialects[int(dialect)%len(dialects)])
		if err == nil {
			session.TablesOf(statement) // it may not panic
		} else if code := fault.CodeOf(err); code != fault.Query && code != fault.Unsupported && code != fault.Timeout {
			t.Errorf("%s: %v", code, err)
		}
	})
}
