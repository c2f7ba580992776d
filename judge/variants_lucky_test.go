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
	files["fines"] = "id,member_id,days,rate,amount,charged,paid,status,stars\n"
	files["bills"] = "id,total,billed\n"
	files["lines"] = "id,bill_id,cost,shipped\n"
	for i := range 120 {
		day := func(later int) string {
			return time.Date(2025, 1, 1+3*i+later, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		}
		days, rate, paid, status := 1+i%11, 0.25*float64(1+i%7), day(i%9), "paid"
		if i%3 == 0 {
			paid, status = "", []string{"open", "waived"}[i%2]
		}
		files["fines"] += fmt.Sprintf("%d,%d,%d,%g,%g,%s,%s,%s,%d\n",
			i, 1+i%4, days, rate, float64(days)*rate, day(0), paid, status, 1+i%5)
		files["bills"] += fmt.Sprintf("%d,%d,%s\n", i, 3*i+12, day(0))
		files["lines"] += fmt.Sprintf("%d,%d,%d,%s\n%d,%[2]d,%[6]d,%[4]s\n", 2*i, i, i+5, day(i%4), 2*i+1, 2*i+7)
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
		pair.Dialect = strings.TrimSpace(cells[1])
		g, err := judge.Compare(t.Context(), workspace, pair)
		isFlagged := g.Verdict == judge.NeedsReview && g.Reason == "lucky_pass" && isLucky(g)
		if err != nil || lucky && !isFlagged || !lucky && (g.Verdict != judge.Good || g.Variants < 8 && !g.SameLogic) {
			t.Errorf("%s\ngave %s on %d variants: %v %v", line, g.Verdict, g.Variants, g.Explanation, err)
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
	g, err := judge.Compare(t.Context(), workspace, judge.Pair{Expected: "SELECT count(*) FROM books", Actual: "SELECT stock()"})
	if err != nil || g.Verdict != judge.Good || g.Variants != 0 || isLucky(g) {
		t.Errorf("got %+v %v", g, err)
	}
}

func TestOtherRulesOnlyWarnOfLuckAndOnlyIfAsked(t *testing.T) {
	t.Parallel()
	pair := judge.Pair{Expected: "SELECT name FROM drinks WHERE price > 4", Actual: "SELECT name FROM drinks WHERE price >= 4"}
	for _, pair.Rules = range []string{"literal", "genie", "spider"} {
		for _, pair.Variants = range []*int{nil, new(8)} {
			g, err := judge.Compare(t.Context(), sharedCafe(t), pair)
			if err != nil || g.Verdict != judge.Good || isLucky(g) != (pair.Variants != nil) {
				t.Errorf("%s gave %+v %v", pair.Rules, g, err)
			}
		}
	}
}
