package tables_test

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-eval/assay/datasets/tables"
)

// FuzzStagedFileIsRegular checks that any text is refused, or staged with the rows and columns that were promised.
// What the cells become is tested through DuckDB, in engine/testdata/load.txtar.
func FuzzStagedFileIsRegular(f *testing.F) {
	for _, seed := range []string{
		"Title\n\na;;a\n1.234,5;\"x\n\"\"\";31/01/2024 1:05 PM\n($5);-;5-Mar-24\nTotal;1\n",
		"sep=|\nn|t\n1e5|2024-01-09T10:30:00.5+02:00\r\n",
		`{"a": 1, "b": "2024-01-09"}` + "\n" + `{"c": [{"d": "\u00e9"}], "a": "n/a"}`,
		`{"rows": [{"a": 1.5, "b": null}]}`,
	} {
		f.Add(seed)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		path := filepath.Join(dir, "t.json")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		stager := tables.Stager{File: filepath.Join(dir, "staged.csv"), Progress: func(int64) {}}
		stager.Staged = func(table tables.Table) error {
			staged, _ := os.ReadFile(stager.File)
			reader := csv.NewReader(strings.NewReader(string(staged)))
			reader.FieldsPerRecord = len(table.Columns)
			// encoding/csv passes over the empty line that is a lone column's NULL.
			rows, err := reader.ReadAll()
			if err != nil || len(table.Columns) > 1 && int64(len(rows)) != table.Rows {
				t.Errorf("%+v was staged as %q: %v", table, staged, err)
			}
			return nil
		}
		_ = stager.Delimited(t.Context(), path)
		_ = stager.JSON(t.Context(), path)
	})
}
