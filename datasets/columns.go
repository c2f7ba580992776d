package datasets

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-eval/assay/datasets/grid"
)

// column is a field of Question, by its name in a file.
type column string

const (
	colID             column = "id"
	colQuestion       column = "question"
	colExpectedSQL    column = "expected_sql"
	colExpectedAnswer column = "expected_answer"
	colNote           column = "note"
	colOrdered        column = "ordered"
	colGroup          column = "group"
	colCatalog        column = "catalog"
	colTags           column = "tags"
	colAsOf           column = "as_of"
	colDigits         column = "digits"
	colParameters     column = "parameters"
	colActualSQL      column = "actual_sql"
	colActualAnswer   column = "actual_answer"
	colLabel          column = "label"
	colExpectedResult column = "expected_result"
	colActualResult   column = "actual_result"
	colExtraColumns   column = "extra_columns"
	colExpect         column = "expect"
	colConversation   column = "conversation"
	colUnconfirmed    column = "unconfirmed"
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

var sharedColumns = vocabulary{}.
	with(colID, otherName, "question_id", "qid").
	with(colQuestion, otherName, "questions", "question_text").
	with(colCatalog, otherName, "db_id").
	with(colLabel, otherName).
	with(colActualResult, otherName, "actual_rows").
	with(colActualSQL, otherName, "actual_query", "generated_sql", "predicted_sql", "pred_sql", "agent_sql").
	with(colActualAnswer, otherName, "generated_answer", "predicted_answer", "agent_answer", "model_answer")

var benchmarkColumns = sharedColumns.
	with(colExpectedSQL, otherName, "sql_answer", "expected_query", "gold_sql", "ground_truth_sql", "reference_sql").
	with(colExpectedSQL, vagueName, "sql", "query").
	with(colExpectedAnswer, otherName, "gold_answer", "reference_answer").
	with(colExpectedAnswer, vagueName, "answer").
	with(colNote, otherName, "notes", "evidence").
	with(colOrdered, otherName).
	with(colGroup, otherName).
	with(colExpectedResult, otherName, "expected_results", "expected_rows").
	with(colExtraColumns, otherName).
	with(colExpect, otherName).
	with(colConversation, otherName).
	with(colUnconfirmed, otherName).
	with(colAsOf, otherName, "as_of_date").
	with(colDigits, otherName, "significant_digits").
	with(colParameters, otherName, "params").
	with(colTags, otherName, "tag")

var answerColumns = sharedColumns.
	with(colActualSQL, vagueName, "sql", "query").
	with(colActualAnswer, vagueName, "answer", "response")

func (v vocabulary) with(c column, rank int, names ...string) vocabulary {
	v = maps.Clone(v)
	v[headerKey(string(c))] = meaning{c, ownName}
	for _, name := range names {
		v[headerKey(name)] = meaning{c, rank}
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
	text := norm.NFC.String(strings.TrimSpace(grid.UnixLines(cell.Text)))
	if hasFormulaGuard(text) {
		text = text[1:]
	}
	if cell.Kind == grid.Failed {
		return fmt.Errorf("it holds the spreadsheet error %s", text)
	}
	if cell.Kind == grid.Nested && !slices.Contains(mayNest, c) {
		return fmt.Errorf("expected one value, found %s", grid.Excerpt(text))
	}
	switch c {
	case colExpectedSQL:
		q.ExpectedSQL, err = parseQueries(text, cell.Kind)
	case colExpectedResult:
		q.ExpectedResult, err = parseResults(text)
	case colActualResult:
		q.ActualResult, err = parseResult(text)
	case colUnconfirmed:
		q.Unconfirmed, err = parseYesOrNo(text)
	case colOrdered:
		q.Ordered, err = parseYesOrNo(text)
	case colTags:
		q.Tags, err = parseTags(text)
	case colDigits:
		q.Digits, err = parseDigits(text)
	case colParameters:
		q.Parameters, err = parseParameters(text)
	case colLabel:
		q.Label, err = parseLabel(text)
	default:
		*q.text(c) = text
	}
	return err
}

// hasFormulaGuard finds the apostrophe that a CSV export puts before text which would run as a formula.
func hasFormulaGuard(text string) bool {
	guardsSign := len(text) > 1 && text[0] == '\'' && strings.ContainsAny(text[1:2], "=+-@")
	return guardsSign && !strings.HasSuffix(text, "'") || strings.HasPrefix(text, "'--")
}

func (q *Question) text(c column) *string {
	return map[column]*string{
		colID: &q.ID, colQuestion: &q.Question, colExpectedSQL: &q.ExpectedSQL, colExpectedAnswer: &q.ExpectedAnswer,
		colNote: &q.Note, colGroup: &q.Group, colCatalog: &q.Catalog, colAsOf: &q.AsOf,
		colActualSQL: &q.ActualSQL, colActualAnswer: &q.ActualAnswer,
		colExtraColumns: &q.ExtraColumns, colExpect: &q.Expect, colConversation: &q.Conversation,
	}[c]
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
