package cli

import (
	"encoding/json"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
)

// grid is a table for the terminal.
type grid struct {
	header []string
	right  []bool // which columns are aligned right; may be short
	rows   [][]string
}

func (g *grid) add(cells ...any) { g.rows = append(g.rows, lists.Map(cells, cellText)) }

// cellText writes text as it is, and any other value as JSON does.
func cellText(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	if value == nil {
		return "NULL"
	}
	text, _ := json.Marshal(value) // it came from JSON or is bound for it
	return string(text)
}

var lineBreaks = strings.NewReplacer("\n", `\n`, "\t", `\t`)

func (t *terminal) grid(indent string, g grid) {
	// One long cell must not pad every other row.
	const widest = 80
	lines := append([][]string{g.header}, g.rows...)
	widths := make([]int, len(g.header))
	for _, line := range lines {
		for i, cell := range line {
			widths[i] = max(widths[i], min(widest, lipgloss.Width(lineBreaks.Replace(printable(cell)))))
		}
	}
	for n, line := range lines {
		cells := make([]string, len(line))
		for i, cell := range line {
			cell = lineBreaks.Replace(printable(cell))
			padding := strings.Repeat(" ", max(0, widths[i]-lipgloss.Width(cell)))
			cells[i] = cell + padding
			if i < len(g.right) && g.right[i] {
				cells[i] = padding + cell
			}
		}
		text := styled(strings.TrimRight(strings.Join(cells, "  "), " "))
		if n == 0 {
			text = t.bold(string(text))
		}
		t.say("%s%s", indent, text)
	}
}

func rowGrid(columns []result.Column, rows [][]any) (g grid) {
	for _, column := range columns {
		g.header = append(g.header, column.Name)
		g.right = append(g.right, column.Kind().IsNumber())
	}
	for _, row := range rows {
		g.add(row...)
	}
	return g
}
