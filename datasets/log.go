package datasets

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
)

// MaxLogBytes bounds a log. It is higher than for a benchmark, as a log is never held whole.
const MaxLogBytes = 1_000_000_000

// LogOptions says how to read a log. The zero value finds the columns by their names and contents.
type LogOptions struct {
	Encoding                  string // of a text file with no byte order mark; UTF-8 if empty
	QuestionColumn, SQLColumn string // a header, or a dotted path into JSON
	AnswerColumn              string // likewise, of the answers' words
}

// Logged is one row of a log. Any of its fields may be empty.
type Logged struct {
	Question, SQL, Catalog string
	Answer                 string // in words
	Rows                   string // that were returned, as the log spells them
}

// Result returns the rows that were logged. It is nil for anything else, and for an empty list, which a failure also leaves.
func (l Logged) Result() *Rows {
	if !strings.HasPrefix(l.Rows, "[") && !isTable([]byte(l.Rows)) {
		return nil
	}
	rows, err := parseResult(l.Rows)
	if err != nil || rows.path != "" || len(rows.Rows) == 0 {
		return nil
	}
	return rows
}

// ReadLog gives each row of a log of questions and SQL to use, in order. It takes any of a benchmark's file formats.
// Its notes say which columns were read.
func ReadLog(path string, opts LogOptions, use func(Logged) error) (notes []string, err error) {
	limits := Options{Encoding: opts.Encoding, MaxBytes: MaxLogBytes}
	if kind := extension(path); kind != ".csv" && kind != ".tsv" && kind != ".jsonl" && kind != ".ndjson" {
		limits.MaxBytes = DefaultMaxBytes // much of such a file may have to be in memory
	}
	f := &questionFile{path: path, opts: limits, vocabulary: logVocabulary(opts), unit: "line"}
	if err := f.withRecords(func(records grid.Records) error { return f.readLog(records, opts, use) }); err != nil {
		return nil, inFile(path, err)
	}
	return f.notes, nil
}

func (f *questionFile) readLog(records grid.Records, opts LogOptions, use func(Logged) error) error {
	columns, err := chooseLogColumns(records, opts)
	if err != nil {
		return err
	}
	f.notes = append(f.notes, columns.note())
	size := 0
	return records(func(record grid.Record) error {
		logged := columns.read(record)
		size += len(logged.Question) + len(logged.SQL) + len(logged.Rows) + len(logged.Answer)
		if err := checkExpanded(size, MaxLogBytes); err != nil {
			return err
		}
		return use(logged)
	})
}

// logColumns are the paths of the fields that are read. The last three may be empty.
type logColumns struct {
	question, sql, catalog, rows, answer string
	sqlAmongWords                        bool // the column of SQL is the agent's reply, which need not be a query
}

func (c logColumns) note() string {
	note := fmt.Sprintf("Read the question from %s and the SQL from %s", c.question, c.sql)
	if c.catalog != "" {
		note += ", the catalog from " + c.catalog
	}
	if c.rows != "" {
		note += ", the returned rows from " + c.rows
	}
	if c.answer != "" {
		note += ", the answer's words from " + c.answer
	}
	return note + "."
}

func (c logColumns) read(record grid.Record) (logged Logged) {
	for _, field := range record.Fields {
		if !c.needs(field.Name) {
			continue
		}
		for _, found := range unfold(field) {
			if found.path == c.answer && c.answer != "" { // one reply can have both the words and the query
				logged.Answer = cmp.Or(found.plain(), logged.Answer)
			}
			switch found.path {
			case c.question:
				logged.Question = cmp.Or(found.plain(), logged.Question)
			case c.sql:
				logged.SQL = cmp.Or(found.plain(), logged.SQL)
			case c.catalog:
				logged.Catalog = found.plain()
			case c.rows:
				logged.Rows = strings.TrimSpace(found.Text)
			}
		}
	}
	if isPlaceholder(logged.SQL) || c.sqlAmongWords && !looksLikeSQL(logged.SQL) {
		logged.SQL = ""
	}
	if isPlaceholder(logged.Answer) || !hasWords(logged.Answer) {
		logged.Answer = ""
	}
	return logged
}

// isPlaceholder finds what programs write for a value that is missing, which must not count as a query that fails.
func isPlaceholder(text string) bool {
	matches := func(word string) bool { return strings.EqualFold(text, word) }
	return slices.ContainsFunc([]string{"null", "none", "nan", "n/a", "na", "-", `\N`}, matches)
}

// needs reports whether a header is one of the columns, or holds one.
func (c logColumns) needs(header string) bool {
	for _, path := range [...]string{c.question, c.sql, c.catalog, c.rows, c.answer} {
		if rest, found := strings.CutPrefix(path, header); found && path != "" && (rest == "" || rest[0] == '.') {
			return true
		}
	}
	return false
}
