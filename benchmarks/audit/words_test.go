package audit_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-eval/assay/benchmarks/audit"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
)

// wordsOf audits rows of "SQL|returned rows|answer".
func wordsOf(t *testing.T, workspace *engine.Workspace, rows ...string) *audit.Words {
	var text []byte
	for _, row := range rows {
		cells := strings.Split(row, "|")
		record := map[string]string{"question": "How many cups?", "sql": cells[0], "rows": cells[1], "answer": cells[2]}
		text = append(append(text, must(json.Marshal(record))...), '\n')
	}
	path := filepath.Join(t.TempDir(), "log.jsonl")
	must(0, os.WriteFile(path, text, 0o600))
	return must(must(audit.Read(workspace, path, datasets.LogOptions{})).Audit(t.Context(), workspace, audit.Settings{})).Words
}

func TestWordsAreCheckedAgainstTheRowsLoggedWithThem(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	const (
		sql    = "SELECT drink, cups FROM sales|"
		then   = `[{"drink": "chai", "cups": 50}, {"drink": "mocha", "cups": 70}]|`
		oneRow = `[{"drink": "chai", "cups": 50}]|`
	)
	for row, want := range map[string]string{ // contradicted/checked as logged and today, and unchecked
		sql + then + "Chai sold 50 cups.":                    "0/1 0/0 0",
		sql + then + "Chai sold 5 cups.":                     "1/1 0/0 0",
		"|" + then + "Chai sold 5 cups.":                     "1/1 0/0 0",
		sql + then + "We sold 150 cups in total.":            "1/1 0/0 0",
		sql + oneRow + "We sold 120 cups in total.":          "0/1 0/0 0",
		"FROM range(9)|" + then + "We sold 150 cups in all.": "0/1 0/0 0",
		sql + "|Chai sold 5 cups.":                           "0/0 0/1 0",
		sql + "|Chai sold 50 cups.":                          "0/0 1/1 0",
		sql + `[["chai", 5]]|Chai sold 5 cups.`:              "0/0 0/1 0",
		"FROM nowhere||Chai sold 50 cups.":                   "0/0 0/0 1",
		"FROM range(9999)||Chai sold 50 cups.":               "0/0 0/0 1",
		"||I cannot say.":                                    "0/0 0/0 1",
	} {
		w := wordsOf(t, workspace, row)
		got := fmt.Sprintf("%d/%d %d/%d %d",
			w.Logged.Contradicted, w.Logged.Checked, w.Today.Contradicted, w.Today.Checked, w.Unchecked)
		if got != want {
			t.Errorf("%s gave %s, want %s: %+v", row, got, want, w)
		}
	}
	if w := wordsOf(t, workspace, sql+then); w != nil {
		t.Errorf("a log with no words gave %+v", w)
	}
}

func TestEachRowOfALogHasItsOwnRows(t *testing.T) {
	t.Parallel()
	var rows []string
	for n := 100; n < 130; n++ {
		logged := fmt.Sprintf(`FROM sales|[{"drink": "chai", "cups": %d}, {"drink": "mocha", "cups": 7}]|`, n)
		rows = append(rows, fmt.Sprintf("%sChai sold %d cups.", logged, n), logged+"Chai sold 50 cups.")
	}
	w := wordsOf(t, newWorkspace(t, engine.Options{}), rows...).Logged
	if w.Checked != 60 || w.Contradicted != 30 || len(w.Examples) != 10 || w.Examples[0].Row != 2 {
		t.Errorf("got %+v", w)
	}
}
