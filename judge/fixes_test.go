package judge_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/edit"
)

// openFirm has 16 clients, of whom the last two have no orders, and one to three lines for most orders.
func openFirm(t *testing.T, orders int) *engine.Workspace {
	random := rand.New(rand.NewPCG(2, 6))
	one := func(choices string) string { all := strings.Fields(choices); return all[random.IntN(len(all))] }
	tables := map[string][]string{
		"clients": {"id,name,city"}, "orders": {"id,client_id,state,day,paid,total"}, "lines": {"order_id,units,price"},
	}
	add := func(table, format string, cells ...any) {
		tables[table] = append(tables[table], fmt.Sprintf(format, cells...))
	}
	for id := 1; id <= 16; id++ {
		add("clients", "%d,Client %c,%s", id, 'A'+id, one("Oslo Lima Pune"))
	}
	for id := 1; id <= orders; id++ {
		day := time.Date(2024, 1, 1+random.IntN(730), 0, 0, 0, 0, time.UTC)
		add("orders", "%d,%d,%s,%s,%s,%.2f", id, 1+random.IntN(14), one("sent sent sent open void"),
			day.Format(time.DateOnly), day.AddDate(0, 0, random.IntN(90)).Format(time.DateOnly), 200*random.Float64())
		for range random.IntN(4) {
			add("lines", "%d,%d,%.2f", id, 1+random.IntN(5), 40*random.Float64())
		}
	}
	dir, workspace := t.TempDir(), openCafe(t, engine.Options{Workers: 1})
	for name, rows := range tables {
		if err := os.WriteFile(filepath.Join(dir, name+".csv"), []byte(strings.Join(rows, "\n")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := workspace.Load(t.Context(), []string{dir}, engine.LoadOptions{}); err != nil {
		t.Fatal(err)
	}
	return workspace
}

func mustCompare(t *testing.T, workspace *engine.Workspace, pair judge.Pair) judge.Grade {
	t.Helper()
	g, err := judge.Compare(t.Context(), workspace, pair)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// marked writes a fix's SQL as testdata/fixes.txt has it.
func marked(fix *edit.Fix) string {
	letters := append(strings.Split(fix.SQL, ""), "")
	for _, e := range fix.Edits {
		for _, mark := range e.Marks {
			if mark.Start == mark.End {
				letters[mark.Start] = "¦" + letters[mark.Start]
				continue
			}
			letters[mark.Start] = "«" + letters[mark.Start]
			letters[mark.End] = "»" + letters[mark.End]
		}
	}
	return strings.ReplaceAll(strings.Join(letters, ""), "\n", "⏎")
}

func TestFixes(t *testing.T) {
	t.Parallel()
	const file = "testdata/fixes.txt"
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	workspace := openFirm(t, 120)
	paragraphs := strings.Split(strings.TrimSpace(string(text)), "\n\n")
	for i, paragraph := range paragraphs[1:] {
		fields := fieldsOf(paragraph)
		t.Run(fields["case"], func(t *testing.T) {
			got := checkFix(t, workspace, fields)
			given, want, _ := strings.Cut(paragraph, "\nfixed: ")
			if paragraphs[i+1] = strings.TrimSuffix(given+"\nfixed: "+got, "\nfixed: "); got != want && !*update {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
	if *update {
		if err := os.WriteFile(file, []byte(strings.Join(paragraphs, "\n\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func checkFix(t *testing.T, workspace *engine.Workspace, fields map[string]string) string {
	pair := judge.Pair{Question: fields["question"], Expected: fields["expected"]}
	pair.Actual, pair.Dialect = strings.ReplaceAll(fields["actual"], "⏎", "\n"), fields["dialect"]
	pair.Variants = new(0) // a fix must pass them all the same
	g := mustCompare(t, workspace, pair)
	var kinds []string
	if g.Fix != nil {
		kinds = slices.Sorted(slices.Values(lists.Map(g.Fix.Edits, func(e edit.Edit) string { return string(e.Kind) })))
	}
	if g.Verdict != judge.Bad || strings.Join(kinds, " ") != fields["kinds"] {
		t.Errorf("got %s with %v, want bad with %s: %s", g.Verdict, kinds, fields["kinds"], g.Explanation)
	}
	if g.Fix == nil {
		return ""
	}
	pair.Actual, pair.Variants = g.Fix.SQL, nil
	if fixed := mustCompare(t, workspace, pair); fixed.Verdict != judge.Good {
		t.Errorf("the fix is %s: %s", fixed.Verdict, fixed.Explanation)
	}
	return marked(g.Fix) + "\nsays: " + g.Fix.Summary
}

func TestAFixTakesThePlaceOfTheGuessAndOfNothingElse(t *testing.T) {
	t.Parallel()
	workspace := openFirm(t, 120)
	pair := judge.Pair{
		Expected: "SELECT client_id, count(*) AS n FROM orders WHERE state = 'sent' GROUP BY 1",
		Actual:   "SELECT o.client_id, count(*) AS n FROM orders o GROUP BY 1",
	}
	fixed := mustCompare(t, workspace, pair)
	pair.SkipFixes = new(true)
	guessed := mustCompare(t, workspace, pair)
	const guess = ": a filter may be missing"
	if guessed.Fix != nil || fixed.Fix == nil || !strings.Contains(guessed.Explanation, guess) {
		t.Fatalf("got %+v and %+v", guessed, fixed)
	}
	want := edit.General{After: "orders.state = 'sent'", Tables: []string{"orders"}}
	if got := fixed.Fix.Edits[0].General; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	guessed.Explanation, fixed.Fix = strings.Replace(guessed.Explanation, guess, "", 1), nil
	if !reflect.DeepEqual(fixed, guessed) {
		t.Errorf("got\n%+v, want\n%+v", fixed, guessed)
	}
}

func TestOnLargeDataAFixIsStillRightOnAllOfIt(t *testing.T) {
	t.Parallel()
	workspace := openFirm(t, 210_000)
	// No sample is likely to hold the one order that the second condition is about.
	pair := judge.Pair{
		Expected: "SELECT c.city, count(*) FROM orders o JOIN clients c ON c.id = o.client_id " +
			"WHERE o.state <> 'void' AND o.id <> 123457 AND o.id <> 77 GROUP BY 1",
		Actual: "SELECT city, count(a.id) FROM clients b JOIN orders a ON a.client_id = b.id WHERE a.id <> 77 GROUP BY city",
	}
	first, second := mustCompare(t, workspace, pair).Fix, mustCompare(t, workspace, pair).Fix
	if first == nil || !strings.Contains(first.SQL, "'void'") || !strings.Contains(first.SQL, "123457") {
		t.Fatalf("got %+v", first)
	}
	if !reflect.DeepEqual(first, second) {
		t.Errorf("got %+v, and then %+v", first, second)
	}
}

func TestAFixReadsOnlyWhatItsAskerMay(t *testing.T) {
	t.Parallel()
	workspace := openFirm(t, 120)
	tables, err := workspace.Tables(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	orders := lists.Find(tables, func(table engine.Table) bool { return table.Name == "orders" })
	access := &engine.Access{Tables: []engine.Table{orders.Keeping([]string{"id", "state", "total"})}}
	ctx := engine.Within(t.Context(), func() (*engine.Access, error) { return access, nil })
	pair := judge.Pair{Expected: "SELECT id, state, total FROM orders WHERE total > 50", Actual: "SELECT * FROM orders"}
	g, err := judge.Compare(ctx, workspace, pair)
	if err != nil || g.Fix == nil || g.Fix.SQL != "SELECT * FROM orders WHERE total > 50" {
		t.Errorf("got %+v, %v", g.Fix, err)
	}
}
