package claims

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/assay-eval/assay/datasets"
)

// source makes rows of lines with | between the cells.
func source(sql string, lines ...string) Source {
	rows := &datasets.Rows{Columns: strings.Split(lines[0], "|")}
	for _, line := range lines[1:] {
		var row []any
		for cell := range strings.SplitSeq(line, "|") {
			if number, err := strconv.ParseFloat(cell, 64); err == nil {
				row = append(row, number)
			} else if cell == "" {
				row = append(row, nil)
			} else {
				row = append(row, cell)
			}
		}
		rows.Rows = append(rows.Rows, row)
	}
	return Source{Name: "query 1", SQL: sql, Rows: rows}
}

var (
	segments = source("", "segment|revenue|orders", "Wholesale|87010.47|27", "Retail|62167.87|21", "Online|27652.85|12")
	quarters = source("", "year|quarter|revenue", "2024|1|14200.5", "2024|2|22800", "2024|3|18600.25", "2024|4|31800.1",
		"2025|1|20400", "2025|2|41100.4", "2025|3|25240", "2025|4|2800")
	returns = source("", "segment|orders|returned", "Wholesale|27|6", "Retail|21|4", "Online|12|4")
	topFive = source("SELECT name, revenue FROM t ORDER BY 2 DESC LIMIT 5", "name|revenue", "Birch Outfitters|27546.2",
		"Elm & Oak|25384.6", "Alder Cycles|22098", "Kelp Coast|21092.4", "Dune Sports|20606.3")
	regions = source("", "region|month|sales", "North|2025-01-01|1200", "North|2025-02-01|1500", "North|2025-03-01|1350",
		"South|2025-01-01|900", "South|2025-02-01|700", "South|2025-03-01|1610")
	years = source("", "category|revenue_2024|revenue_2025|growth_pct", "Bikes|50400|61200|21.4", "Parts|18300|16950|-7.4",
		"Clothing|9100|13880|52.5")
	tickets = source("", "team|tickets|avg_hours|reopen_rate",
		"Billing|412|5.25|0.081", "Access|268|11.4|0.142", "Devices|95|30.75|0.053")
	budget = source("", "department|actual|budget", "Sales|482000|450000", "Support|191500|205000", "Legal|77250|75000")
	single = source("", "total_revenue|order_count", "176831.19|60")
)

// A claim that must hold is marked {+so}, one that is contradicted {-so}, and one that is unsupported {?so}.
var marked = regexp.MustCompile(`\{([-+?])([^}]*)\}`)

// expect checks reports that are marked. Any claim that is not marked must hold.
func expect(t *testing.T, question string, sources []Source, reports ...string) {
	t.Helper()
	for _, report := range reports {
		text := marked.ReplaceAllString(report, "$2")
		claims := findingsOf(Report{Text: text, Question: question, Sources: sources}).Claims
		wanted := map[int]string{}
		for _, at := range marked.FindAllStringSubmatchIndex(report, -1) {
			wanted[len([]rune(marked.ReplaceAllString(report[:at[0]], "$2")))] = report[at[2]:at[3]]
		}
		var faults []string
		for _, c := range claims {
			mark := map[Status]string{Found: "+", Derived: "+", Contradicted: "-", Unsupported: "?"}[c.Status]
			if want, isMarked := wanted[c.Start]; mark != want && (isMarked || mark != "+") {
				faults = append(faults, fmt.Sprintf("%q is %s: %s", c.Text, c.Status, c.Working))
			}
			delete(wanted, c.Start)
		}
		for start := range wanted {
			faults = append(faults, fmt.Sprintf("no claim at %.15q", string([]rune(text)[start:])))
		}
		if faults != nil {
			t.Errorf("%s\n\t%s", report, strings.Join(faults, "\n\t"))
		}
	}
}

func one(s Source) []Source { return []Source{s} }
