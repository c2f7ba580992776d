package engine_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/sqltext"
)

var rewriteLoads = flag.Bool("rewrite-loads", false, "rewrite the expected output in testdata/load.txtar")

// TestLoadFiles runs testdata/load.txtar, whose first lines say how to write a case.
func TestLoadFiles(t *testing.T) {
	t.Parallel()
	const cases = "testdata/load.txtar"
	archive, err := txtar.ParseFile(cases)
	mustSucceed(t, err)
	workspace := openWorkspace(t, engine.Options{})
	var input txtar.File
	var options engine.LoadOptions
	for i, file := range archive.Files {
		name, isWant := strings.CutPrefix(file.Name, "want: ")
		switch {
		case file.Name == "options":
			mustSucceed(t, json.Unmarshal(file.Data, &options))
		case !isWant:
			input = file
			options = engine.LoadOptions{}
		default:
			t.Run(name, func(t *testing.T) {
				text := strings.NewReplacer(`\r`, "\r", `\0`, "\x00", `\xE9`, "\xe9").Replace(string(input.Data))
				got := loadAndShow(t, workspace, options, writeData(t, t.TempDir(), input.Name, text))
				archive.Files[i].Data = []byte(got)
				if got != string(file.Data) && !*rewriteLoads {
					t.Errorf("got\n%swant\n%s", got, file.Data)
				}
			})
		}
	}
	if *rewriteLoads {
		mustSucceed(t, os.WriteFile(cases, txtar.Format(archive), 0o600))
	}
}

// loadAndShow loads a file or folder, and prints what is then in the workspace's tables.
func loadAndShow(t *testing.T, workspace *engine.Workspace, options engine.LoadOptions, path string) string {
	t.Helper()
	short := strings.NewReplacer(filepath.Dir(path)+"/", "")
	report, err := workspace.Load(t.Context(), []string{path}, options)
	if err != nil {
		return "error: " + short.Replace(err.Error()) + "\n"
	}
	var out strings.Builder
	for _, table := range report.Tables {
		var columns []string
		for _, column := range table.Columns {
			columns = append(columns, column.Name+" "+column.Type)
		}
		all := engine.Query{Catalog: table.Catalog, SQL: "FROM " + sqltext.QuoteName(table.Schema, table.Name)}
		fmt.Fprintf(&out, "%s.%s.%s, %d rows: ", table.Catalog, table.Schema, table.Name, table.Rows)
		fmt.Fprintf(&out, "%s\n%s\n", strings.Join(columns, " | "), rowsOf(t, workspace, all))
		for _, note := range table.Notes {
			fmt.Fprintf(&out, "note: %s\n", note)
		}
	}
	for _, skipped := range report.Skipped {
		fmt.Fprintf(&out, "skipped %s: %s\n", skipped.Source, skipped.Reason)
	}
	return short.Replace(out.String())
}

func writeData(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	mustSucceed(t, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
	return path
}

func mustSucceed(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}
