// Package diagnose says how two results differ, and the likely cause where the rows show it.
package diagnose

import (
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/reason"
)

// Diff is a sample of both results and of how they differ. Long cells are cut and end in an ellipsis.
type Diff struct {
	ExpectedRows int64            `json:"expected_rows"`
	ActualRows   int64            `json:"actual_rows"`
	Expected     *result.Document `json:"expected,omitempty" doc:"The first rows of the expected query"`
	Actual       *result.Document `json:"actual,omitempty" doc:"The first rows of the answer"`

	MissingColumns []string `json:"missing_columns,omitempty"`
	ExtraColumns   []string `json:"extra_columns,omitempty"`

	Columns []string `json:"columns,omitempty" doc:"The expected query's names for the cells of missing, extra and changed rows"`

	Key          []string `json:"key,omitempty" doc:"The columns by which changed rows were paired"`
	MissingCount int64    `json:"missing_count"`
	ExtraCount   int64    `json:"extra_count"`
	ChangedCount int64    `json:"changed_count"`
	Missing      [][]any  `json:"missing,omitempty"`
	Extra        [][]any  `json:"extra,omitempty"`
	ExtraOwn     [][]any  `json:"extra_own,omitempty" doc:"After forms, each extra row as the answer gave it, or null"`
	Changed      []Change `json:"changed,omitempty"`

	Variant *Variant `json:"variant,omitempty" doc:"Made-up data on which the queries differ"`
}

// Change is a row that both results have, with other values.
type Change struct {
	Expected []any `json:"expected"`
	Actual   []any `json:"actual"`
	Cells    []int `json:"cells" doc:"Positions of the cells that differ, from 0"`
	Own      []any `json:"own,omitempty" doc:"If forms were converted, the row as the answer gave it"`
}

// Finding is why an answer is not the expected one.
type Finding struct {
	Reason      reason.Code
	Explanation string
	Facts       string // the Explanation without its guess at the cause; "" if it makes none
}

func certain(why reason.Code, explanation string) Finding {
	return Finding{Reason: why, Explanation: explanation}
}

// guessing is for facts whose last sentence goes on with a guess.
func guessing(why reason.Code, facts, guess string) Finding {
	return Finding{why, facts + guess + ".", facts + "."}
}

// Swap names the columns that p links, whose values are under each other's names.
func Swap(p match.Pairing) Finding {
	moves := lists.Map(p.Links, func(link match.Link) string {
		return p.Left.Columns[link.Left].Name + " under " + p.Right.Columns[link.Right].Name
	})
	return certain(reason.SwappedColumns, "The values are right, but under the wrong names: the answer has "+list(moves)+".")
}

// Columns names the columns that p leaves unlinked. decided says whether p.Match can be relied on.
func Columns(p match.Paired, decided bool, diff *Diff) Finding {
	for i, column := range p.Left.Columns {
		if !slices.ContainsFunc(p.Links, func(link match.Link) bool { return link.Left == i }) {
			diff.MissingColumns = append(diff.MissingColumns, column.Name)
		}
	}
	for i, column := range p.Right.Columns {
		if !slices.ContainsFunc(p.Links, func(link match.Link) bool { return link.Right == i }) {
			diff.ExtraColumns = append(diff.ExtraColumns, column.Name)
		}
	}
	var others string
	switch {
	case p.Match:
		others = " The other columns match."
	case p.Left.Count != p.Right.Count:
		others = " It also has " + phrase.Count(p.Right.Count, "row") + " instead of " + number(p.Left.Count) + "."
	case decided:
		others = " The other columns do not match either."
	}
	counted := func(names []string, noun string) string {
		return phrase.Count(int64(len(names)), noun) + ": " + list(names) + "."
	}
	if diff.MissingColumns != nil {
		return certain(reason.MissingColumns, "The answer lacks "+counted(diff.MissingColumns, "column")+others)
	}
	return certain(reason.ExtraColumns, "The answer has "+counted(diff.ExtraColumns, "extra column")+others)
}
