package claims

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/enginetest"
)

func TestAClaimHasItsPlaceItsWorkingAndItsCells(t *testing.T) {
	const text = "📈 Wholesale has 61% of the total."
	claims := Check(Report{Text: text, Question: "Revenue?", Sources: one(segments)}).Claims
	if len(claims) != 1 {
		t.Fatalf("got %+v", claims)
	}
	c := claims[0]
	first := ClaimCell{"query 1", 1, "Wholesale", "revenue", "87010.47"}
	if string([]rune(text)[c.Start:c.End]) != "61%" || c.Cells[0] != first {
		t.Errorf("got %+v", c)
	}
	const want = "“61%” in “📈 Wholesale has 61% of the total”: " +
		"the share of revenue for Wholesale is 87,010.47 / 176,831.19 = 49.21%"
	if got := c.Describe(text); got != want {
		t.Errorf("got %s", got)
	}
}

func TestTooLongAReportIsNotChecked(t *testing.T) {
	found := Check(Report{Text: strings.Repeat("Retail had 5 orders. ", Longest/10), Sources: one(segments)})
	if found.Unchecked != "it is over 100 kB" || found.Claims != nil {
		t.Errorf("got %d claims", len(found.Claims))
	}
}

var everySource = []Source{segments, quarters, returns, topFive, regions, years, tickets, budget, single,
	source("", "region|sales"), source("", "day|region|n", "2025-01-01||", "|North|1", "||")}

func checkPlaces(t *testing.T, text string, sources []Source) {
	end := 0
	for _, c := range findingsOf(Report{Text: text, Question: "Why?", Sources: sources}).Claims {
		if c.Start < end || string([]rune(text)[c.Start:c.End]) != c.Text {
			t.Fatalf("%+v is not in its place in %q", c, text)
		}
		end = c.End
		c.Describe(text)
	}
}

var jumble = strings.Fields(`Wholesale Retail Online North South Bikes Billing Sales Q1 Q2 2024 2025 January March 2025-01-01
	revenue orders returns budget growth rate share average per segments months quarters rose fell from to by than more less
	largest smallest top second followed next ahead of between and together rest every it that is the of in vs all not
	3 12 27 49% +5% -7.4% $87K 1,500 twice half , , . . : ( ) | | → ## - ** omzet steeg daalde um höchsten`)

func TestAnyJumbleOfWordsIsChecked(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		var text strings.Builder
		for range 1 + random.IntN(25) {
			text.WriteString(jumble[random.IntN(len(jumble))] + []string{" ", " ", " ", " ", " ", " ", "\n", ""}[random.IntN(8)])
		}
		first := random.IntN(len(everySource))
		checkPlaces(t, text.String(), everySource[first:min(len(everySource), first+1+random.IntN(2))])
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(strings.Join(jumble, " "), uint8(0))
	f.Add("| Region | Jan |\n|-|-|\n| North | 1,200 |\nNorth fell 5% in March, followed by South.", uint8(4))
	f.Fuzz(func(t *testing.T, text string, which uint8) {
		checkPlaces(t, strings.ToValidUTF8(text, ""), one(everySource[int(which)%len(everySource)]))
	})
}

// BenchmarkCheck sets a report of 500 words over 10,000 rows against the query that gets those rows.
func BenchmarkCheck(b *testing.B) {
	const sentences = "%[1]s made $12,400 from 31 orders, or 2%% of the total. It is the largest, and rose 8%% in March 2025. " +
		"It sold more than %[2]s, by about $5K, and its average order is worth $400. Total revenue was $9.1M in 2025.\n\n"
	const measures = ", round(100 + hash(range) % 1000000 / 100, 2) AS revenue, 1 + hash(range, 1) % 50 AS orders " +
		"FROM range(10000)"
	workspace := enginetest.Workspace(b)
	for name, labels := range map[string]string{
		"names":            "'Store ' || range AS store",
		"names and months": "'Store ' || (range // 25) AS store, DATE '2024-01-01' + INTERVAL (range % 25) MONTH AS month",
		"names and days":   "'Store ' || (range // 500) AS store, DATE '2024-01-01' + (range % 500)::INT AS day",
	} {
		rows := func() *datasets.Rows {
			table, err := workspace.Query(b.Context(), engine.Query{SQL: "SELECT " + labels + measures})
			if err != nil {
				b.Fatal(err)
			}
			return table.Document().AsRows()
		}
		report := Report{Sources: []Source{{Name: "query 1", Rows: rows()}}}
		for i := 0; len(strings.Fields(report.Text)) < 500; i++ {
			report.Text += fmt.Sprintf(sentences, fmt.Sprint("Store ", i), fmt.Sprint("Store ", i+1))
		}
		b.Run(name+"/query", func(b *testing.B) {
			for b.Loop() {
				rows()
			}
		})
		b.Run(name+"/claims", func(b *testing.B) {
			for b.Loop() {
				Check(report)
			}
		})
	}
}
