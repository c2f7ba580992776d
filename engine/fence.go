package engine

import (
	"regexp"
	"strings"
)

var (
	// A Markdown block of code that is never closed runs to the end of the text.
	fencedBlock = regexp.MustCompile("(?s)```+(.*?)(?:```+|$)|(?m:^)~~~+(.*?)(?:\n~~~+|$)")
	queryStart  = regexp.MustCompile(`(?i)\(|--|/\*|` +
		`\b(select|with|from|values|declare|set|use|pivot|unpivot|insert|update|delete|drop|create)\b`)
	bareQuery = regexp.MustCompile(`(?i)^\s*(select|with\s+\S+\s+as|--|/\*)`)
)

// QueryIn returns the query in an answer's text: its fenced block if it has exactly one, else the text itself.
func QueryIn(text string) string {
	blocks := fencedBlock.FindAllStringSubmatch(text, 2)
	if len(blocks) != 1 {
		return text
	}
	before, _, _ := strings.Cut(text, blocks[0][0])
	if bareQuery.MatchString(before) && !strings.HasSuffix(strings.TrimRight(before, " \t"), "\n") {
		return text // the backticks are in a string or a comment of the query
	}
	block := blocks[0][1] + blocks[0][2]
	// The opening line is the fence's tag, unless the query already starts on it.
	opening, rest, several := strings.Cut(block, "\n")
	if start := queryStart.FindStringIndex(opening); start != nil {
		return strings.TrimSpace(block[start[0]:])
	}
	if !several {
		return strings.TrimSpace(block)
	}
	return strings.TrimSpace(rest)
}
