// Package fence reads the blocks of code in a text of Markdown, as models and people write them.
package fence

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// A block that is never closed runs to the end of the text.
	fenced     = regexp.MustCompile("(?s)```+(.*?)(?:```+|$)|(?m:^)~~~+(.*?)(?:\n~~~+|$)")
	tag        = regexp.MustCompile(`^[\w-]*`)
	queryStart = regexp.MustCompile(`(?i)\(|--|/\*|` +
		`\b(select|with|from|values|declare|set|use|pivot|unpivot|insert|update|delete|drop|create)\b`)
	bareQuery = regexp.MustCompile(`(?i)^\s*(select|with\s+\S+\s+as|--|/\*)`)
)

// Block is a fenced block.
type Block struct {
	Before string // all the text before it
	Tag    string // the word after the opening fence, in lower case
	Code   string
}

// IsTaggedSQL reports whether the tag is such as sql, sqlite or t-sql.
func (b Block) IsTaggedSQL() bool { return strings.Contains(b.Tag, "sql") }

// Blocks returns the blocks of a text.
func Blocks(text string) (blocks []Block) {
	const most = 1000
	if !strings.Contains(text, "```") && !strings.Contains(text, "~~~") { // the pattern is slow, and a log has many rows
		return nil
	}
	for _, at := range fenced.FindAllStringSubmatchIndex(text, most) {
		inside := text[max(at[2], at[4]):max(at[3], at[5])] // one of the two groups is at -1
		blocks = append(blocks, Block{text[:at[0]], strings.ToLower(tag.FindString(inside)), strings.TrimSpace(codeIn(inside))})
	}
	return blocks
}

// codeIn leaves out the opening line, which is the tag, unless a query already starts on it.
func codeIn(inside string) string {
	opening, rest, several := strings.Cut(inside, "\n")
	if start := queryStart.FindStringIndex(opening); start != nil {
		return inside[start[0]:]
	}
	if several {
		return rest
	}
	return inside
}

// thinking is what a model writes before its answer. A chat template may have swallowed the opening tag.
var thinking = regexp.MustCompile(`(?is)^.*?</(think|thinking|reasoning)>`)

func withoutThinking(text string) string {
	if !strings.Contains(text, "</") || bareQuery.MatchString(text) { // then the tag is in a string or a comment
		return text
	}
	return text[len(thinking.FindString(text)):]
}

// Queries returns the code of each different block that holds a query, and not such as its result.
func Queries(text string) (queries []string) {
	for _, block := range Blocks(withoutThinking(text)) {
		if (block.IsTaggedSQL() || bareQuery.MatchString(block.Code)) && !slices.Contains(queries, block.Code) {
			queries = append(queries, block.Code)
		}
	}
	return queries
}

// Query returns the code of a text's only block, or of the only one that holds a query, and else the text itself.
// A model's thinking is left out.
func Query(text string) string {
	text = withoutThinking(text)
	blocks := Blocks(text)
	if len(blocks) == 0 {
		return text
	}
	before := blocks[0].Before
	if bareQuery.MatchString(before) && !strings.HasSuffix(strings.TrimRight(before, " \t"), "\n") {
		return text // the backticks are in a string or a comment of the query
	}
	if len(blocks) == 1 {
		return blocks[0].Code
	}
	if queries := Queries(text); len(queries) == 1 {
		return queries[0]
	}
	return text
}
