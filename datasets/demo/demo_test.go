package demo_test

import (
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/demo"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rows(files demo.Files, table string) [][]string {
	text := must(os.ReadFile(filepath.Join(files.Data, table+".csv")))
	return must(csv.NewReader(strings.NewReader(string(text))).ReadAll())[1:]
}

func byID(files demo.Files, table string) map[string][]string {
	index := map[string][]string{}
	for _, row := range rows(files, table) {
		index[row[0]] = row
	}
	return index
}

func largest(totals map[string]int) string {
	return slices.MaxFunc(slices.Collect(maps.Keys(totals)), func(a, b string) int { return totals[a] - totals[b] })
}

func TestProseAnswersAreTrueOfTheData(t *testing.T) {
	t.Parallel()
	files := must(demo.Write(t.TempDir()))
	orders := byID(files, "orders")
	products := byID(files, "products")
	stores := byID(files, "stores")
	calendar := byID(files, "calendar")
	byStore := map[string]int{}
	byStatus := map[string]int{}
	byYear := map[string]int{}
	byCategory := map[string]int{}
	for _, order := range orders {
		byStore[order[2]]++
		byStatus[order[5]]++
	}
	online := byStore[""]
	delete(byStore, "")
	for _, line := range rows(files, "order_lines") {
		if order := orders[line[0]]; order[5] == "completed" {
			cents := must(strconv.Atoi(line[3])) * must(strconv.Atoi(strings.Replace(line[4], ".", "", 1)))
			byYear[calendar[order[3]][1]] += cents
			byCategory[products[line[2]][2]] += cents
		}
	}
	statuses := fmt.Sprintf(`[{"columns":["status","orders"],"rows":[["completed",%d],["returned",%d],["cancelled",%d]]}]`,
		byStatus["completed"], byStatus["returned"], byStatus["cancelled"])
	want := map[string]string{
		"orders-by-status": statuses,
		"lost-orders":      statuses,
		"order-count":      strconv.Itoa(len(orders)),
		"revenue-2025":     fmt.Sprintf("$%s.%02d", humanize.Comma(int64(byYear["2025"]/100)), byYear["2025"]%100),
		"top-category":     largest(byCategory),
		"return-rate":      fmt.Sprintf("%.2f%%", 100*float64(byStatus["returned"])/float64(len(orders))),
		"online-orders":    strconv.Itoa(online),
		"busiest-store":    stores[largest(byStore)][1],
	}
	got := map[string]string{}
	for _, q := range must(datasets.ReadBenchmark(files.Prose, datasets.Options{})).Questions {
		got[q.ID] = q.ExpectedAnswer + q.ExpectedResult.String()
	}
	if !maps.Equal(got, want) {
		t.Errorf("prose.yaml expects\n%v\nbut the data says\n%v", got, want)
	}
}

func TestDataIsTheSameEverywhere(t *testing.T) {
	t.Parallel()
	files := must(demo.Write(t.TempDir()))
	sum := sha256.New()
	for _, path := range must(filepath.Glob(filepath.Join(files.Data, "*.csv"))) {
		sum.Write(must(os.ReadFile(path)))
	}
	if got, want := fmt.Sprintf("%.8x", sum.Sum(nil)), "f08571d170f6d526"; got != want {
		t.Errorf("checksum %s, want %s", got, want)
	}
	if n := len(rows(files, "order_lines")); n != 100_000 {
		t.Errorf("%d order lines", n)
	}
	calendar := byID(files, "calendar")
	for day, want := range map[string]string{"2025-01-31": "2024 4 12", "2025-02-01": "2025 1 1"} {
		if got := strings.Join(calendar[day][1:4], " "); got != want {
			t.Errorf("fiscal year, quarter and month of %s: %s, want %s", day, got, want)
		}
	}
}

func TestEveryQuestionHasASampleAnswerAndNoVerdict(t *testing.T) {
	t.Parallel()
	b := must(datasets.ReadBenchmark(must(demo.Write(t.TempDir())).Questions, datasets.Options{}))
	if len(b.Questions) != 30 || len(b.Notes) > 0 {
		t.Errorf("%d questions, notes %q", len(b.Questions), b.Notes)
	}
	for _, q := range b.Questions {
		if q.ActualSQL == "" || q.Label != "" {
			t.Errorf("%s: actual_sql %q, label %q", q.ID, q.ActualSQL, q.Label)
		}
	}
}
