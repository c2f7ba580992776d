// Package datasets reads the files that people bring: benchmarks of questions,
// an agent's recorded answers, and tables of data.
package datasets

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/option"
)

// The limits that apply unless Options sets others.
const (
	DefaultMaxQuestions = 100_000
	DefaultMaxBytes     = 256_000_000
)

// ErrLimit is in the chain of every error about input past a stated size.
// Other errors mean that the input is wrong or cannot be opened.
var ErrLimit = grid.ErrLimit

// Options says how to read a benchmark or answers file. The zero value has the defaults.
type Options struct {
	Encoding     string // of a text file with no byte order mark; UTF-8 if empty
	MaxQuestions int
	MaxBytes     int64  // of the file, also once it is unzipped or its aliases are expanded
	Dialect      string // of the queries to take, from a file that has several
	// FollowPaths lets a file name others, for Benchmark.ReadResults. Never set it for a file that was uploaded.
	FollowPaths bool
	// OnRead, if set, is told each file that is read.
	OnRead func(path string)
}

func (o Options) maxQuestions() int { return cmp.Or(o.MaxQuestions, DefaultMaxQuestions) }
func (o Options) maxBytes() int64   { return cmp.Or(o.MaxBytes, DefaultMaxBytes) }

// Benchmark is a set of questions, each with an id of its own.
type Benchmark struct {
	Name      string
	Questions []Question
	Answered  bool     // answers were recorded, so no agent is needed
	IsPart    bool     // it has only some of the questions
	Notes     []string // what the user should be told about the files

	headers map[string]column // what each header of its file was read as
}

// ReadBenchmark reads a CSV, TSV, Excel, JSON, JSON lines or YAML file of questions.
func ReadBenchmark(path string, opts Options) (*Benchmark, error) {
	file, err := readQuestionFile(path, benchmarkColumns, opts)
	if err != nil {
		return nil, inFile(path, err)
	}
	if len(file.questions) > 0 && !file.has(colQuestion) {
		return nil, fmt.Errorf("%s: no column is named question; found %s", path, listed(file.headers))
	}
	b := &Benchmark{
		Name:      strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)),
		Questions: file.questions,
		Answered:  file.has(colActualSQL) || file.has(colActualAnswer) || file.has(colActualResult),
		Notes:     file.notes,
		headers:   file.columns,
	}
	if err := b.validate(file.place); err != nil {
		return nil, inFile(path, err)
	}
	return b, nil
}

// HasColumn reports whether the benchmark's file has a column, such as tags, under any of its names.
func (b *Benchmark) HasColumn(name string) bool {
	return slices.Contains(slices.Collect(maps.Values(b.headers)), column(name))
}

// NewBenchmark checks questions as ReadBenchmark does and gives ids to those that have none.
func NewBenchmark(name string, questions []Question) (*Benchmark, error) {
	if len(questions) > DefaultMaxQuestions {
		return nil, tooManyQuestions(DefaultMaxQuestions)
	}
	b := &Benchmark{Name: name, Questions: slices.Clone(questions), Answered: slices.ContainsFunc(questions, hasAnswer)}
	if err := b.validate(func(i int) string { return fmt.Sprintf("question %d", i+1) }); err != nil {
		return nil, err
	}
	for i := range b.Questions {
		for _, rows := range b.Questions[i].results() {
			if err := rows.Check(); err != nil {
				return nil, fmt.Errorf("question %d: %w", i+1, err)
			}
		}
	}
	return b, nil
}

func tooManyQuestions(limit int) error {
	return grid.Limitf("more than the limit of %s questions: split the benchmark or raise %s",
		humanize.Comma(int64(limit)), option.Flag("max-questions"))
}

func hasAnswer(q Question) bool {
	return q.ActualSQL != "" || q.ActualAnswer != "" || q.ActualResult != nil
}

// validate checks the questions and fills in ids. place names a question in an error.
func (b *Benchmark) validate(place func(int) string) error {
	if len(b.Questions) == 0 {
		return errors.New("there are no questions in it")
	}
	taken := map[string]int{}
	for i := range b.Questions {
		q := &b.Questions[i]
		q.ID, q.Question = strings.TrimSpace(q.ID), strings.TrimSpace(q.Question)
		if q.Question == "" {
			return fmt.Errorf("%s, column question: it is empty; write the question or remove the row", place(i))
		}
		if err := q.normalise(); err != nil {
			return fmt.Errorf("%s, %w", place(i), err)
		}
		if first, repeat := taken[q.ID]; repeat && q.ID != "" {
			return fmt.Errorf("%s and %s have the same id %s: give each its own", place(first), place(i), grid.Excerpt(q.ID))
		}
		taken[q.ID] = i
	}
	b.fillIDs(taken)
	return nil
}

// IsMadeUp reports whether an id is one that fillIDs gives, and so means nothing to a user.
var IsMadeUp = regexp.MustCompile(`^q[0-9a-f]{10}(-\d+)?$`).MatchString

// fillIDs derives ids from the catalog and the wording, so that they survive reordering and new rows.
func (b *Benchmark) fillIDs(taken map[string]int) {
	repeats := map[string]int{}
	for i := range b.Questions {
		q := &b.Questions[i]
		for q.ID == "" {
			// "And last year?" is another question in each conversation.
			sum := sha256.Sum256([]byte(folded(q.Catalog) + "\x00" + folded(q.Question) + folded(q.Conversation)))
			id := fmt.Sprintf("q%x", sum[:5])
			repeats[id]++
			if repeats[id] > 1 {
				id = fmt.Sprintf("%s-%d", id, repeats[id])
			}
			if _, explicit := taken[id]; !explicit {
				q.ID = id
			}
		}
	}
}
