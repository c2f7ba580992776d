package datasets

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/phrase"
)

// questionFile is a benchmark or answers file, read but not yet checked.
type questionFile struct {
	path       string
	opts       Options
	vocabulary vocabulary
	unit       string            // "line" or "row"
	headers    []string          // as written, each once
	columns    map[string]column // what is read, by headerKey
	questions  []Question
	starts     []int    // the line or row of each question
	stray      []string // the lines that have quotes which should have been doubled
	notes      []string
	held       held
}

func readQuestionFile(path string, v vocabulary, opts Options) (*questionFile, error) {
	f := &questionFile{path: path, opts: opts, vocabulary: v, unit: "line"}
	return f, f.withRecords(f.read)
}

// withRecords keeps the file open for as long as use runs.
func (f *questionFile) withRecords(use func(grid.Records) error) error {
	path, v, opts := f.path, f.vocabulary, f.opts
	if err := checkSize(path, opts); err != nil {
		return err
	}
	text := grid.TextFile{Path: path, Encoding: opts.Encoding}
	var records grid.Records
	switch extension(path) {
	case ".csv", ".tsv", ".tab", ".txt":
		records = f.underHeader(delimited(text, v.separator(text)))
	case ".json", ".jsonl", ".ndjson":
		records = grid.JSON(text, v.pickList)
	case ".yaml", ".yml":
		records = grid.YAML(text, opts.maxBytes(), v.pickList)
	case ".xlsx", ".xlsm":
		book, err := grid.OpenWorkbook(path, grid.WorkbookLimits{Whole: opts.maxBytes(), Texts: opts.maxBytes()})
		if err != nil {
			return err
		}
		defer book.Close()
		f.unit = "row"
		records = f.underHeader(f.pickSheet(book))
	default:
		return errors.New("not a kind of file that holds questions: save it as .csv, .tsv, .xlsx, .json, .jsonl or .yaml")
	}
	return use(records)
}

func delimited(file grid.TextFile, separator byte) grid.Rows {
	return grid.Syntax{Separator: separator, Stray: true}.Rows(file)
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

func inFile(path string, err error) error {
	if failed, ok := err.(*fs.PathError); ok { //nolint:errorlint // only a bare one repeats the path
		err = failed.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// maxYAMLBytes is lower than for other files, because YAML is parsed whole before a question can be counted.
const maxYAMLBytes = 32_000_000

func checkSize(path string, opts Options) error {
	if opts.OnRead != nil {
		opts.OnRead(path)
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("not a file")
	case (extension(path) == ".yaml" || extension(path) == ".yml") && info.Size() > maxYAMLBytes:
		return grid.Limitf("larger than the limit of %s for YAML: split it, or save it as JSON lines",
			humanize.Bytes(maxYAMLBytes))
	case info.Size() > opts.maxBytes():
		return grid.Limitf("larger than the limit of %s for a file of questions: split it",
			humanize.Bytes(uint64(opts.maxBytes())))
	}
	return nil
}

func (f *questionFile) read(source grid.Records) error {
	var records []grid.Record
	err := source(func(record grid.Record) error {
		if len(records) == f.opts.maxQuestions() {
			return tooManyQuestions(f.opts.maxQuestions())
		}
		records = append(records, record)
		if err := f.held.countCells(record); err != nil {
			return err
		}
		return checkExpanded(f.held.bytes, f.opts.maxBytes())
	})
	if err != nil {
		return err
	}
	return f.interpret(records)
}

func (f *questionFile) interpret(records []grid.Record) error {
	layout := layoutOf(records)
	records, err := layout.translate(f, records)
	if err != nil {
		return err
	}
	if err := f.chooseColumns(records); err != nil {
		return err
	}
	for _, record := range records {
		if err := f.add(record); err != nil {
			return err
		}
	}
	if layout.finish != nil {
		if err := layout.finish(f); err != nil {
			return err
		}
	}
	if f.stray != nil {
		f.notes = append(f.notes, "Quotes inside a quoted value were taken as they stand, on line "+listed(f.stray)+".")
	}
	return f.anchorPaths()
}

// chooseColumns decides which headers are read. Records may spell one column in several
// ways; only a record that has two of them forces a choice.
func (f *questionFile) chooseColumns(records []grid.Record) error {
	f.columns = map[string]column{}
	seen, outranked := map[string]bool{}, map[string]bool{}
	for _, record := range records {
		best := map[column]string{}
		for _, field := range record.Fields {
			key := headerKey(field.Name)
			if !seen[key] {
				seen[key] = true
				f.headers = append(f.headers, field.Name)
			}
			m, known := f.vocabulary[key]
			if !known || m.rank == vagueName && field.Kind == grid.Nested && field.Text[0] == '{' {
				continue // Spider's "sql" is a parse tree
			}
			f.columns[key] = m.column
			rival, contested := best[m.column]
			rank := f.vocabulary[headerKey(rival)].rank
			switch {
			case !contested:
				best[m.column] = field.Name
			case rank == m.rank:
				return fmt.Errorf("%s %d: columns %q and %q could both be %s: rename or remove one",
					f.unit, record.Number, rival, field.Name, m.column)
			case rank < m.rank:
				outranked[key] = true
			default:
				outranked[headerKey(rival)] = true
				best[m.column] = field.Name
			}
		}
	}
	for key := range outranked {
		delete(f.columns, key)
	}
	ignored := slices.DeleteFunc(slices.Clone(f.headers), func(header string) bool { return f.columns[headerKey(header)] != "" })
	if len(ignored) > 0 {
		f.notes = append(f.notes, "Ignored columns: "+listed(ignored)+".")
	}
	return nil
}

func (f *questionFile) add(record grid.Record) error {
	var q Question
	for _, field := range record.Fields {
		c, read := f.columns[headerKey(field.Name)]
		if read && field.Kind != grid.Empty {
			if err := f.held.countItems(c, field.Cell); err != nil {
				return err
			}
			if err := q.set(c, field.Cell); err != nil {
				return fmt.Errorf("%s %d, column %s: %w", f.unit, record.Number, field.Name, err)
			}
		}
	}
	if err := f.held.countResults(q); err != nil {
		return err
	}
	f.questions = append(f.questions, q)
	f.starts = append(f.starts, record.Number)
	return nil
}

func (f *questionFile) has(c column) bool {
	return slices.Contains(slices.Collect(maps.Values(f.columns)), c)
}

func (f *questionFile) place(i int) string {
	if i > 0 && f.starts[i-1] == f.starts[i] || i+1 < len(f.starts) && f.starts[i+1] == f.starts[i] {
		return fmt.Sprintf("record %d", i+1) // JSON on one line
	}
	return fmt.Sprintf("%s %d", f.unit, f.starts[i])
}

// pickList finds the list of questions in a file that is one object, unless that is itself a question.
func (v vocabulary) pickList(outer grid.Record) (string, bool) {
	var lists []string
	for _, field := range outer.Fields {
		key := headerKey(field.Name)
		switch {
		case key == "question" || key == "userinput" || key == "nlprompt":
			return "", false
		case !field.HoldsObjects():
		case key == "questions" || key == "answers" || isListOfQuestions(key):
			return field.Name, true
		default:
			lists = append(lists, field.Name)
		}
	}
	if len(lists) != 1 {
		return "", false
	}
	return lists[0], true
}

// listed names the first few items.
func listed(items []string) string { return phrase.FirstFew(items, 8) }
