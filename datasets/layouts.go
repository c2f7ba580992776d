package datasets

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/fence"
	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/lists"
)

// layout is how another tool writes its questions. Its records are put into assay's own words before they are read.
type layout struct {
	tool string
	list string // the key under which a file of one object has its questions
	// signs are the sets of headers by which it is known. "!name" is one that the file must not have.
	signs []string
	// moves give a column its value from a header, or from a dotted path into one. The first that a record has counts.
	moves []move
	// prepare, if set, comes before the moves, and finish after the questions are read.
	prepare func(f *questionFile, records []grid.Record) ([]grid.Record, error)
	finish  func(f *questionFile) error
}

type move struct {
	to   column
	from string // paths parted by spaces
}

// layouts are tried in order.
var layouts = []layout{{
	tool:    "Genie",
	signs:   []string{"resources !question", "serialized_space", "benchmarks data_sources", "benchmarks version"},
	prepare: genieQuestions,
}, {
	tool:    "evalbench",
	list:    "dql",
	signs:   []string{"nl_prompt golden_sql"},
	moves:   []move{{colQuestion, "nl_prompt"}, {colCatalog, "database"}},
	prepare: evalbenchQuestions,
}, {
	tool:   "Spider 2",
	signs:  []string{"instance_id question", "instance_id instruction"},
	moves:  []move{{colID, "instance_id"}, {colQuestion, "instruction"}, {colCatalog, "db"}},
	finish: findSpiderGold,
}, {
	tool:   "BIRD",
	signs:  []string{"question_id db_id sql"},
	finish: numberRepeatedIDs,
}, {
	tool:  "defog",
	signs: []string{"question db_name"},
	moves: []move{
		{colCatalog, "db_name"}, {colTags, "query_category"}, {colNote, "instructions"}, {colActualSQL, "generated_query"},
	},
}, {
	tool: "Cortex Analyst",
	list: "verified_queries",
}, {
	tool:  "MLflow",
	signs: []string{"inputs !question", "request expected_response", "request expected_facts", "request response !question"},
	moves: []move{
		{colID, "request_id"},
		{colQuestion, "inputs.question inputs.query inputs.request inputs.messages.-1.content inputs.input.-1.content " +
			"inputs.input inputs request.messages.-1.content request.query request"},
		{colExpectedSQL, "expectations.expected_sql expectations.sql"},
		{colExpectedAnswer, "expectations.expected_response expectations.expected_answer expectations.expected_facts " +
			"expected_response expected_facts ground_truth targets"},
		{colNote, "expectations.guidelines guidelines"},
		{colActualSQL, "outputs.sql"},
		{colActualAnswer, "outputs.response outputs.answer outputs.choices.0.message.content outputs.messages.-1.content " +
			"outputs response.choices.0.message.content response predictions"},
	},
}, {
	// Here "answer" is the model's, and nowhere else.
	tool: "Ragas",
	signs: []string{
		"user_input", "question contexts", "question retrieved_contexts", "question ground_truth", "question ground_truths",
		"question reference answer", "question reference response",
	},
	moves: []move{
		{colQuestion, "user_input"},
		{colExpectedAnswer, "reference ground_truth ground_truths"},
		{colActualAnswer, "response answer"},
	},
}, {
	tool:  "Fabric",
	signs: []string{"query expected_answer !question !questions !question_text"},
	moves: []move{{colQuestion, "query"}},
}}

// layoutHeaders are all that a layout is known by, so that the row which has them is found as the header.
var layoutHeaders = func() map[string]bool {
	known := map[string]bool{}
	for _, l := range layouts {
		for header := range strings.FieldsSeq(strings.Join(l.signs, " ")) {
			known[headerKey(header)] = true
		}
	}
	return known
}()

func isListOfQuestions(key string) bool {
	return slices.ContainsFunc(layouts, func(l layout) bool { return l.list != "" && headerKey(l.list) == key })
}

// layoutOf returns the zero layout for a file in assay's own.
func layoutOf(records []grid.Record) layout {
	headers := map[string]bool{}
	for _, record := range records {
		for _, field := range record.Fields {
			headers[headerKey(field.Name)] = true
		}
	}
	fits := func(sign string) bool {
		return !slices.ContainsFunc(strings.Fields(sign), func(name string) bool {
			return headers[headerKey(name)] == strings.HasPrefix(name, "!")
		})
	}
	return lists.Find(layouts, func(l layout) bool { return slices.ContainsFunc(l.signs, fits) })
}

func (l layout) translate(f *questionFile, records []grid.Record) (_ []grid.Record, err error) {
	if l.prepare != nil {
		if records, err = l.prepare(f, records); err != nil {
			return nil, err
		}
	}
	var told []string
	for i := range records {
		record := &records[i]
		var used []string
		var moved []grid.Field
		for _, m := range l.moves {
			to, from, cell := m.find(*record)
			if from == "" || f.vocabulary.hasPlain(*record, to) {
				continue
			}
			used = append(used, headerKey(strings.Split(from, ".")[0]))
			moved = append(moved, grid.Field{Name: string(to), Cell: cell})
			if note := from + " is " + string(to); !slices.Contains(told, note) {
				told = append(told, note)
			}
		}
		isUsed := func(field grid.Field) bool { return slices.Contains(used, headerKey(field.Name)) }
		record.Fields = append(slices.DeleteFunc(record.Fields, isUsed), moved...)
	}
	if told != nil {
		f.notes = append(f.notes, fmt.Sprintf("Read as %s writes it: %s.", l.tool, listed(told)))
	}
	return records, nil
}

// hasPlain reports whether a record already has a column, under a name that is not vague.
func (v vocabulary) hasPlain(record grid.Record, c column) bool {
	return slices.ContainsFunc(record.Fields, func(field grid.Field) bool {
		m := v[headerKey(field.Name)]
		return m.column == c && m.rank != vagueName
	})
}

var (
	queryShape = regexp.MustCompile(`(?is)^\s*(select\s.*\bfrom\s|with\s+\w+\s+as\s*\()`)
	sqlBeside  = map[column]column{colExpectedAnswer: colExpectedSQL, colActualAnswer: colActualSQL}
)

func startsQuery(text string) bool {
	blocks := fence.Blocks(text)
	return queryShape.MatchString(text) || blocks != nil && blocks[0].IsTaggedSQL() && strings.TrimSpace(blocks[0].Before) == ""
}

// find returns the first of the move's paths that leads to a value. A tool that has one place for an answer may hold SQL there.
func (m move) find(record grid.Record) (to column, from string, cell grid.Cell) {
	for path := range strings.FieldsSeq(m.from) {
		cell, found := valueAt(record, path)
		if !found {
			continue
		}
		if sql := sqlBeside[m.to]; sql != "" && startsQuery(cell.Text) {
			return sql, path, cell
		}
		return m.to, path, cell
	}
	return "", "", grid.Cell{}
}
