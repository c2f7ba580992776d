package datasets

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-eval/assay/datasets/grid"
)

// column is a field of Question, by its name in a file.
type column string

// The columns that need rules of their own. Fields has them all.
const (
	colID             column = "id"
	colQuestion       column = "question"
	colExpectedSQL    column = "expected_sql"
	colExpectedAnswer column = "expected_answer"
	colNote           column = "note"
	colCatalog        column = "catalog"
	colTags           column = "tags"
	colParameters     column = "parameters"
	colActualSQL      column = "actual_sql"
	colActualAnswer   column = "actual_answer"
	colLabel          column = "label"
	colExpectedResult column = "expected_result"
	colActualResult   column = "actual_result"
)

// vocabulary gives the meanings of headers, by headerKey.
type vocabulary map[string]meaning

type meaning struct {
	column column
	rank   int // of two headers for one column, the lower is read
}

const (
	ownName = iota
	otherName
	vagueName // says neither "expected" nor "actual", so the kind of file decides
)

// spellings are headers, parted by spaces, by the column that they mean.
type spellings map[column]string

var otherNames = spellings{
	"id":              "question_id qid",
	"question":        "questions question_text",
	"catalog":         "db_id",
	"expected_sql":    "sql_answer expected_query gold_sql ground_truth_sql reference_sql",
	"expected_answer": "gold_answer reference_answer",
	"expected_result": "expected_results expected_rows",
	"note":            "notes evidence",
	"as_of":           "as_of_date",
	"digits":          "significant_digits",
	"parameters":      "params",
	"tags":            "tag",
	"actual_sql":      "actual_query generated_sql predicted_sql pred_sql agent_sql",
	"actual_answer":   "generated_answer predicted_answer agent_answer model_answer",
	"actual_result":   "actual_rows",
}

var (
	answerFields     = append(FieldsIn(Answer), FieldNamed("id"), FieldNamed("question"), FieldNamed("catalog"))
	sharedColumns    = vocabularyOf(answerFields, nil)
	answerColumns    = vocabularyOf(answerFields, spellings{colActualSQL: "sql query", colActualAnswer: "answer response"})
	benchmarkColumns = vocabularyOf(Fields, spellings{colExpectedSQL: "sql query", colExpectedAnswer: "answer"})
)

func vocabularyOf(fields []Field, vagueNames spellings) vocabulary {
	v := vocabulary{}
	for _, field := range fields {
		c := column(field.Name)
		for rank, names := range []string{ownName: field.Name, otherName: otherNames[c], vagueName: vagueNames[c]} {
			for name := range strings.FieldsSeq(names) {
				v[headerKey(name)] = meaning{c, rank}
			}
		}
	}
	return v
}

// headerKey ignores case, spaces and punctuation.
func headerKey(header string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, header)
}

var mayNest = []column{
	colTags, colParameters, colExpectedAnswer, colActualAnswer, colNote, colExpectedSQL, colExpectedResult, colActualResult,
}

func (q *Question) set(c column, cell grid.Cell) (err error) {
	text := cleaned(cell.Text)
	if cell.Kind == grid.Failed {
		return fmt.Errorf("it holds the spreadsheet error %s", text)
	}
	if cell.Kind == grid.Nested && !slices.Contains(mayNest, c) {
		return fmt.Errorf("expected one value, found %s", grid.Excerpt(text))
	}
	switch c {
	case colExpectedSQL:
		text, err = parseQueries(text, cell.Kind)
	case colLabel:
		text, err = parseLabel(text)
	}
	value := reflect.ValueOf(q).Elem().Field(FieldNamed(string(c)).index)
	switch field := value.Addr().Interface().(type) {
	case *string:
		*field = text
	case *bool:
		*field, err = parseYesOrNo(text)
	case **bool:
		*field, err = parseChoice(text)
	case *int:
		*field, err = parseDigits(text)
	case *Texts:
		*field, err = parseTags(text)
	case *Parameters:
		*field, err = parseParameters(text)
	case *Results:
		*field, err = parseResults(text)
	case **Rows:
		*field, err = parseResult(text)
	}
	return err
}

// cleaned also drops the apostrophe that a CSV export puts before text which would run as a formula.
func cleaned(text string) string {
	text = norm.NFC.String(strings.TrimSpace(grid.UnixLines(text)))
	guardsSign := len(text) > 1 && text[0] == '\'' && strings.ContainsAny(text[1:2], "=+-@")
	if guardsSign && !strings.HasSuffix(text, "'") || strings.HasPrefix(text, "'--") {
		return text[1:]
	}
	return text
}

// betweenQueries starts on a line of its own, as the query before it may end in a comment.
const betweenQueries = "\n;\n"

// parseQueries writes a list of right queries as one text.
func parseQueries(text string, kind grid.Kind) (string, error) {
	list, isList := decoded(grid.Cell{Text: text}).([]any)
	isOther := func(item any) bool {
		_, isText := item.(string)
		return !isText
	}
	if isList && !slices.ContainsFunc(list, isOther) {
		return textOf(list, betweenQueries), nil
	}
	if kind == grid.Nested {
		return "", fmt.Errorf("expected one value or a list of queries, found %s", grid.Excerpt(text))
	}
	return text, nil
}

func parseResult(text string) (*Rows, error) {
	all, err := parseResults(text)
	if len(all) > 1 {
		return nil, fmt.Errorf("an answer is one result, not %d", len(all))
	}
	if err != nil || all == nil {
		return nil, err
	}
	return &all[0], nil
}

func parseYesOrNo(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "t", "yes", "y", "1", "1.0", "x", "on":
		return true, nil
	case "false", "f", "no", "n", "0", "0.0", "", "off":
		return false, nil
	}
	return false, fmt.Errorf("%s is neither true nor false", grid.Excerpt(text))
}

// parseChoice takes an empty cell for no choice.
func parseChoice(text string) (*bool, error) {
	if text == "" {
		return nil, nil
	}
	chosen, err := parseYesOrNo(text)
	return &chosen, err
}

func parseLabel(text string) (string, error) {
	label := strings.ToLower(strings.TrimSpace(text))
	if label != "" && label != "good" && label != "bad" {
		return "", fmt.Errorf("%s is neither good nor bad", grid.Excerpt(text))
	}
	return label, nil
}

// parseTags reads a list, or text such as "a, b", "a; b" or "['a', 'b']".
func parseTags(text string) ([]string, error) {
	var items []string
	if strings.HasPrefix(text, "{") {
		return nil, fmt.Errorf("expected a list of words, found %s", grid.Excerpt(text))
	}
	if json.Unmarshal([]byte(text), &items) != nil {
		items = strings.FieldsFunc(strings.Trim(text, "[]"), func(r rune) bool { return strings.ContainsRune(",;|\n", r) })
	}
	var tags []string
	seen := map[string]bool{"": true}
	for _, item := range items {
		if tag := strings.Trim(strings.TrimSpace(item), `"'`); !seen[tag] {
			seen[tag] = true
			tags = append(tags, tag)
		}
	}
	return tags, nil
}
