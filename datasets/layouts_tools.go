package datasets

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/option"
	"github.com/assay-eval/assay/datasets/phrase"
)

// numberRepeatedIDs keeps every row of a file whose maker has used an id twice, as BIRD's mini-dev has.
func numberRepeatedIDs(f *questionFile) error {
	seen := map[string]int{}
	var repeated []string
	for i := range f.questions {
		q := &f.questions[i]
		seen[q.ID]++
		if n := seen[q.ID]; n > 1 && q.ID != "" {
			q.ID = fmt.Sprintf("%s-%d", q.ID, n)
			repeated = append(repeated, q.ID)
		}
	}
	if repeated != nil {
		f.notes = append(f.notes, "Ids that were used before got a number: "+listed(repeated)+".")
	}
	return nil
}

// evalbenchDialects are evalbench's names for assay's, where they differ.
var evalbenchDialects = map[string]string{"tsql": "sqlserver"}

// evalbenchQuestions keeps the questions that read, each with the query of one dialect.
func evalbenchQuestions(f *questionFile, records []grid.Record) (kept []grid.Record, err error) {
	wanted := cmp.Or(evalbenchDialects[f.opts.Dialect], f.opts.Dialect)
	offered := map[string]bool{}
	for _, record := range records {
		golden, _ := fieldNamed(record, "golden_sql")
		queries := decoded(golden)
		if byDialect, isMap := queries.(map[string]any); isMap {
			for dialect := range byDialect {
				offered[dialect] = true
			}
			queries = byDialect[wanted]
		}
		kind, _ := fieldNamed(record, "query_type")
		if queries == nil || !strings.EqualFold(cmp.Or(kind.Text, "dql"), "dql") {
			continue
		}
		isGolden := func(field grid.Field) bool { return headerKey(field.Name) == "goldensql" }
		record.Fields = slices.DeleteFunc(record.Fields, isGolden)
		record.Fields = append(record.Fields, textField(colExpectedSQL, textOf(queries, betweenQueries)))
		kept = append(kept, record)
	}
	if len(offered) > 0 && !offered[wanted] {
		return nil, option.Errorf("its queries are for %s: choose one with %s, where sqlserver is tsql",
			english.WordSeries(slices.Sorted(maps.Keys(offered)), "and"), option.Flag("dialect"))
	}
	if left := len(records) - len(kept); left > 0 {
		f.notes = append(f.notes, fmt.Sprintf("Left out %s that change the data or have no query in this dialect.",
			phrase.Count(left, "question")))
	}
	return kept, nil
}

// genieQuestions finds the benchmark of a Genie space: in its export, in the API's reply, or in a bundle's YAML.
func genieQuestions(f *questionFile, records []grid.Record) (questions []grid.Record, err error) {
	for _, record := range records {
		outer := map[string]any{}
		for _, field := range record.Fields {
			outer[field.Name] = decoded(field.Cell)
		}
		holders := map[string]any{"": outer}
		if inBundle, isBundle := at(outer, "resources", "genie_spaces").(map[string]any); isBundle {
			holders = inBundle
		}
		for _, name := range slices.Sorted(maps.Keys(holders)) {
			space, err := f.genieSpace(holders[name])
			if err != nil {
				return nil, err
			}
			for _, question := range listAt(space, "benchmarks", "questions") {
				questions = append(questions, grid.Record{Number: record.Number, Fields: genieFields(question)})
			}
		}
	}
	if questions == nil {
		return nil, errors.New("it looks like a Genie space or bundle, but has no benchmarks.questions")
	}
	return questions, nil
}

func (f *questionFile) genieSpace(holder any) (any, error) {
	inner := at(holder, "serialized_space")
	if path := textOf(at(holder, "file_path"), ""); inner == nil && path != "" {
		if !f.opts.FollowPaths {
			return nil, fmt.Errorf("its space is in the file %s: give that file instead", path)
		}
		text, err := readText(filepath.Join(filepath.Dir(f.path), path), f.opts)
		if err != nil {
			return nil, err
		}
		inner = text
	}
	if text, isText := inner.(string); isText {
		return decoded(grid.Cell{Text: text}), nil
	}
	return cmp.Or(inner, holder), nil
}

func genieFields(question any) []grid.Field {
	var queries []string
	for _, answer := range listAt(question, "answer") {
		if strings.EqualFold(textOf(at(answer, "format"), ""), "SQL") {
			queries = append(queries, joinLines(at(answer, "content")))
		}
	}
	return []grid.Field{
		textField(colID, textOf(at(question, "id"), "")),
		textField(colQuestion, joinLines(at(question, "question"))),
		textField(colExpectedSQL, strings.Join(queries, betweenQueries)),
		textField(colNote, joinLines(at(question, "evaluation_note"))),
	}
}

// joinLines reads Genie's lists of lines, which keep their line ends unless a person wrote them.
func joinLines(value any) string {
	if joined := textOf(value, ""); strings.Contains(joined, "\n") {
		return joined
	}
	return textOf(value, "\n")
}

// spiderStandard is how Spider 2 compares the results of one question.
type spiderStandard struct {
	ID          string          `json:"instance_id"`
	Columns     json.RawMessage `json:"condition_cols"` // positions, or a list of them for each result
	IgnoreOrder any             `json:"ignore_order"`
}

// findSpiderGold gives each question the result files that lie beside Spider 2's list of questions.
func findSpiderGold(f *questionFile) error {
	if !f.opts.FollowPaths {
		return nil
	}
	for _, gold := range []string{"evaluation_suite/gold", "gold"} {
		folder := filepath.Join(filepath.Dir(f.path), gold)
		files := filesIn(filepath.Join(folder, "exec_result"))
		if files == nil {
			continue
		}
		standards, err := readSpiderStandards(folder, f.opts)
		if err != nil {
			return err
		}
		for i := range f.questions {
			if q := &f.questions[i]; q.ExpectedSQL == "" && q.ExpectedResult == nil {
				standards[q.ID].apply(q, filepath.Join(gold, "exec_result"), files)
			}
		}
		f.notes = append(f.notes, "The expected results are those in "+gold+". As in Spider 2, extra columns are allowed.")
		break
	}
	return nil
}

func readSpiderStandards(folder string, opts Options) (map[string]spiderStandard, error) {
	standards := map[string]spiderStandard{}
	for _, name := range filesIn(folder) {
		if !strings.HasSuffix(name, "eval.jsonl") {
			continue
		}
		text, err := readText(filepath.Join(folder, name), opts)
		if err != nil {
			return nil, err
		}
		for decoder := json.NewDecoder(strings.NewReader(text)); decoder.More(); {
			var s spiderStandard
			if err := decoder.Decode(&s); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			standards[s.ID] = s
		}
	}
	return standards, nil
}

// apply takes ID.csv, or ID_a.csv, ID_b.csv and so on.
func (s spiderStandard) apply(q *Question, folder string, files []string) {
	var forAll []int
	var forEach [][]int
	if json.Unmarshal(s.Columns, &forAll) != nil {
		forAll = nil
		_ = json.Unmarshal(s.Columns, &forEach) // with neither, every column counts
	}
	for _, name := range files {
		suffix, isOwn := strings.CutPrefix(strings.TrimSuffix(name, ".csv"), q.ID)
		if !isOwn || suffix != "" && (len(suffix) != 2 || suffix[0] != '_') {
			continue
		}
		rows := Rows{path: filepath.Join(folder, name), keep: forAll}
		if n := len(q.ExpectedResult); n < len(forEach) {
			rows.keep = forEach[n]
		}
		if len(rows.keep) == 0 {
			rows.keep = nil
		}
		q.ExpectedResult = append(q.ExpectedResult, rows)
	}
	if ignored, isSet := s.IgnoreOrder.(bool); isSet {
		q.Ordered = cmp.Or(q.Ordered, new(!ignored))
	}
	q.ExtraColumns = cmp.Or(q.ExtraColumns, "allow")
}
