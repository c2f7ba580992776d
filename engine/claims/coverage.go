package claims

import (
	"math"
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// Coverage is how much of the expected rows a report tells.
type Coverage struct {
	Asked       []AskedCell // up to MostAsked
	Unnamed     []string    // the rows that it does not name, up to as many
	IsOfFigures bool        // the rows have a measure
	IsOfOneName bool        // there is one row, and it has a label
	HasStranger bool        // the report has a name that the rows lack
}

// AskedCell is a cell of a measure that the question asks for.
type AskedCell struct {
	Value, Label string
	Stated       bool // a figure stands for it, and has no other row's label
	Firmly       bool // the figure has its own labels, and nothing casts doubt on it
}

// MostAsked is how many cells a report can be held to.
const MostAsked = 1000

func (c *check) coverage() Coverage {
	coverage := Coverage{IsOfFigures: len(c.measures) > 0, IsOfOneName: len(c.rows) == 1 && c.titleOf(0) != ""}
	type place struct {
		of  *measure
		row int
	}
	firmly := map[place]bool{}
	named := make([]bool, len(c.rows))
	for _, v := range c.verdicts {
		for _, r := range append(v.alike, v.reading) {
			for j := 0; v.status == Found && v.figure.Bound == 0 && j < len(r.at.rows); j++ {
				at := place{r.of, r.at.rows[j]}
				firmly[at] = firmly[at] || v.firm && r.isSame(v.reading)
				named[at.row] = named[at.row] || v.firm
			}
		}
	}
	for i := 0; i < len(c.rows) && i <= MostAsked; i++ {
		if title := c.titleOf(i); !named[i] && title != "" && !c.names(i) && !slices.Contains(coverage.Unnamed, title) {
			coverage.Unnamed = append(coverage.Unnamed, title)
		}
	}
	for _, m := range c.wanted() {
		for i := 0; i < len(c.rows) && len(coverage.Asked) <= MostAsked; i++ {
			if isFirm, isStated := firmly[place{m, i}]; !math.IsNaN(m.values[i]) {
				value := c.columnOf(m, i).texts[c.rows[i].source]
				coverage.Asked = append(coverage.Asked, AskedCell{value, c.titleOf(i), isStated, isFirm})
			}
		}
	}
	coverage.HasStranger = slices.ContainsFunc(c.sentences, (*sentence).hasStranger)
	return coverage
}

// wanted returns the measures that the question names. If it names none, or may name more in other words, it wants all.
func (c *check) wanted() []*measure {
	asked := lists.Filter(c.measures, func(m *measure) bool { return slices.Contains(c.asked, m) })
	if asking, _ := language.OfText(c.question, c.text); len(asked) == 0 || asking.Has(c.question, language.And) {
		return c.measures
	}
	return asked
}

// names reports whether the report has one of a row's labels, or its period.
func (c *check) names(row int) bool {
	tellsApart := func(axis int) bool {
		if axis < 0 {
			return axis == timeAxis || c.grain == figures.Year
		}
		return len(c.dimensions[axis].values) > 1 || len(c.rows) == 1
	}
	return slices.ContainsFunc(c.sentences, func(s *sentence) bool {
		return slices.ContainsFunc(s.mentions, func(m mention) bool {
			return tellsApart(m.axis()) && c.hasAll(c.rows[row], []pick{m.whole()})
		})
	})
}

func (s *sentence) hasStranger() bool {
	if s.level > 0 || s.leads || s.Language.CapitalNouns {
		return false
	}
	for i, t := range s.tokens {
		isItem := s.indent > 0 && len(s.tokens) <= 3 || s.grid > 0 && s.column == 0
		if t.isUnknown() && t.capital && !t.borrowed && !s.isGiven(t) && (i > 0 && !s.at(i-1).is(":") || isItem) {
			return true
		}
	}
	return false
}
