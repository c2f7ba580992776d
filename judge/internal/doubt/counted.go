package doubt

import (
	"regexp"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge/internal/outline"
)

var (
	countAsked = regexp.MustCompile(`(?i)\b(?:how many|number of|hoeveel|aantal|wie viele|anzahl(?: der)?)\s+(\pL+)(?:[\s,.?]|$)`)
	countName  = regexp.MustCompile(`(?is)^(?:(?:n|nr|num|number|count|total|aantal|anzahl)_(?:of_)?)?(.*?)(?:_count|_cnt)?$`)
)

// CountedIn returns the word for what a question asks to count, or "".
func CountedIn(question string) string {
	if asked := countAsked.FindAllStringSubmatch(question, 2); len(asked) == 1 && isPlural(asked[0][1]) {
		return asked[0][1]
	}
	return ""
}

// counted returns a column of the table whose rows a count(*) is meant to count, with the source that gives it, or nil.
// Only the name of the count, or else the question, can tell which of the joined tables that is.
func (p *Prober) counted(call *outline.Expr) (*outline.Source, *outline.Expr) {
	var nouns []string
	if call.Item != nil && call.Item.Expr == call {
		nouns = append(nouns, countName.FindStringSubmatch(call.Item.Alias)[1])
	}
	if lists.Count(p.query.Exprs(), (*outline.Expr).IsAggregate) == 1 {
		nouns = append(nouns, p.Counted)
	}
	for _, noun := range nouns {
		for _, source := range call.Block.Sources {
			for _, column := range source.Columns {
				if stored := column.Expr.Meant(); stored.Stored != "" && singular(stored.Source.Table) == singular(noun) {
					return source, column.Expr
				}
			}
		}
	}
	return nil, nil
}

// isPlural is false for the "order" of "order lines".
func isPlural(noun string) bool { return strings.HasSuffix(noun, "s") || strings.HasSuffix(noun, "n") }

func singular(noun string) string { return strings.TrimSuffix(strings.ToLower(noun), "s") }
