package figures

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
)

var (
	sentenceBreak = regexp.MustCompile(`[;\n]|[.!?]\s`)
	clauseBreak   = regexp.MustCompile(`(?i),\s|\b(and|but|while|whereas|ahead of|followed by|against|versus|vs)\b`)
)

// Placing says how the figures of an answer stand to the rows of a query.
type Placing struct {
	Labelled  bool     // the rows have labels and figures, and the answer names a label; else the rest is empty
	Cells     []Placed // every figure of the rows
	Strangers []string // the answer's figures that are neither in the rows nor in the question
}

// Placed is a figure of a row, and what the answer does with it.
type Placed struct {
	Text, Label string
	Row         int
	Named       bool // the answer has the row's labels
	Given       bool // it has the figure
	WithLabel   bool // it gives the figure for that row
}

// Place finds out which of the rows' labels each figure of an answer is given for. An empty cell is NULL.
func Place(question string, rows [][]string, answer string) Placing {
	answer = strings.ToValidUTF8(answer, " ")
	t := tableOf(rows)
	marks := t.marksIn(answer, scaleAskedFor(question))
	named := map[label]bool{}
	for _, m := range marks {
		if m.label != nil {
			named[*m.label] = true
		}
	}
	if len(named) == 0 || t.cells == nil {
		return Placing{}
	}
	placing := Placing{Labelled: true, Strangers: strangers(marks, read(question))}
	for _, c := range t.cells {
		isNamed := lists.All(t.labelsOf(c.row), func(l label) bool { return named[l] })
		placing.Cells = append(placing.Cells, Placed{Text: c.Text, Label: t.titleOf(c.row), Row: c.row, Named: isNamed})
	}
	marks = slices.DeleteFunc(marks, func(m mark) bool { return m.label == nil && m.cells == nil })
	subject := subject{}
	for _, piece := range piecesOf(answer, marks) {
		subject.walk(labelsFirst(piece), func(figure mark) {
			for _, i := range figure.cells {
				placed := &placing.Cells[i]
				placed.Given = true
				placed.WithLabel = placed.WithLabel || subject.fits(rows[placed.Row])
			}
		})
	}
	return placing
}

func strangers(marks []mark, asked []Figure) (texts []string) {
	for _, m := range marks {
		inDigits := strings.ContainsAny(m.figure.Text, "0123456789")
		isAsked := slices.ContainsFunc(asked, func(f Figure) bool { return m.figure.states(f, 1) })
		if inDigits && m.cells == nil && !isAsked {
			texts = append(texts, m.figure.Text)
		}
	}
	return texts
}

func isLabel(m mark) bool  { return m.label != nil }
func isFigure(m mark) bool { return m.label == nil }

// piecesOf parts marks into sentences, and those into clauses that have both a label and a figure.
func piecesOf(answer string, marks []mark) (pieces [][]mark) {
	for _, sentence := range split(answer, marks, sentenceBreak) {
		var piece []mark
		rest := sentence
		for _, clause := range split(answer, sentence, clauseBreak) {
			piece = append(piece, clause...)
			rest = rest[len(clause):]
			isWhole := slices.ContainsFunc(piece, isLabel) && slices.ContainsFunc(piece, isFigure)
			if len(rest) == 0 || isWhole && slices.ContainsFunc(rest, isLabel) && !goesOn(piece, rest) {
				pieces = append(pieces, piece)
				piece = nil
			}
		}
	}
	return pieces
}

// goesOn reports whether a piece stops in the middle of a list, as "7 and 5 for Chai" does before "and Mocha".
func goesOn(piece, rest []mark) bool {
	endsInLabel := isLabel(piece[len(piece)-1])
	return endsInLabel && !slices.ContainsFunc(rest, isFigure)
}

// split parts marks wherever the text between two has a match.
func split(answer string, marks []mark, at *regexp.Regexp) (parts [][]mark) {
	start := 0
	for i := range marks {
		if i == len(marks)-1 || at.MatchString(answer[marks[i].end:marks[i+1].start]) {
			parts = append(parts, marks[start:i+1])
			start = i + 1
		}
	}
	return parts
}

// labelsFirst turns a piece such as "7 for Chai" so that its figures follow their labels.
func labelsFirst(piece []mark) []mark {
	first := slices.IndexFunc(piece, isLabel)
	switch {
	case first <= 0:
		return piece
	case isLabel(piece[len(piece)-1]):
		turned := slices.Clone(piece)
		slices.Reverse(turned)
		return turned
	}
	labels, rest := leading(piece[first:], isLabel)
	return slices.Concat(labels, piece[:first], rest)
}

func leading(marks []mark, is func(mark) bool) (run, rest []mark) {
	n := 0
	for n < len(marks) && is(marks[n]) {
		n++
	}
	return marks[:n], marks[n:]
}

// subject is what an answer is speaking of: for each label column, the values that it named last.
type subject map[int][]string

// walk calls visit for each figure of a piece, while the subject is that figure's.
func (s subject) walk(piece []mark, visit func(figure mark)) {
	for len(piece) > 0 {
		var labels, figures []mark
		labels, piece = leading(piece, isLabel)
		figures, piece = leading(piece, isFigure)
		named := subject{}
		for _, m := range labels {
			if !slices.Contains(named[m.label.column], m.label.text) {
				named[m.label.column] = append(named[m.label.column], m.label.text)
			}
		}
		maps.Copy(s, named)
		listed := maps.Clone(s)
		for i, figure := range figures {
			for column, values := range listed {
				if len(values) == len(figures) { // "Chai and Mocha sold 7 and 5"
					s[column] = values[i : i+1]
				}
			}
			visit(figure)
		}
		maps.Copy(s, listed)
	}
}

func (s subject) fits(row []string) bool {
	for column, values := range s {
		if !slices.Contains(values, row[column]) {
			return false
		}
	}
	return len(s) > 0
}
