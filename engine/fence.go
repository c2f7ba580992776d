package engine

import "github.com/assay-eval/assay/datasets/fence"

// QueryIn returns the query in an answer's text: its fenced block if it has exactly one, else the text itself.
func QueryIn(text string) string { return fence.Query(text) }
