package spec

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/result"
)

// Chart says how to draw a table. Columns are given by position, as their names can repeat.
type Chart struct {
	Type  string `json:"type" enum:"bar,line,scatter"`
	X     int    `json:"x"`
	Y     []int  `json:"y"`
	Label *int   `json:"label,omitempty" doc:"In a scatter chart, the column that names each point"`
}

var (
	periodName = regexp.MustCompile(`(?i)(^|[_ ])(year|quarter|month|week|day|hour)$`)
	// periodCall matches the name that DuckDB gives to the likes of year(day) and extract(year FROM day).
	periodCall = regexp.MustCompile(`(?i)^(cast\()?(main\.)?"?(year|quarter|month|week|day|hour|date_?part)"?\([^()]*\)[\w )]*$`)
	keyName    = regexp.MustCompile(`(?i:(^|[_ ])id)$|[a-z]I[dD]$`)
)

// ChartOf returns the chart that suits a table's shape: a label or period, then measures. It may be nil.
func ChartOf(table *result.Document) *Chart {
	const mostBars = 30
	if table == nil || table.Truncated || len(table.Rows) < 2 || len(table.Columns) < 2 {
		return nil
	}
	chart := &Chart{X: -1}
	var key *int
	for i, column := range table.Columns {
		switch {
		case keyName.MatchString(column.Name):
			key = cmp.Or(key, &i)
		case column.Kind().IsNumber() && !isPeriod(column):
			chart.Y = append(chart.Y, i)
		case chart.X >= 0:
			return nil // two labels need more than one axis
		default:
			chart.X = i
		}
	}
	switch {
	case chart.X < 0 && key == nil && len(chart.Y) > 1 && startsWithYears(table):
		return &Chart{Type: "line", X: 0, Y: chart.Y[1:]}
	case chart.X < 0 && len(chart.Y) == 2:
		return &Chart{Type: "scatter", X: chart.Y[0], Y: chart.Y[1:], Label: key}
	case chart.X < 0 || chart.Y == nil:
		return nil
	case isPeriod(table.Columns[chart.X]):
		chart.Type = "line"
	case len(table.Rows) <= mostBars:
		chart.Type = "bar"
	default:
		return nil
	}
	return chart
}

func isPeriod(column result.Column) bool {
	isTime := slices.Contains([]result.Kind{result.Date, result.Timestamp}, column.Kind())
	return isTime || periodName.MatchString(column.Name) || periodCall.MatchString(column.Name)
}

// startsWithYears reports whether the first column has another year in each row, whatever its name.
func startsWithYears(table *result.Document) bool {
	seen := map[int]bool{}
	for _, row := range table.Rows {
		year, err := strconv.Atoi(result.CellOf(row[0]).Text)
		if err != nil || year < 1900 || year > 2100 || seen[year] {
			return false
		}
		seen[year] = true
	}
	return true
}

// Spell writes a table's first rows as text, a row to a line.
func Spell(table *result.Document, rows int) string {
	if len(table.Rows) == 0 {
		return "No rows match."
	}
	var lines []string
	for _, row := range table.Rows[:min(len(table.Rows), rows)] {
		cells := lists.Times(len(row), func(i int) string {
			return table.Columns[i].Name + ": " + phrase.Excerpt(result.CellOf(row[i]).Text, 100)
		})
		lines = append(lines, strings.Join(cells, ", "))
	}
	if more := len(table.Rows) - rows; table.Truncated {
		lines = append(lines, "(and more rows)")
	} else if more > 0 {
		lines = append(lines, fmt.Sprintf("(and %d more)", more))
	}
	return strings.Join(lines, "\n")
}
