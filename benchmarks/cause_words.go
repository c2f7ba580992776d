package benchmarks

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/judge/edit"
)

// mistake is what the answers of a cause have in common: edits that are worded alike are one cause.
type mistake struct {
	predicate
	sql string
}

// predicate is what is said of one answer, and of several.
type predicate struct{ one, many string }

var (
	lack          = predicate{"lacks", "lack"}
	shouldUse     = predicate{"should use", "should use"}
	shouldNotHave = predicate{"should not have", "should not have"}
	shouldGroup   = predicate{"should group by", "should group by"}
	overSelect    = predicate{"has columns that were not asked for", "have columns that were not asked for"}
	loseFraction  = predicate{"divides whole numbers, and loses the fraction", "divide whole numbers, and lose the fraction"}
)

// Kinds that share a predicate share their causes, as a condition that is missing here and wrong there.
var predicates = map[edit.Kind]predicate{
	edit.ConditionAdded:   lack,
	edit.ConditionChanged: lack,
	edit.ConditionMoved:   {"misplaces a condition, which should be", "misplace a condition, which should be"},
	edit.JoinAdded:        lack,
	edit.JoinKey:          {"should join on", "should join on"},
	edit.Table:            {"should read the table", "should read the table"},
	edit.ColumnAdded:      {"lacks the column", "lack the column"},
	edit.Name:             {"misnames", "misname"},
	edit.GroupingAdded:    shouldGroup,
	edit.GroupingChanged:  shouldGroup,
	edit.Sort:             lack,
	edit.Limit:            lack,
}

// mistakeOf goes by what is right, as there are many ways to get one thing wrong.
func mistakeOf(e edit.Edit) mistake {
	switch {
	case e.Kind == edit.ColumnRemoved:
		return mistake{overSelect, ""}
	case e.Kind == edit.IntegerDivision:
		return mistake{loseFraction, ""}
	case e.Kind == edit.GroupingRemoved:
		return mistake{predicate{"should not group by", "should not group by"}, e.General.Before}
	case e.General.After == "":
		return mistake{shouldNotHave, e.General.Before}
	case e.Kind == edit.DistinctAdded && e.General.Before == "":
		return mistake{lack, e.General.After}
	}
	return mistake{cmp.Or(predicates[e.Kind], shouldUse), e.General.After}
}

func (m mistake) sentence(answers int) string {
	words := phrase.Count(answers, "answer") + " " + m.of(answers)
	if m.sql == "" {
		return words
	}
	return words + " " + m.sql
}

func (p predicate) of(answers int) string {
	if answers == 1 {
		return p.one
	}
	return p.many
}

// Words is the summary without its SQL, so it has no text of a user's.
func (c Cause) Words() string { return strings.TrimSpace(strings.TrimSuffix(c.Summary, c.SQL)) }

// Caveat says how many of the results would stay bad, or is empty.
func (c Cause) Caveat() string {
	rest := len(c.Results) - c.Alone
	if rest == 0 {
		return ""
	}
	return fmt.Sprintf("%d %s another edit too", rest, predicate{"needs", "need"}.of(rest))
}

// Overview is a run's causes for a reader with little room.
type Overview struct {
	Listed []Cause
	Rest   string // what there is besides; it has no text of a user's
}

// Overview lists at most so many causes. Those of a single question say no more than its fix, so many of them are only counted.
func (r *Run) Overview(most int) Overview {
	const few = 3
	if len(r.Causes) == 0 {
		return Overview{}
	}
	shared := lists.Filter(r.Causes, func(c Cause) bool { return c.Questions > 1 })
	o := Overview{Listed: shared[:min(len(shared), most)]}
	if len(r.Causes) <= min(few, most) {
		o.Listed = r.Causes
	}
	var rest []string
	switch more := len(r.Causes) - len(o.Listed); {
	case more == 0:
	case len(o.Listed) == 0:
		rest = append(rest, fmt.Sprintf("%d causes, each of a single question.", more))
	case len(o.Listed) == len(shared):
		rest = append(rest, fmt.Sprintf("And %s of a single question.", phrase.Count(more, "cause")))
	default:
		rest = append(rest, fmt.Sprintf("And %s.", phrase.Count(more, "more cause")))
	}
	if n := r.WithoutFix; n > 0 {
		rest = append(rest, fmt.Sprintf("%s %s no fix.", phrase.Count(n, "bad answer"), predicate{"has", "have"}.of(n)))
	}
	o.Rest = strings.Join(rest, " ")
	return o
}
