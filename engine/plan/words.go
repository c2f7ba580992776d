package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
)

// Wording is the parts of a plan in words. Any may be empty.
type Wording struct{ Show, By, Where, When, Keep string }

// Words says a plan for a reader: "revenue, by region, where status is completed, in 2024".
func (p Plan) Words() string {
	w := p.Wording()
	parts := []string{w.Show, prefixed("by ", w.By), prefixed("where ", w.Where), w.When, w.Keep}
	return strings.Join(lists.Filter(parts, func(part string) bool { return part != "" }), ", ")
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// Wording says each part of a plan.
func (p Plan) Wording() Wording {
	p = withOwnFilters(p)
	by := lists.Map(lists.Filter(p.By, func(d Dimension) bool { return !d.Hidden }), Dimension.Words)
	w := Wording{Show: series(lists.Map(p.Measures, func(m Measure) string { return m.Words(p.From) })), By: series(by)}
	if len(p.Measures) == 0 {
		w = Wording{Show: series(by) + " of " + p.From.Plural}
	}
	w.Where, w.When = whereAndWhen(p.Where)
	var keep []string
	if p.Having != nil {
		keep = append(keep, "only if that "+tests[p.Having.Op]+" "+p.Having.Value)
	}
	if p.Rank != nil {
		keep = append(keep, p.rankInWords())
	}
	w.Keep = strings.Join(keep, ", ")
	return w
}

func (p Plan) rankInWords() string {
	end := map[bool]string{false: "highest", true: "lowest"}[p.Rank.Lowest]
	if len(p.Measures) == 0 {
		end += " " + p.By[len(p.By)-1].Words()
	}
	switch {
	case p.Rank.Top == 0:
		return end + " first"
	case p.Rank.Top > 1:
		end = fmt.Sprint(p.Rank.Top, " ", end)
	}
	if p.Rank.Within > 0 {
		end += " for each " + p.By[p.Rank.Within-1].Words()
	}
	return "the " + end
}

func series(words []string) string { return english.WordSeries(words, "and") }

// Words names a dimension for a reader.
func (d Dimension) Words() string {
	switch {
	case d.Part == "":
		return d.Field.Words()
	case d.Fiscal != Fiscal{}:
		return "fiscal " + string(d.Part)
	}
	return string(d.Part)
}

// Words names a measure of a table's rows for a reader.
func (m Measure) Words(of *Table) (words string) {
	switch {
	case m.Func == Share, m.Func == Fraction:
		words = string(m.Func) + " of " + strings.TrimPrefix(m.Of.Words(of), "number of ")
	case m.Func == Change, m.Func == Growth:
		return cmp.Or(m.Name, m.words(of))
	case m.Func == Per:
		words = "average " + m.Of.Words(of) + " per " + strings.TrimSuffix(m.Base.words(of), " count")
	case m.Func == Count && m.Column == nil && m.Below == nil:
		words = "number of " + of.Plural
	case m.Func == Distinct:
		words = "number of different " + naming.Plural(strings.TrimSuffix(m.words(of), " count"))
		if m.Path != nil {
			words += " with " + of.Plural
		}
	default:
		words = strings.ReplaceAll(m.words(of), "_", " ")
	}
	return words + qualifiedBy(m.Where)
}

// qualifiedBy words some filters to follow a noun: " where status is open in 2024".
func qualifiedBy(filters []Filter) string {
	where, when := whereAndWhen(filters)
	return prefixed(" where ", where) + prefixed(" ", when)
}

func whereAndWhen(filters []Filter) (where, when string) {
	isOther := func(f Filter) bool { return !f.isPeriod() && !f.isLink() }
	return allInWords(lists.Filter(filters, isOther)), allInWords(lists.Filter(filters, Filter.isPeriod))
}

var tests = map[Op]string{
	Equal: "is", Unequal: "is not", OtherThan: "is not", AtLeast: "is at least", Above: "is above", AtMost: "is at most",
	Under: "is below", IsNull: "is empty", NotNull: "is filled in",
}

func (f Filter) isPeriod() bool {
	return f.Op == Within || f.Period.Name != "" || f.Any != nil && f.Any[0][0].isPeriod()
}

// isLink holds for a test that only asks for a row to have its parent.
func (f Filter) isLink() bool { return f.Op == Linked }

func allInWords(filters []Filter) string {
	return series(slices.Compact(lists.Map(filters, Filter.Words)))
}

// Words says a filter for a reader.
func (f Filter) Words() string {
	switch {
	case f.Term != nil:
		return cmp.Or(f.Term.Name, f.Term.SQL)
	case f.Any != nil:
		return english.WordSeries(lists.Map(f.Any, allInWords), "or")
	case f.Below != nil:
		some := map[Op]string{Some: "there are ", None: "there are no "}[f.Op]
		return some + f.Below.From.Plural + qualifiedBy(f.Where)
	case f.Column.Role == Flag && f.Op == Equal:
		return f.Field.Words()
	case f.Column.Role == Flag && f.Value != "":
		return "not " + strings.TrimPrefix(f.Field.Words(), "is ")
	case f.isPeriod() && (f.Column.Table.IsCalendar() || f.Column == f.Column.Table.MainDate()):
		return f.Period.Words()
	case f.isPeriod():
		return "with " + f.Field.Words() + " " + f.Period.Words()
	case f.Op == OneOf:
		return f.Field.Words() + " is " + english.WordSeries(f.Values, "or")
	}
	return strings.TrimSpace(f.Field.Words() + " " + tests[f.Op] + " " + f.Value)
}
