package claims

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// span is a part of the report, in bytes.
type span struct{ start, end int }

// passage is a sentence, or a cell of a Markdown table.
type passage struct {
	span
	level  int  // of a heading, from 1
	leads  bool // it ends in a colon, or is bold alone on its line
	indent int  // of an item of a list, from 1
	first  bool // of its line

	// A cell is read with its column's header and the other cells of its row.
	header span
	cells  []span
	grid   int // which of the tables, from 1
	column int
}

// document is a report before it is read with any table.
type document struct {
	figures.Reader
	text, question string
	passages       []passage
	captionScale   float64          // of a line such as "Figures in thousands"
	given          []figures.Figure // in the question, the queries and the ground truth
	answer         []figures.Figure // the expected answer's, if it has just one
	givenText      string
	givenKeys      map[string]bool // of the question's words
	tables         []*table
}

func documentOf(r Report, tables []*table) *document {
	d := &document{Reader: figures.ReaderOf(r.Text, r.Question), text: r.Text, question: r.Question, tables: tables}
	d.passages = passagesOf(r.Text)
	for _, p := range d.passages {
		if line := r.Text[p.start:p.end]; p.grid == 0 && !strings.ContainsAny(line, "123456789") {
			d.captionScale = max(d.captionScale, figures.ScaleIn(line))
		}
	}
	d.givenText = r.Question + "\n" + r.Expected
	for _, t := range tables {
		d.Days = d.Days || t.grain == figures.Day || t.grain == figures.Week
		d.givenText += "\n" + t.SQL
	}
	d.givenText = d.givenText[:min(len(d.givenText), Longest)]
	d.given = lists.Filter(figures.ReaderOf(r.Question, "").Read(d.givenText), func(f figures.Figure) bool {
		return f.Numbers != nil
	})
	if told := figures.ReaderOf(r.Expected, r.Question).Read(r.Expected[:min(len(r.Expected), Longest)]); len(told) == 1 {
		d.answer = told
	}
	d.givenKeys = map[string]bool{}
	for _, key := range keysOf(r.Question) {
		d.givenKeys[key] = true
	}
	return d
}

var (
	heading   = regexp.MustCompile(`^#{1,6} `)
	bullet    = regexp.MustCompile(`^[ \t]*(?:[-*+•]|\d\d?[.)]) +`)
	boldLine  = regexp.MustCompile(`^\*\*[^*]+\*\*:?\s*$`)
	ruleOfRow = regexp.MustCompile(`^[ |:]*-[-+ |:]*\s*$`)
)

func passagesOf(text string) (passages []passage) {
	var header []span
	var tables, start int
	inCode := false
	for line := range strings.Lines(text) {
		at := span{start, start + len(strings.TrimRight(line, "\r\n"))}
		start += len(line)
		line = text[at.start:at.end]
		isFence := strings.HasPrefix(strings.TrimSpace(line), "```")
		inCode = inCode != isFence
		cells := cellsIn(text, at)
		switch {
		case inCode || isFence || ruleOfRow.MatchString(line):
		case len(cells) < 2:
			header = nil
			passages = append(passages, sentencesIn(text, at)...)
		case header == nil:
			header = cells
			tables++
		default:
			for i, cell := range cells[:min(len(cells), len(header))] {
				passages = append(passages, passage{span: cell, header: header[i], cells: cells, grid: tables, column: i})
			}
		}
	}
	return passages
}

func cellsIn(text string, line span) (cells []span) {
	start := line.start
	for part := range strings.SplitSeq(text[line.start:line.end], "|") {
		cells = append(cells, span{start, start + len(part)})
		start += len(part) + 1
	}
	isEmpty := func(cell span) bool { return strings.TrimSpace(text[cell.start:cell.end]) == "" }
	if len(cells) > 1 && isEmpty(cells[len(cells)-1]) {
		cells = cells[:len(cells)-1]
	}
	if len(cells) > 1 && isEmpty(cells[0]) {
		cells = cells[1:]
	}
	return cells
}

var sentenceEnd = regexp.MustCompile(`[.!?][*_)"”]*\s+`)

func sentencesIn(text string, line span) (sentences []passage) {
	written := text[line.start:line.end]
	p := passage{span: line, first: true, level: max(0, len(heading.FindString(written))-1)}
	if marker := bullet.FindString(written); marker != "" {
		p.indent = 1 + len(marker) - len(strings.TrimLeft(marker, " \t"))
		p.start += len(marker)
	}
	for _, at := range sentenceEnd.FindAllStringIndex(written, -1) {
		if line.start+at[0] > p.start && endsSentence(written[:at[0]], written[at[1]:]) {
			p.end = line.start + at[0] + 1
			sentences = append(sentences, p)
			p.start, p.first = line.start+at[1], false
		}
	}
	p.end = line.end
	p.leads = strings.HasSuffix(strings.TrimRight(written, "* "), ":") || boldLine.MatchString(text[p.start:p.end]) && p.first
	if strings.TrimSpace(text[p.start:p.end]) == "" {
		return sentences
	}
	return append(sentences, p)
}

// endsSentence tells a full stop from that of "approx. 5", "J. Smith" and "3. Quartal".
func endsSentence(before, after string) bool {
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, `*_"“(`))
	last := before[strings.LastIndexAny(before, " (*")+1:]
	following, _, _ := strings.Cut(strings.ToLower(after), " ")
	means := func(word string, cues ...language.Cue) bool {
		return lists.Find(language.All(), func(l *language.Language) bool { return l.Meaning(word).Has(cues...) }) != nil
	}
	switch {
	case unicode.IsLower(next), strings.HasPrefix(after, "(") && !unicode.IsUpper(next):
		return false
	case utf8.RuneCountInString(last) == 1 && unicode.IsLetter([]rune(last)[0]):
		return false
	case len(last) <= 2 && strings.Trim(last, "0123456789") == "" && last != "":
		return !means(strings.Trim(following, ".,*"), language.MonthName, language.Duration, language.Position) ||
			language.English().Meaning(strings.Trim(following, ".,*")) != nil
	}
	if means(strings.ToLower(last), language.Magnitude) && means(strings.Trim(following, ".,*)"), language.Currency) {
		return false
	}
	if unicode.IsUpper(next) {
		return !slices.Contains([]string{"St", "Dr", "Mr", "Mrs", "Ms", "vs"}, last)
	}
	shortened := []language.Cue{language.Hedge, language.Against, language.Magnitude, language.MonthName, language.Position}
	return !means(strings.ToLower(last), shortened...)
}
