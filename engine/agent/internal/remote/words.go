package remote

import (
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/fence"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
)

var (
	thinking = regexp.MustCompile(`(?s)^\s*<think>.*?</think>`)
	// A sentence can start with Select or With too, so a query with no fence to vouch for it must go on like one.
	looksLikeQuery = regexp.MustCompile(`(?s)^\s*(?:--[^\n]*\n\s*)*\(*` +
		`(?:SELECT\s|select\s|(?i:with\s+(?:recursive\s+)?\S+\s*(?:\([^)]*\)\s*)?as\s*\())`)
)

// withQueryOfWords finds the query of an answer that has only words: in a fence, or as the whole text.
func withQueryOfWords(answer spec.Answer, prompt spec.Prompt) spec.Answer {
	answer.Text = strings.TrimSpace(thinking.ReplaceAllString(answer.Text, ""))
	var queries []string
	for _, block := range fence.Blocks(answer.Text) {
		isSQL := block.IsTaggedSQL() || block.Tag != "" && engine.CheckDialect(block.Tag) == nil
		if (isSQL || looksLikeQuery.MatchString(block.Code)) && !slices.Contains(queries, block.Code) {
			queries = append(queries, block.Code)
		}
	}
	switch {
	case len(queries) > 1 && !prompt.Report:
		answer.Status = spec.Unusable
		answer.Error = "the agent's reply has several queries, and assay cannot tell which is its answer"
	case len(queries) > 0:
		answer.SQL = queries[len(queries)-1]
	case looksLikeQuery.MatchString(answer.Text):
		answer.SQL = answer.Text
	}
	return answer
}
