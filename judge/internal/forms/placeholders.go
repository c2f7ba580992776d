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

// findPlaceholder reads a text such as Unknown as NULL, if it is no other value of the column.
func findPlaceholder(s *search, own, other *Side) {
	lacksValues := func(o *column) bool { return o.hasNull || o.placeholder(own) != nil }
	for _, c := range own.all(isText) {
		placeholder := c.placeholder(other)
		lacking := c.counterparts(other, lacksValues)
		if placeholder == nil || len(lacking) == 0 && other.isSampledWhole() {
			continue
		}
		if !s.isStored(*placeholder, append(lacking, c)) {
			s.found(own, "%s for NULL in %s", quoted(*placeholder), c.title())
			s.apply(own, c.as("VARCHAR", fmt.Sprintf("nullif(%s, %s)", c.text(), sqltext.QuoteValue(*placeholder))))
			c.converted = false // its other values are as they were
		}
	}
}

// placeholder returns the text that a column has for NULL, unless the other side has that too.
func (c *column) placeholder(other *Side) *string {
	isKnown := func(text string) bool {
		return language.Words(text).Is(language.Placeholder) || text != "" && strings.Trim(text, "-–—?") == ""
	}
	candidates := slices.Concat(c.origin.Fillers, lists.Filter(c.origin.Texts, isKnown))
	if c.side.Given {
		candidates = lists.Filter(c.values, isKnown)
	} else if len(c.origin.Sources) == 0 && !c.origin.Aggregated {
		return nil // a constant stands for nothing
	}
	for _, text := range candidates {
		// The query may put it in another case afterwards.
		at := slices.IndexFunc(c.values, func(value string) bool { return strings.EqualFold(value, text) })
		if at >= 0 && !slices.Contains(c.values, text) && c.origin.Calls("lower", "upper") {
			text = c.values[at]
		}
		isThere := slices.Contains(c.values, text) || !c.side.isSampledWhole()
		if isText(c) && isThere && !other.has(text) && !language.Words(text).Is(language.Total) {
			return &text
		}
	}
	return nil
}

// isStored reports whether a text is a value of a table's column behind some columns of the results.
func (s *search) isStored(text string, columns []*column) bool {
	for _, table := range s.tables {
		for _, stored := range table.Columns {
			isBehind := func(c *column) bool { return slices.Contains(c.origin.Sources, strings.ToLower(stored.Name)) }
			if stored.Kind() != result.Text || !slices.ContainsFunc(columns, isBehind) {
				continue
			}
			from, _ := s.matcher.Session.Scope().Locate(table)
			const query = "SELECT count(*) FROM (FROM %s WHERE lower(%s::VARCHAR) = lower(%s) LIMIT 1)"
			if s.count(query, from, sqltext.QuoteName(stored.Name), sqltext.QuoteValue(text)) > 0 {
				return true
			}
		}
	}
	return false
}

// findZeroForNull gives the other side the 0 that this one has for NULL. It is in doubt if no query states it,
// as between a count and a sum of no rows, or if 0 is also a real value there.
func findZeroForNull(s *search, own, other *Side) {
	for _, c := range own.all(func(c *column) bool { return isNumber(c) && !c.hasNull && c.set(plain)["0"] }) {
		for _, o := range c.counterparts(other, func(o *column) bool { return isNumber(o) && o.hasNull }) {
			isStated := slices.ContainsFunc(c.origin.Fillers, func(filler string) bool { return plain(filler) == "0" })
			isSure := isStated && !o.set(plain)["0"]
			isPossible := isStated || isMeasure(c) && isMeasure(o) && (!own.Given || !other.Given)
			if !s.isAskedOf(own, language.AsksZeros) && (isSure || isPossible && (s.doubting || s.onVariant)) {
				s.found(own, "0 for NULL in %s", c.title())
				s.apply(other, o.as(o.Type, "coalesce("+o.sql()+", 0)"))
				break
			}
		}
	}
}
