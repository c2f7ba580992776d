// Package audit says what can be told of an agent from a log with no ground truth, and drafts a benchmark from it.
package audit

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
)

// These bound the memory of an audit, in bytes.
const (
	mostDistinctText = 256_000_000 // of questions and queries
	mostInOneResult  = 256_000     // of rows that are kept for comparing
	mostInAllResults = 48_000_000  // once for those of the log, and once for those of the queries
	mostInAllWords   = 24_000_000  // of answers that wait for their queries to run
)

// Log is the distinct questions and answers of a log, each with how often it came.
type Log struct {
	name      string
	rows      int
	notes     []string
	questions []*question // the most asked first
	answers   []*answer

	worded int       // rows that have the answer's words
	logged WordCheck // of those words against the rows beside them
}

// question stands for all the rows that differ from it only in case, spacing and punctuation.
type question struct {
	text, catalog string
	times         int
	uses          []*use // the commonest first
	last          *answer
}

// use is an answer that a question got.
type use struct {
	*answer
	times int
}

// answer is a distinct query, or where a row has none, the distinct rows that it logged. One answer has neither.
type answer struct {
	sql, catalog string
	loggedRows   string // the first that are not too long to keep
	question     string // the first that it was given to
	times        int
	isContested  bool // one of its questions got another answer too
	sayings      []*saying
	trial        // once it has been run
}

// Read reads a log. It may hold any number of rows, but no more distinct queries than a benchmark has questions.
func Read(workspace *engine.Workspace, path string, options datasets.LogOptions) (*Log, error) {
	r := &reader{
		log: &Log{name: filepath.Base(path)}, mostAnswers: workspace.Options().MaxQuestions,
		questions: map[[2]string]*question{}, answers: map[[3]string]*answer{}, uses: map[useKey]*use{},
		sayings: map[sayingKey]*saying{},
	}
	notes, err := datasets.ReadLog(path, options, r.add)
	if fault.CodeOf(err) == fault.Limit {
		return nil, err
	} else if err != nil {
		return nil, fault.OfInput(err)
	}
	r.log.notes = notes
	r.finish()
	return r.log, nil
}

// reader finds again what an earlier row has brought.
type reader struct {
	log         *Log
	mostAnswers int
	questions   map[[2]string]*question
	answers     map[[3]string]*answer
	uses        map[useKey]*use
	sayings     map[sayingKey]*saying

	textBytes, rowBytes, wordBytes int
	unasked, rowsDropped           int
}

type useKey struct {
	*question
	*answer
}

func (r *reader) add(row datasets.Logged) error {
	r.log.rows++
	a := r.answerOf(row)
	a.times++
	r.readWords(row, a)
	if q := r.questionOf(row); q == nil {
		r.unasked++
	} else {
		r.count(q, a)
	}
	switch {
	case len(r.answers) > r.mostAnswers:
		return fault.Errorf(fault.Limit, "more than the limit of %s distinct queries: split the log or raise %s",
			humanize.Comma(int64(r.mostAnswers)), fault.Option("max-questions"))
	case r.textBytes > mostDistinctText:
		return fault.Errorf(fault.Limit, "its distinct questions and queries are over the limit of %s: split the log",
			humanize.Bytes(mostDistinctText))
	}
	return nil
}

func (r *reader) answerOf(row datasets.Logged) *answer {
	sql := strings.TrimRight(engine.QueryIn(row.SQL), "; \t\n")
	key := [3]string{strings.ToLower(row.Catalog), sql}
	if row.Rows != "" && (len(row.Rows) > mostInOneResult || r.rowBytes > mostInAllResults) {
		r.rowsDropped++
		row.Rows = ""
	}
	if sql == "" && row.Result() != nil {
		key[2] = row.Rows
	}
	a := r.answers[key]
	if a == nil {
		// A cell can be a slice of its whole line, which a copy lets go.
		key = [3]string{strings.Clone(key[0]), strings.Clone(sql), strings.Clone(key[2])}
		a = &answer{sql: key[1], catalog: strings.Clone(row.Catalog)}
		r.answers[key] = a
		r.log.answers = append(r.log.answers, a)
		r.textBytes += len(sql)
	}
	if a.loggedRows == "" && row.Result() != nil {
		r.rowBytes += len(row.Rows)
		a.loggedRows = strings.Clone(row.Rows)
	}
	return a
}

func (r *reader) questionOf(row datasets.Logged) *question {
	const overhead = 200 // of a question, beside its text
	key := [2]string{strings.ToLower(row.Catalog), datasets.Wording(row.Question)}
	if key[1] == "" {
		return nil
	}
	q := r.questions[key]
	if q == nil {
		q = &question{text: strings.Clone(row.Question), catalog: strings.Clone(row.Catalog)}
		r.questions[[2]string{strings.Clone(key[0]), strings.Clone(key[1])}] = q
		r.log.questions = append(r.log.questions, q)
		r.textBytes += len(q.text) + overhead
	}
	return q
}

func (r *reader) count(q *question, a *answer) {
	u := r.uses[useKey{q, a}]
	if u == nil {
		u = &use{answer: a}
		r.uses[useKey{q, a}] = u
		q.uses = append(q.uses, u)
	}
	u.times++
	q.times++
	q.last = a
	a.question = cmp.Or(a.question, q.text)
}

func (r *reader) finish() {
	log := r.log
	slices.SortStableFunc(log.questions, func(a, b *question) int { return b.times - a.times })
	slices.SortStableFunc(log.answers, func(a, b *answer) int { return b.times - a.times })
	for _, q := range log.questions {
		slices.SortStableFunc(q.uses, func(a, b *use) int { return b.times - a.times })
		for _, u := range q.uses {
			u.isContested = u.isContested || len(q.uses) > 1
		}
	}
	if r.unasked > 0 {
		log.notes = append(log.notes, fmt.Sprintf("Rows with no question, which count only in the shares: %d.", r.unasked))
	}
	if r.rowsDropped > 0 {
		log.notes = append(log.notes, fmt.Sprintf("Logged results that were too long to keep: %d.", r.rowsDropped))
	}
}

func (a *answer) loggedResult() *datasets.Rows { return datasets.Logged{Rows: a.loggedRows}.Result() }
