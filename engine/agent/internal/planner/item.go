package planner

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/engine/plan"
)

// item is a sense at its place in a question.
type item struct {
	sense
	text string // its words, or "." between two sentences
	gap  string // the light words before it

	measure     *measure // that the parser has made of it
	isQualifier bool     // a table that only says whose the next name is
	isUsed      bool
}

var (
	isArticle     = naming.AnyWord("the a an all any our my their its s overall lifetime time")
	isPreposition = naming.AnyWord("of in on at for from with among amongst within during via")
	isParticiple  = naming.AnyWord(`\w+ed paid sold bought made sent taken given`)
)

func use(items ...*item) {
	for _, it := range items {
		it.isUsed = true
	}
}

// is reports whether the item is one of some cues, and still unused.
func (it *item) is(cues ...cue) bool { return !it.isUsed && slices.Contains(cues, it.cue) }

func (it *item) isTable() bool    { return it.table != nil }
func (it *item) isColumn() bool   { return it.column != nil }
func (it *item) isTest() bool     { return it.test != nil }
func (it *item) isNumber() bool   { return it.number != "" }
func (it *item) hasMeasure() bool { return it.measure != nil }

func (it *item) isName() bool {
	return it.isTable() || it.isColumn() || it.term != nil || it.part != ""
}

// isNumeric holds for a column whose values are quantities.
func (it *item) isNumeric() bool {
	c := it.column
	return c != nil && (c.Role == plan.Metric || c.Kind().IsNumber() && !c.IsKey() && !isYear(c) && c.Role != plan.Flag)
}

// isDate holds for a column of dates or of years.
func (it *item) isDate() bool { return it.isColumn() && (it.column.IsDate() || isYear(it.column)) }

// isFigure holds for a measure, and for a name that could still become one.
func (it *item) isFigure() bool {
	return it.hasMeasure() || !it.isUsed && (it.term != nil || it.isNumeric())
}

func (it *item) isPlural() bool {
	if !it.isTable() || it.table.Noun == it.table.Plural {
		return false
	}
	endsInS := strings.HasSuffix(it.text, "s") && !strings.HasSuffix(it.table.Noun, "s")
	return endsInS || it.text == it.table.Plural || strings.HasSuffix(it.text, "people")
}

func (it *item) isParticiple() bool { return isParticiple(it.text) }

// home returns the table that an item is of, or nil.
func (it *item) home() *plan.Table {
	switch {
	case it.isColumn():
		return it.column.Table
	case it.term != nil:
		return it.term.Table
	case it.isTest():
		return homeOf(*it.test)
	}
	return it.table
}

func (it *item) gapWords() []string { return slices.DeleteFunc(strings.Fields(it.gap), isArticle) }

// isNext reports whether an item is what the one before is about: "number of the orders".
func (it *item) isNext() bool {
	return lists.All(it.gapWords(), func(word string) bool { return word == "of" || strings.HasSuffix(word, "ing") })
}

// isAside holds for a name that only says where or whose: "in our stores".
func (it *item) isAside() bool {
	words := it.gapWords()
	return len(words) > 0 && isPreposition(words[len(words)-1])
}

// row is the items of a question, in order.
type row struct{ items []*item }

// at returns an empty, used item past either end.
func (r *row) at(i int) *item {
	if i < 0 || i >= len(r.items) {
		return &item{isUsed: true}
	}
	return r.items[i]
}

func (r *row) after(it *item) *item {
	if at := slices.Index(r.items, it); at >= 0 {
		return r.at(at + 1)
	}
	return r.at(-1)
}

func (r *row) before(it *item) *item { return r.at(slices.Index(r.items, it) - 1) }

// beforeAdjectives returns the "per" of "per completed order".
func (r *row) beforeAdjectives(it *item) *item {
	for it = r.before(it); it.isTest(); {
		it = r.before(it)
	}
	return it
}

func (r *row) precedes(a, b *item) bool { return slices.Index(r.items, a) < slices.Index(r.items, b) }

func (r *row) sentenceOf(it *item) int {
	return lists.Count(r.items, func(other *item) bool { return other.text == "." && r.precedes(other, it) })
}

// open returns the unused items that pass a test.
func (r *row) open(test func(*item) bool) []*item {
	return those(r.items, func(it *item) bool { return !it.isUsed && test(it) })
}

// cues returns the unused items that are one of some cues.
func (r *row) cues(cues ...cue) []*item { return r.open(func(it *item) bool { return it.is(cues...) }) }

// find returns the first of those, or nil.
func (r *row) find(cues ...cue) *item {
	return lists.Find(r.items, func(it *item) bool { return it.is(cues...) })
}

// has reports whether the question has one of some cues, used or not.
func (r *row) has(cues ...cue) bool {
	return r.any(func(it *item) bool { return slices.Contains(cues, it.cue) })
}

func (r *row) any(test func(*item) bool) bool { return slices.ContainsFunc(r.items, test) }

// drop takes items out. The light words before one go to the next.
func (r *row) drop(items ...*item) {
	for _, it := range items {
		next := r.after(it)
		next.gap = strings.TrimSpace(it.gap + " " + next.gap)
		r.items = slices.DeleteFunc(r.items, func(other *item) bool { return other == it })
	}
}

// asksWhich reports whether the question opens by asking for some rows, and not for a figure.
func (r *row) asksWhich() bool {
	return r.any(func(it *item) bool {
		before := r.before(it)
		return it.cue == "which" && (before.text == "" || before.cue == "and" || before.period != nil)
	})
}
