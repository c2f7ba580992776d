package datasets

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/fence"
	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/option"
)

// The names that logs give their columns, the surest first. Case and punctuation do not count.
var (
	questionNames = strings.Fields(`question user_question question_text questions nl_question natural_language_question
		nl_query natural_language_query nlq nl_prompt user_query user_prompt user_input user_message utterance
		latest_question prompt query input request message content text query_text`)
	sqlNames = strings.Fields(`actual_sql generated_sql predicted_sql pred_sql agent_sql executed_sql final_sql sql sql_query
		sql_text sql_statement generated_query actual_query executed_query statement_text`)
	// One of these may hold the question, or words, so it is read as SQL only if it looks like that.
	vagueSQLNames = append([]string{"query", "query_text", "statement"}, replyNames...)
	replyNames    = strings.Fields(`response reply answer output completion assistant_message`)
	answerNames   = append(strings.Fields(`actual_answer generated_answer agent_answer final_answer answer_text response_text
		agent_response bot_response`), replyNames...)
	catalogNames = strings.Fields(`catalog db_id db_name`)
	rowsNames    = strings.Fields(`actual_result actual_rows result_rows returned_rows query_result result results rows`)
)

// logVocabulary serves only to find the header, the separator and the sheet.
func logVocabulary(opts LogOptions) vocabulary {
	names := slices.Concat(questionNames, sqlNames, vagueSQLNames, catalogNames, []string{opts.QuestionColumn, opts.SQLColumn})
	v := vocabulary{}
	for _, name := range names {
		v[headerKey(name)] = meaning{}
	}
	delete(v, "")
	return v
}

var sqlShape = regexp.MustCompile(`(?is)^(\s|\(|--[^\n]*\n|/\*.*?\*/)*` +
	`(select\s+(.*\bfrom\b|[\d'(*]|\w+\()|with\s+(recursive\s+)?\S+(\s*\([^)]*\))?\s+as\s*\(|declare\s+@|from\s+\S+\s+select\b)`)

func looksLikeSQL(text string) bool {
	isSQL := func(block fence.Block) bool { return block.IsTaggedSQL() || sqlShape.MatchString(block.Code) }
	return sqlShape.MatchString(text) || slices.ContainsFunc(fence.Blocks(text), isSQL)
}

// hasWords reports whether a reply is more than a query or a list of rows.
func hasWords(reply string) bool {
	isOnlyCode := strings.HasPrefix(reply, "```") && strings.HasSuffix(reply, "```")
	return reply != "" && !isOnlyCode && !sqlShape.MatchString(reply) && !strings.HasPrefix(reply, "[")
}

// sighting is what the first rows of a log show of one of its fields.
type sighting struct {
	path, name           string
	texts, queries, rows int // how many of its values are plain text, look like SQL, and are a result
	hasWords             bool
}

func (s *sighting) isMostlySQL() bool { return 2*s.queries > s.texts }

// survey lists a log's fields in the order in which they first appear.
type survey struct {
	fields []*sighting
	byPath map[string]*sighting
}

func (s *survey) add(value logValue) {
	const mostFields, enoughValues = 2000, 300
	seen := s.byPath[value.path]
	if seen == nil && len(s.fields) < mostFields { // an object's keys can be ids, without end
		seen = &sighting{path: value.path, name: headerKey(value.name)}
		s.byPath[value.path] = seen
		s.fields = append(s.fields, seen)
	}
	if seen == nil || seen.texts >= enoughValues {
		return
	}
	if text := value.plain(); text != "" {
		seen.texts++
		seen.hasWords = seen.hasWords || hasWords(text)
		if looksLikeSQL(text) {
			seen.queries++
		}
	}
	if seen.rows == 0 && slices.ContainsFunc(rowsNames, seen.isNamed) && (Logged{Rows: value.Text}).Result() != nil {
		seen.rows++
	}
}

func (s *sighting) isNamed(name string) bool { return s.name == headerKey(name) }

// first returns the field with the surest name, among those that fit.
func (s *survey) first(names []string, fits func(*sighting) bool) string {
	for _, name := range names {
		for _, field := range s.fields {
			if field.isNamed(name) && fits(field) {
				return field.path
			}
		}
	}
	return ""
}

// named returns the field that the user has named.
func (s *survey) named(name string) string {
	if s.byPath[name] != nil {
		return name
	}
	for _, field := range s.fields {
		if headerKey(field.path) == headerKey(name) {
			return field.path
		}
	}
	return s.first([]string{name}, hasText)
}

func hasText(field *sighting) bool { return field.texts > 0 }

func (s *survey) choose(opts LogOptions) (c logColumns) {
	if opts.SQLColumn != "" {
		c.sql = s.named(opts.SQLColumn)
	} else {
		c.sql = s.findSQL()
	}
	if field := s.byPath[c.sql]; field != nil {
		c.sqlAmongWords = slices.ContainsFunc(replyNames, field.isNamed)
	}
	if opts.QuestionColumn != "" {
		c.question = s.named(opts.QuestionColumn)
	} else {
		isWords := func(field *sighting) bool { return hasText(field) && field.path != c.sql && !field.isMostlySQL() }
		c.question = s.first(questionNames, isWords)
	}
	if opts.AnswerColumn != "" {
		c.answer = s.named(opts.AnswerColumn)
	} else {
		c.answer = s.first(answerNames, func(field *sighting) bool { return field.hasWords && field.path != c.question })
	}
	c.catalog = s.first(catalogNames, hasText)
	c.rows = s.first(rowsNames, func(field *sighting) bool { return field.rows > 0 })
	return c
}

func (s *survey) findSQL() string {
	if path := s.first(sqlNames, hasText); path != "" {
		return path
	}
	if path := s.first(vagueSQLNames, (*sighting).isMostlySQL); path != "" {
		return path
	}
	queries := slices.DeleteFunc(slices.Clone(s.fields), func(field *sighting) bool { return !field.isMostlySQL() })
	if len(queries) == 1 {
		return queries[0].path
	}
	return ""
}

// chooseLogColumns reads on until it has seen both a question and a query, since JSON may leave out what is empty.
func chooseLogColumns(records grid.Records, opts LogOptions) (logColumns, error) {
	const rowsBetweenTries = 1000
	s := &survey{byPath: map[string]*sighting{}}
	rows := 0
	err := records(func(record grid.Record) error {
		for _, field := range record.Fields {
			for _, value := range unfold(field) {
				s.add(value)
			}
		}
		if rows++; rows%rowsBetweenTries != 0 {
			return nil
		}
		if c := s.choose(opts); c.question != "" && c.sql != "" && (c.answer != "" || opts.AnswerColumn == "") {
			return grid.ErrEnough
		}
		return nil
	})
	c := s.choose(opts)
	if errors.Is(err, grid.ErrEnough) {
		return c, nil
	}
	if c.sql == "" && opts.SQLColumn == "" { // its column may be there, with nothing in it
		c.sql = s.first(sqlNames, func(*sighting) bool { return true })
	}
	switch {
	case err != nil:
		return c, err
	case rows == 0:
		return c, errors.New("there are no rows in it")
	case c.sql == "":
		return c, s.lacks("SQL", "sql-column", opts.SQLColumn)
	case c.question == "":
		return c, s.lacks("questions", "question-column", opts.QuestionColumn)
	case c.answer == "" && opts.AnswerColumn != "":
		return c, s.lacks("answers", "answer-column", opts.AnswerColumn)
	case c.question == c.sql:
		return c, fmt.Errorf("column %s cannot hold both the questions and the SQL", c.sql)
	}
	return c, nil
}

func (s *survey) lacks(what string, flag option.Flag, given string) error {
	paths := lists.Map(s.fields, func(field *sighting) string { return field.path })
	if given != "" {
		return option.Errorf("it has no column %s for %s; found %s", grid.Excerpt(given), flag, listed(paths))
	}
	return option.Errorf("cannot tell which column holds the %s: name it with %s; found %s", what, flag, listed(paths))
}
