package forms

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
)

// findYesNo reads Yes and No as true and false.
func findYesNo(s *search, own, other *Side) {
	yes, no := language.Yes.Entries(), language.No.Entries()
	isWord := func(v string) bool { return slices.Contains(yes, folded(v)) || slices.Contains(no, folded(v)) }
	isWords := func(c *column) bool { return isText(c) && lists.All(c.values, isWord) }
	isFlag := func(c *column) bool {
		isBit := func(v string) bool { return v == "0" || v == "1" }
		return c.Kind() == result.Boolean || isWords(c) || c.Kind() == result.Integer && lists.All(c.values, isBit)
	}
	for _, c := range own.open(isWords) {
		word := "lower(trim(" + c.text() + "))"
		sql := fmt.Sprintf("CASE WHEN %s IN (%s) THEN true WHEN %[1]s IN (%[3]s) THEN false END",
			word, sqltext.QuoteValues(yes), sqltext.QuoteValues(no))
		if len(other.open(isFlag)) > 0 && !s.isAskedOf(own, language.AsksFormat) && s.isExact(c, sql) {
			s.found(own, "%s as words, such as %s", c.title(), quoted(c.values[0]))
			s.apply(own, c.as("BOOLEAN", sql))
		}
	}
}

func folded(value string) string { return strings.ToLower(strings.TrimSpace(value)) }

// findCase sets letter case or padding aside on both sides, where a query changes it.
func findCase(s *search, own, other *Side) {
	for _, c := range own.all(isText) {
		spell, sql, what := func(v string) string { return v }, "%s", []string{}
		if c.origin.Calls("lower", "upper", "lcase", "ucase") {
			spell, sql, what = strings.ToLower, "lower(%s)", append(what, "in another letter case")
		}
		if inCase := spell; c.origin.Calls("trim", "ltrim", "rtrim") {
			spell = func(v string) string { return inCase(strings.Trim(v, " ")) }
			sql, what = "trim("+sql+")", append(what, "trimmed")
		}
		if len(what) == 0 || c.converted || s.isAskedOf(own, language.AsksFormat) {
			continue
		}
		differsSo := func(o *column) bool {
			return isText(o) && slices.ContainsFunc(o.values, func(v string) bool { return c.hasOnlyAs(v, spell) })
		}
		if found := c.counterparts(other, differsSo); len(found) > 0 {
			s.found(own, "%s %s", c.title(), strings.Join(what, " or "))
			s.apply(own, c.as("VARCHAR", fmt.Sprintf(sql, c.text())))
			s.apply(other, found[0].as("VARCHAR", fmt.Sprintf(sql, found[0].text())))
		}
	}
}

// hasOnlyAs reports whether the column has a value, but only once both are spelled another way.
func (c *column) hasOnlyAs(value string, spell func(string) string) bool {
	spelled := spell(value)
	return !slices.Contains(c.values, value) && slices.ContainsFunc(c.values, func(v string) bool { return spell(v) == spelled })
}

// findJoined joins two columns of the other side, such as a first and a last name, that this side has as one.
func findJoined(s *search, own, other *Side) {
	texts := other.open(isText)
	for _, c := range own.open(isText) {
		if len(texts) < 2 || len(texts) > mostJoinable || s.isAskedOf(own, language.AsksFormat) {
			return
		}
		for _, first := range texts {
			for _, second := range texts {
				for _, between := range []string{" ", ", ", " - "} {
					if first == second || !joinsTo(c, first, second, between) {
						continue
					}
					s.found(own, "%s and %s in one column", first.title(), second.title())
					sql := first.text() + " || " + sqltext.QuoteValue(between) + " || " + second.text()
					s.apply(other, first.as("VARCHAR", sql, second))
					return
				}
			}
		}
	}
}

// mostJoinable bounds a search that tries each two columns.
const mostJoinable = 6

func joinsTo(whole, first, second *column, between string) bool {
	values := whole.set(plain)
	return !first.hasNull && !second.hasNull && slices.ContainsFunc(first.side.sample, func(row []result.Cell) bool {
		return values[row[first.index].Text+between+row[second.index].Text]
	})
}

// findOwnLabels blanks the labels that only one side has, if a query made them up. A label that both have stays,
// and so must be on the right row.
func findOwnLabels(s *search, own, other *Side) {
	if !s.doubting || own.Rows.Count != other.Rows.Count || len(own.columns) < 2 {
		return
	}
	mayBeOwn := func(c *column) bool { return isText(c) && !c.converted && !c.origin.Calls("string_agg", "list") }
	for _, c := range own.all(mayBeOwn) {
		for _, o := range c.counterparts(other, isLabel) {
			theirs := o.set(folded)
			shared := lists.Filter(c.values, func(v string) bool { return theirs[folded(v)] })
			made := lists.Filter(c.values, func(v string) bool { return !slices.Contains(o.values, v) })
			// For NULL, a label must be a placeholder.
			fills := o.hasNull && slices.ContainsFunc(made, func(v string) bool { return slices.Contains(c.origin.Fillers, v) })
			if len(made) == 0 || fills || !lists.All(made, c.isMadeUp) || c.labels() != o.labels() || o.isPeriod {
				continue
			}
			s.found(own, "labels of its own in %s, such as %s", c.title(), quoted(made[0]))
			for _, labels := range []*column{c, o} {
				kept := sqltext.QuoteValues(append(lists.Map(shared, folded), ""))
				sql := fmt.Sprintf("if(lower(trim(%s)) IN (%s), lower(trim(%[1]s)), '')", labels.text(), kept)
				s.apply(labels.side, labels.as("VARCHAR", sql))
			}
			break
		}
	}
}

func (c *column) labels() int {
	if c.hasNull {
		return len(c.values) + 1
	}
	return len(c.values)
}

// isMadeUp reports whether a label comes from the query's text, in whole or in part, and not from the data.
// The name of a weekday does too: engines number the days in several ways.
func (c *column) isMadeUp(label string) bool {
	return language.Weekdays.Numbered()[folded(label)] > 0 || slices.ContainsFunc(c.origin.Texts, func(text string) bool {
		return strings.TrimSpace(text) != "" && strings.Contains(label, text)
	})
}
