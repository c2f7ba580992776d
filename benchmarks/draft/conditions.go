package draft

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

// condition is a filter with its words.
type condition struct {
	plan.Filter
	words string // after a noun: `with status "open"`; empty if there is no condition
}

// asVerb words a condition to follow its subject: `have status "open"`.
func (c condition) asVerb() string {
	if rest, is := strings.CutPrefix(c.words, "with "); is {
		return "have " + rest
	}
	if rest, is := strings.CutPrefix(c.words, "that "); is {
		return rest
	}
	if c.Op == plan.Within && !strings.HasPrefix(c.words, "dated") {
		return "were " + c.words
	}
	return "are " + c.words
}

func filtersOf(conditions []condition) []plan.Filter {
	return lists.Map(conditions, func(c condition) plan.Filter { return c.Filter })
}

// given leaves out the conditions that are empty.
func given(conditions ...condition) []condition {
	return lists.Filter(conditions, func(c condition) bool { return c.words != "" })
}

// isPlace holds for what a thing is said to be in.
var isPlace = regexp.MustCompile(
	`^(region|country|nation|state|city|county|continent|category|department|(market )?segment)$`).MatchString

func equalTo(g grouping, value string) condition {
	c := condition{plan.Filter{Field: g.by[0].Field, Op: plan.Equal, Value: value}, fmt.Sprintf(`with %s "%s"`, g.words, value)}
	switch {
	case c.Column.Role == plan.Year && (g.words == "year" || g.words == "fiscal year"):
		c.words = fmt.Sprintf("from the %s %s", g.words, value)
	case c.Column.Role == plan.Year:
		c.words = fmt.Sprintf("with %s %s", g.words, value)
	case isPlace(g.words):
		c.words = fmt.Sprintf(`in the %s "%s"`, g.words, value)
	case g.table != nil && !isPlace(g.table.Noun) && !isList(g.table):
		c.words = fmt.Sprintf(`for the %s "%s"`, g.words, value)
	}
	return c
}

func otherThan(g grouping, value string) condition {
	c := condition{plan.Filter{Field: g.by[0].Field, Op: plan.Unequal, Value: value}, ""}
	c.words = fmt.Sprintf(`with %s other than "%s"`, withArticle(g.words), value)
	return c
}

func flagged(c *plan.Column) condition {
	words := fmt.Sprintf(`that are marked "%s"`, c.Words)
	if _, state, is := strings.Cut(" "+c.Words, " is "); is {
		words = "that are marked as " + state
	} else if thing, has := strings.CutPrefix(c.Words, "has "); has {
		words = "that are marked as having " + thing
	}
	return condition{plan.Filter{Field: plan.Field{Column: c}, Op: plan.Equal, Value: c.Yes()}, words}
}

func countingAs(term *plan.Term) condition {
	return condition{plan.Filter{Term: term}, fmt.Sprintf(`that count as "%s"`, strings.ReplaceAll(term.Name, "_", " "))}
}

// sayable matches a value that a person could type into a question.
var sayable = regexp.MustCompile(`^[^\s"\pC]([^"\pC]{0,48}[^\s"\pC])?$`)

// anyValue returns a condition on a category, on a parent's name, on a flag or on a term.
func (s *stock) anyValue() condition {
	if len(s.flags) > 0 && s.oneIn(3) {
		return pick(s, s.flags)
	}
	return s.valueOf(s.anyGrouping())
}

func (s *stock) valueOf(g grouping) condition {
	if len(g.by) != 1 {
		return condition{}
	}
	values := g.by[0].Column.Values
	if g.by[0].Column.Role == plan.Year {
		values = g.by[0].Column.Spread
	}
	if value := pick(s, values); sayable.MatchString(value) {
		return equalTo(g, value)
	}
	return condition{}
}

// anyCondition returns a value or a period.
func (s *stock) anyCondition() condition {
	if len(s.dates) > 0 && s.oneIn(2) {
		return s.anyPeriod()
	}
	return s.anyValue()
}

// perhaps returns a condition half of the time, and seldom where there are too few rows to narrow.
func (s *stock) perhaps() condition {
	if s.oneIn(2) || s.Rows < 100 && !s.oneIn(3) {
		return condition{}
	}
	return s.anyCondition()
}

// leadsBack reports whether a condition on a child is really one on the parent that a question is about.
func (c condition) leadsBack(j *plan.Join) bool {
	isBack := func(step *plan.Join) bool { return step.To == j.To }
	return slices.ContainsFunc(c.Path, isBack) || slices.Contains(j.Columns, c.Column) || c.Term != nil
}
