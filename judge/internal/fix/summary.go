package fix

import (
	"fmt"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/judge/edit"
)

// longestPart is how many characters of a query a summary quotes at once.
const longestPart = 200

// wordings take what was there as %[1]s, and what is there now as %[2]s.
var wordings = map[edit.Kind]string{
	edit.ConditionAdded:   "the condition %[2]s added",
	edit.ConditionRemoved: "the condition %[1]s removed",
	edit.ConditionChanged: "the condition %[1]s changed to %[2]s",
	edit.JoinKey:          "the join on %[2]s in place of %[1]s",
	edit.Table:            "the table %[2]s in place of %[1]s",
	edit.ColumnAdded:      "%[2]s added to its columns",
	edit.IntegerDivision:  "%[2]s in place of the integer division %[1]s",
	edit.Name:             "%[2]s in place of the unknown name %[1]s",
	edit.GroupingAdded:    "%[2]s added to its grouping",
	edit.GroupingRemoved:  "%[1]s removed from its grouping",
	edit.GroupingChanged:  "groups by %[2]s in place of %[1]s",
}

func inWords(e edit.Edit) string {
	wording, isWorded := wordings[e.Kind]
	switch {
	case isWorded:
	case e.Kind == edit.ColumnRemoved && e.After == "":
		wording = "%[1]s removed from its columns"
	case e.Kind == edit.ConditionMoved:
		from, condition, _ := strings.Cut(e.Before, " ")
		to, _, _ := strings.Cut(e.After, " ")
		return fmt.Sprintf("the condition %s moved from %s to %s", phrase.Excerpt(condition, longestPart), from, to)
	case e.Before == "":
		wording = "%[2]s added"
	case e.After == "":
		wording = "%[1]s removed"
	case e.Kind == edit.Sort && !strings.HasPrefix(strings.ToUpper(e.After), "ORDER BY"):
		wording = "a sort by %[2]s in place of %[1]s"
	default:
		wording = "%[2]s in place of %[1]s"
	}
	return fmt.Sprintf(wording, phrase.Excerpt(e.Before, longestPart), phrase.Excerpt(e.After, longestPart))
}

func summaryOf(edits []edit.Edit) string {
	parts := lists.Map(edits, inWords)
	if last := len(parts) - 1; last > 0 {
		parts[last] = "and " + parts[last]
	}
	return "With " + strings.Join(parts, ", ") + ", the answer is right."
}
