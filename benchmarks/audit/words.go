package audit

import (
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/claims"
)

const (
	mostExamples = 10
	mostLogged   = 100_000 // answers that are checked while the log is read, at about a millisecond each
)

// Words is how the answers' words stand to their rows.
type Words struct {
	Logged    WordCheck `json:"logged" doc:"Of the answers that were logged with their rows"`
	Today     WordCheck `json:"today" doc:"Of the others, against today's rows. The data may have changed since"`
	Unchecked int       `json:"unchecked" doc:"Answers with no rows to check them against, or past the limits"`
}

// WordCheck counts the answers that some rows contradict.
type WordCheck struct {
	Checked      int             `json:"checked"`
	Contradicted int             `json:"contradicted"`
	Examples     []Contradiction `json:"examples" doc:"Up to 10"`
}

// Contradiction is the first thing in an answer that the rows contradict.
type Contradiction struct {
	Row      int    `json:"row" doc:"Of the log, from 1, not counting a header"`
	Question string `json:"question,omitempty"`
	Claim    string `json:"claim" doc:"The words, and what the rows say"`
}

func (w *WordCheck) add(c Contradiction, times int) {
	w.Contradicted += times
	if !slices.ContainsFunc(w.Examples, func(other Contradiction) bool { return other.Claim == c.Claim }) {
		w.Examples = append(w.Examples, c)
		slices.SortFunc(w.Examples, func(a, b Contradiction) int { return a.Row - b.Row })
		w.Examples = w.Examples[:min(len(w.Examples), mostExamples)]
	}
}

// saying is words that some rows of a log have.
type saying struct {
	text, question string
	row, times     int // the first of those rows, and how many they are

	loggedRows int            // how many rows came with it
	isChecked  bool           // against today's
	fault      *Contradiction // nil if there is none
}

func (s *saying) check(sql string, rows *datasets.Rows) *Contradiction {
	const longest = 400
	report := claims.Report{Text: s.text, Question: s.question, Sources: []claims.Source{{SQL: sql, Rows: rows}}}
	contradicted := claims.With(claims.Check(report).Claims, claims.Contradicted)
	if len(contradicted) == 0 {
		return nil
	}
	question := strings.Clone(phrase.Cut(s.question, longest))
	return &Contradiction{s.row, question, phrase.Cut(contradicted[0].Describe(s.text), longest)}
}

// readWords checks a row's words at once if it has rows too. Else they wait for its query to run.
func (r *reader) readWords(row datasets.Logged, a *answer) {
	if row.Answer == "" {
		return
	}
	r.log.worded++
	if len(row.Answer) > claims.Longest || len(row.Rows) > mostInOneResult {
		return
	}
	s := &saying{text: row.Answer, question: row.Question, row: r.log.rows}
	rows := row.Result()
	hasRows := rows != nil && rows.Columns != nil // today's rows tie a figure to its measure better than unnamed ones
	if hasRows && r.log.logged.Checked < mostLogged {
		r.checkLogged(s, a, rows)
	} else if !hasRows && a.sql != "" {
		r.keep(s, a)
	}
}

// checkLogged allows for a log that keeps only the first rows of a result, and does not say so.
func (r *reader) checkLogged(s *saying, a *answer, rows *datasets.Rows) {
	r.log.logged.Checked++
	if s.fault = s.check(a.sql, rows); s.fault == nil {
		return
	}
	rows.Truncated = true
	if anyway := s.check(a.sql, rows); anyway != nil {
		r.log.logged.add(*anyway, 1)
		return
	}
	s.loggedRows = len(rows.Rows)
	r.keep(s, a)
}

type sayingKey struct {
	*answer
	text, question string
	loggedRows     int
}

func (r *reader) keep(s *saying, a *answer) {
	const overhead = 300 // of a saying, beside its text
	if known := r.sayings[sayingKey{a, s.text, s.question, s.loggedRows}]; known != nil {
		known.times++
	} else if r.wordBytes += len(s.text) + len(s.question) + overhead; r.wordBytes <= mostInAllWords {
		s.text, s.question, s.times = strings.Clone(s.text), strings.Clone(s.question), 1
		r.sayings[sayingKey{a, s.text, s.question, s.loggedRows}] = s
		a.sayings = append(a.sayings, s)
	}
}

func (a *answer) needsTodaysRows() bool {
	return slices.ContainsFunc(a.sayings, func(s *saying) bool { return s.loggedRows == 0 })
}

// checkToday checks the words that came without rows. rows is nil if they are too many.
func (a *answer) checkToday(ctx context.Context, rows *datasets.Rows) {
	for _, s := range a.sayings {
		if s.loggedRows == 0 && rows != nil && ctx.Err() == nil {
			s.isChecked, s.fault = true, s.check(a.sql, rows)
		}
	}
}

// words returns nil for a log that has none.
func (l *Log) words() *Words {
	if l.worded == 0 {
		return nil
	}
	w := &Words{Logged: l.logged, Today: WordCheck{Examples: []Contradiction{}}}
	w.Logged.Examples = append([]Contradiction{}, l.logged.Examples...)
	for _, a := range l.answers {
		for _, s := range a.sayings {
			w.count(s, a)
		}
	}
	w.Unchecked = l.worded - w.Logged.Checked - w.Today.Checked
	return w
}

func (w *Words) count(s *saying, a *answer) {
	switch {
	case s.isChecked:
		w.Today.Checked += s.times
		if s.fault != nil {
			w.Today.add(*s.fault, s.times)
		}
	case s.loggedRows > 0 && a.rowCount <= int64(s.loggedRows): // else the log may have only a part
		w.Logged.add(*s.fault, s.times)
	}
}
