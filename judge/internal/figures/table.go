package figures

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
)

var year = regexp.MustCompile(`^(19|20)\d\d$`)

// table is a query's rows, as figures and the labels that tell whose they are.
type table struct {
	rows         [][]string
	labelColumns []int
	cells        []cell // of the other columns
}

type cell struct {
	Figure
	row int
}

// label is a value of a label column.
type label struct {
	column int
	text   string
}

// tableOf takes the columns of text, dates and years for labels, unless they are the same in every row.
func tableOf(rows [][]string) table {
	t := table{rows: rows}
	if len(rows) == 0 {
		return t
	}
	for column := range rows[0] {
		var numbers []cell
		hasText, onlyYears, varies := false, true, false
		for i, row := range rows {
			text := row[column]
			varies = varies || text != rows[0][column]
			onlyYears = onlyYears && year.MatchString(text)
			if figure, ok := soleFigure(text); ok && figure.dates == nil {
				numbers = append(numbers, cell{figure, i})
			} else if text != "" {
				hasText = true
			}
		}
		if !hasText && !onlyYears {
			t.cells = append(t.cells, numbers...)
		} else if varies {
			t.labelColumns = append(t.labelColumns, column)
		}
	}
	return t
}

func soleFigure(text string) (Figure, bool) {
	figures := read(text)
	if len(figures) != 1 || !OnlyFigures(text) {
		return Figure{}, false
	}
	return figures[0], true
}

func (t table) labelsOf(row int) []label {
	return lists.Map(t.labelColumns, func(column int) label { return label{column, t.rows[row][column]} })
}

func (t table) titleOf(row int) string {
	return strings.Join(lists.Map(t.labelsOf(row), func(l label) string { return l.text }), ", ")
}

// mark is a place in an answer that has a label, or else a figure.
type mark struct {
	span
	label  *label
	figure Figure
	cells  []int // those that the figure states
}

// marksIn returns the labels and figures of an answer, in order.
func (t table) marksIn(answer string, askedScale float64) []mark {
	figures := append(read(answer), readWords(answer)...)
	marks := t.labelsIn(answer, figures)
	for _, figure := range figures {
		marks = append(marks, mark{span: figure.span, figure: figure})
	}
	// Of marks that overlap, the first and longest stays: "Store 12" is no figure, and "North East" is not "East".
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var kept []mark
	for _, m := range marks {
		if len(kept) > 0 && m.start < kept[len(kept)-1].end {
			continue
		}
		for i, c := range t.cells {
			if m.label == nil && m.figure.states(c.Figure, askedScale) {
				m.cells = append(m.cells, i)
			}
		}
		kept = append(kept, m)
	}
	return kept
}

func (t table) labelsIn(answer string, figures []Figure) (marks []mark) {
	lowered := lower(answer)
	seen := map[label]bool{}
	for row := range t.rows {
		for _, l := range t.labelsOf(row) {
			if seen[l] {
				continue
			}
			seen[l] = true
			for _, place := range placesOf(l.text, answer, lowered, figures) {
				marks = append(marks, mark{span: place, label: &l})
			}
		}
	}
	return marks
}

func placesOf(text, answer, lowered string, figures []Figure) (places []span) {
	when, isTime := soleFigure(text)
	switch {
	case !isTime && len(text) <= len("IN"): // in another case, so short a label is an ordinary word
		return mentions(answer, text)
	case !isTime:
		return mentions(lowered, lower(text))
	}
	for _, figure := range figures {
		if figure.states(when, 1) {
			places = append(places, figure.span)
		}
	}
	return places
}
