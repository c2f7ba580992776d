package judge_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge"
)

func openLibrary(t *testing.T) *engine.Workspace {
	files := map[string]string{
		"books": "id,title,genre,pages,price\n" +
			"1,Tide Tables,sea,120,8.5\n2,Moss,,300,12.25\n3,Long Winter,saga,640,30\n4,Knots,sea,90,5.75\n",
		"members": "id,name,city,city_code,fee\n" +
			"1,Tern,Oslo,OSL,20\n2,Skua,Oslo,OSL,30\n3,Auk,Bergen,BGO,20\n4,Gull,Bergen,BGO,40\n",
		"loans":    "member_id,book_id,day\n1,1,2024-12-30\n1,2,2025-03-01\n2,1,2025-03-01\n3,3,2025-06-15\n4,3,2026-01-02\n",
		"calendar": "date,year\n",
		"visits":   "id,member_id,minutes\n",
	}
	for i := range 800 {
		day := time.Date(2024, 6, 1+i, 0, 0, 0, 0, time.UTC)
		files["calendar"] += fmt.Sprintf("%s,%d\n", day.Format(time.DateOnly), day.Year())
		files["visits"] += fmt.Sprintf("%d,%d,%d\n", i, 1+i%4, i%90)
	}
	workspace := openCafe(t, engine.Options{})
	folder := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name+".csv"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := workspace.Load(t.Context(), []string{folder}, engine.LoadOptions{}); err != nil {
		t.Fatal(err)
	}
	return workspace
}

func isLucky(g judge.Grade) bool {
	return slices.ContainsFunc(g.Warnings, func(w judge.Warning) bool { return w.Code == "lucky_pass" })
}

func TestLuckyPasses(t *testing.T) {
	t.Parallel()
	workspace := openLibrary(t)
	text, err := os.ReadFile("testdata/lucky.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		cells := strings.Split(line, "|")
		lucky := cells[0] == "lucky "
		pair := judge.Pair{Expected: cells[2], Actual: cells[3]}
		pair.Dialect, pair.Variants = strings.TrimSpace(cells[1]), new(8)
		g, err := judge.Compare(t.Context(), workspace, pair)
		if err != nil || g.Verdict != judge.Good || isLucky(g) != lucky || !lucky && g.Variants != 8 {
			t.Errorf("%s\ngave %s on %d variants: %v %v", line, g.Verdict, g.Variants, g.Warnings, err)
		} else if lucky && len(g.Diff.Variant.Tables[0].Rows) > 3 {
			t.Errorf("%s\nis shown by more than a few rows: %v", line, g.Warnings)
		}
	}
}

func TestWhatCannotBeVariedIsNotCalledLucky(t *testing.T) {
	t.Parallel()
	workspace := openLibrary(t)
	stock := engine.Query{SQL: "CREATE FUNCTION stock() AS (SELECT count(*) FROM books)"}
	if _, err := workspace.SaveFunctions(t.Context(), stock); err != nil {
		t.Fatal(err)
	}
	for _, actual := range []string{"SELECT stock()", "SELECT count(*) FROM books WHERE random() < 2"} {
		pair := judge.Pair{Expected: "SELECT count(*) FROM books", Actual: actual, Options: judge.Options{Variants: new(8)}}
		g, err := judge.Compare(t.Context(), workspace, pair)
		if err != nil || g.Verdict != judge.Good || g.Variants != 0 || isLucky(g) {
			t.Errorf("%s gave %+v %v", actual, g, err)
		}
	}
}
