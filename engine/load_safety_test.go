package engine_test

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
)

func TestLoadTypesFromEveryValue(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{})
	dir := t.TempDir()
	long := strings.Repeat("x", 3<<20)
	_, err := workspace.Load(t.Context(), []string{
		writeData(t, dir, "c.csv", "n,code,s\n"+strings.Repeat("1,1,\"a\nb\"\n", 25_000)+"3.6,007,"+long+"\n"),
		writeData(t, dir, "j.jsonl", strings.Repeat(`{"n":1,"code":1}`+"\n", 25_000)+`{"n":3.6,"code":"007","s":"`+long+`"}`),
	}, engine.LoadOptions{})
	mustSucceed(t, err)
	for _, table := range []string{"c", "j"} {
		got := rowsOf(t, workspace, engine.Query{SQL: "SELECT count(*), max(n), min(code), max(length(s)) FROM " + table})
		if want := fmt.Sprintf(`[[25001,3.6,"007",%d]]`, len(long)); got != want {
			t.Errorf("%s: got %s, want %s", table, got, want)
		}
	}
}

func TestLoadKeepsEveryNumberAndText(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{})
	dir := t.TempDir()
	number := rapid.StringMatching(`-?(0|[1-9][0-9]{0,24})(\.[0-9]{1,20})?`)
	text := rapid.StringMatching(`x[a-c,;|"'\\\n\té ]{0,6}x`)
	// One load of many columns, since each load starts a database.
	const columns, rows = 300, 3
	table := [][]string{make([]string, columns)}
	for row := range rows {
		cells := make([]string, columns)
		for column := range cells {
			table[0][column] = fmt.Sprint("c", column)
			cells[column] = []*rapid.Generator[string]{text, number, number}[column%3].Example(row*columns + column)
		}
		table = append(table, cells)
	}
	var file strings.Builder
	mustSucceed(t, csv.NewWriter(&file).WriteAll(table))
	_, err := workspace.Load(t.Context(), []string{writeData(t, dir, "t.csv", file.String())}, engine.LoadOptions{})
	var loaded [][]string
	mustSucceed(t, err)
	texts := rowsOf(t, workspace, engine.Query{SQL: "SELECT COLUMNS(*)::VARCHAR FROM t"})
	mustSucceed(t, json.Unmarshal([]byte(texts), &loaded))
	for row, cells := range table[1:] {
		for column, want := range cells {
			if got := loaded[row][column]; exactly(got) != exactly(want) {
				t.Errorf("%q was loaded as %q", want, got)
			}
		}
	}
}

func exactly(text string) string {
	if number, ok := new(big.Rat).SetString(text); ok {
		return number.String()
	}
	return text
}

// filesToLoad returns a folder with a new version of the table data, a new catalog, and last a CSV file of the given text.
func filesToLoad(t *testing.T, last string) string {
	t.Helper()
	dir := t.TempDir()
	writeData(t, dir, "data.csv", "n\n2\n")
	runDuckDB(t, "ATTACH '"+filepath.Join(dir, "other.duckdb")+"'; CREATE TABLE other.t AS SELECT 1 AS n")
	writeData(t, dir, "z.csv", last)
	return dir
}

func wantOldData(t *testing.T, workspace *engine.Workspace) {
	t.Helper()
	tables, err := workspace.Tables(t.Context(), "")
	got := rowsOf(t, workspace, engine.Query{SQL: "FROM data"})
	if err != nil || len(tables) != 1 || got != "[[1]]" {
		t.Errorf("the workspace changed: data is %s, the tables are %v, %v", got, tables, err)
	}
}

func TestFailedLoadChangesNoCatalog(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{})
	loadCSV(t, workspace, engine.LoadOptions{}, "n\n1\n")
	for path, want := range map[string]fault.Code{
		filesToLoad(t, "a,b\n1,\"2\n"):                     fault.Invalid,
		filesToLoad(t, strings.Repeat("a,", 20_000)+"a\n"): fault.Limit,
		filepath.Join(t.TempDir(), "absent.csv"):           fault.NotFound,
	} {
		_, err := workspace.Load(t.Context(), []string{path}, engine.LoadOptions{})
		if fault.CodeOf(err) != want {
			t.Errorf("got %v, want the code %s", err, want)
		}
		wantOldData(t, workspace)
	}
}

func TestKilledLoadLeavesTheOldData(t *testing.T) {
	t.Parallel()
	const workspaceVariable, filesVariable = "KILLED_LOAD_WORKSPACE", "KILLED_LOAD_FILES"
	if dir := os.Getenv(workspaceVariable); dir != "" {
		loadUntilKilled(t, dir, os.Getenv(filesVariable))
	}
	files := filesToLoad(t, "n\n"+strings.Repeat("1\n", 20_000))
	dir := filepath.Join(files, "workspace") // which the load must pass over
	workspace, err := engine.Open(dir, engine.Options{})
	mustSucceed(t, err)
	defer workspace.Close()
	loadCSV(t, workspace, engine.LoadOptions{}, "n\n1\n")

	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), workspaceVariable+"="+dir, filesVariable+"="+files)
	_, err = child.StdinPipe()
	mustSucceed(t, err)
	output, err := child.StdoutPipe()
	mustSucceed(t, err, child.Start())
	said, _ := bufio.NewReader(output).ReadString('\n')
	mustSucceed(t, child.Process.Kill())
	if err := child.Wait(); said != "midway\n" || err == nil {
		t.Fatalf("the child said %q and ended with %v", said, err)
	}
	wantOldData(t, workspace)

	report, err := workspace.Load(t.Context(), []string{files}, engine.LoadOptions{})
	if err != nil || len(report.Tables) != 3 || len(report.Skipped) != 0 {
		t.Errorf("the next load gave %+v, %v", report, err)
	}
}

// loadUntilKilled stops in the last file, when the others have been written.
func loadUntilKilled(t *testing.T, dir, files string) {
	workspace, err := engine.Open(dir, engine.Options{})
	mustSucceed(t, err)
	_, err = workspace.Load(t.Context(), []string{files}, engine.LoadOptions{Progress: func(_ string, rows int64) {
		if rows > 0 {
			fmt.Println("midway")
			_, _ = io.ReadAll(os.Stdin)
		}
	}})
	t.Fatalf("the load was not killed: %v", err)
}
