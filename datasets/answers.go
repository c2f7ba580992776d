package datasets

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/phrase"
)

// AddAnswers replaces the benchmark's recorded answers with those of a file: in a benchmark's
// formats matched by id, else by question; in .sql or .txt by position. An error changes nothing.
func (b *Benchmark) AddAnswers(path string, opts Options) error {
	questions := slices.Clone(b.Questions)
	for i := range questions {
		if q := &questions[i]; hasAnswer(*q) {
			q.ClearAnswer()
		}
	}
	var notes []string
	var err error
	predictions := birdPredictions(path, opts)
	switch ext := extension(path); {
	case opts.FollowPaths && filesIn(path) != nil:
		err = answerFromFolder(questions, path, opts)
	case ext == ".sql" || ext == ".txt":
		err = answerByPosition(questions, path, opts)
	case predictions != nil:
		err = answerByNumber(questions, predictions)
	default:
		notes, err = b.answerByName(questions, path, opts)
	}
	if err != nil {
		return inFile(path, err)
	}
	if slices.ContainsFunc(b.Questions, hasAnswer) {
		notes = append(notes, "Its answers replace those in the benchmark file.")
	}
	var unanswered []string
	for _, q := range questions {
		if !hasAnswer(q) {
			unanswered = append(unanswered, grid.Excerpt(q.Question))
		}
	}
	if len(unanswered) > 0 {
		note := fmt.Sprintf("No answer to %d of %d questions: %s.", len(unanswered), len(questions), listed(unanswered))
		notes = append(notes, note)
	}
	for _, note := range notes {
		b.Notes = append(b.Notes, filepath.Base(path)+": "+note)
	}
	b.Questions = questions
	b.Answered = true
	return nil
}

// databaseSuffix is what Spider's and BIRD's tools put after a query.
var databaseSuffix = regexp.MustCompile(`(\t-+ bird -+)?\t([\w.-]+) *$`)

func answerByPosition(questions []Question, path string, opts Options) error {
	text, err := readText(path, opts)
	if err != nil {
		return err
	}
	text = norm.NFC.String(text)
	count := len(questions)
	all, written := countLines(text), countLines(strings.TrimRight(text, " \t\n"))
	if all < count || written > count {
		return fmt.Errorf("it has %s but the benchmark has %s: write one query a line, and a blank line for a missing answer",
			phrase.Count(written, "line"), phrase.Count(count, "question"))
	}
	lines := strings.SplitN(text, "\n", count+1)[:count]
	allSuffixed := !slices.ContainsFunc(lines, func(line string) bool {
		return strings.TrimSpace(line) != "" && !databaseSuffix.MatchString(line)
	})
	for i, line := range lines {
		// A tab may also be a space inside a query, so the last word must be known for a database.
		m := databaseSuffix.FindStringSubmatch(line)
		catalog := questions[i].Catalog
		if m != nil && (strings.EqualFold(m[2], catalog) || catalog == "" && allSuffixed) {
			line = strings.TrimSuffix(line, m[0])
		}
		questions[i].ActualSQL = strings.TrimSpace(line)
	}
	return nil
}

func countLines(text string) int {
	if text == "" {
		return 0
	}
	return strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
}

func (b *Benchmark) answerByName(questions []Question, path string, opts Options) ([]string, error) {
	file, err := readAnswers(path, opts)
	if err != nil {
		return nil, err
	}
	m := newMatcher(questions, file)
	var strays []string
	for a, answer := range file.questions {
		i, err := m.match(a)
		if err != nil {
			return nil, err
		}
		if i < 0 {
			strays = append(strays, file.place(a))
			continue
		}
		questions[i].ActualSQL = answer.ActualSQL
		questions[i].ActualAnswer = answer.ActualAnswer
		questions[i].ActualResult = answer.ActualResult
		if answer.Label != "" {
			questions[i].Label = answer.Label
		}
	}
	if len(strays) == len(file.questions) {
		return nil, errors.New("none of its answers has the id or the question of a row of the benchmark")
	}
	if len(strays) > 0 {
		note := fmt.Sprintf("Answers left out because they match no question (%d): %s.", len(strays), listed(strays))
		file.notes = append(file.notes, note)
	}
	if len(m.reworded) > 0 {
		file.notes = append(file.notes, "Matched by id although the question is worded differently: "+listed(m.reworded)+".")
	}
	return file.notes, b.refuseExpected(questions, file)
}

func readAnswers(path string, opts Options) (*questionFile, error) {
	file, err := readQuestionFile(path, answerColumns, opts)
	if err != nil {
		return nil, err
	}
	var plain, vague bool
	for key, c := range file.columns {
		if c == colActualSQL || c == colActualAnswer {
			isVague := answerColumns[key].rank == vagueName
			plain = plain || !isVague
			vague = vague || isVague
		}
	}
	switch {
	case len(file.questions) == 0:
		return nil, errors.New("there are no answers in it")
	case !plain && !vague && !file.has(colActualResult):
		return nil, fmt.Errorf("no column is named actual_sql or actual_answer; found %s", listed(file.headers))
	case !file.has(colID) && !file.has(colQuestion):
		return nil, fmt.Errorf("no column is named id or question, to match answers by; found %s", listed(file.headers))
	case plain && vague:
		// Beside actual_answer, a column named query is the benchmark's own.
		return readQuestionFile(path, sharedColumns, opts)
	}
	return file, nil
}

// refuseExpected stops a copy of the benchmark from passing as answers, which would make all of them good.
func (b *Benchmark) refuseExpected(questions []Question, file *questionFile) error {
	for _, header := range file.headers {
		actual := file.columns[headerKey(header)]
		expected := b.headers[headerKey(header)]
		if actual == "" || expected == "" || actual == expected {
			continue
		}
		differs := slices.ContainsFunc(questions, func(q Question) bool {
			answer := FieldNamed(string(actual)).Text(&q)
			return answer != "" && answer != FieldNamed(string(expected)).Text(&q)
		})
		if !differs {
			return fmt.Errorf("column %s repeats the benchmark's own %s: if it really holds the agent's answers, name it %s",
				header, expected, actual)
		}
		note := fmt.Sprintf("Column %s is read as the agent's answer here, and as %s in the benchmark.", header, expected)
		file.notes = append(file.notes, note)
	}
	return nil
}
