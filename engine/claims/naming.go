package claims

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// nameMeasures gives each run of words the measures whose names have the most of them.
func (c *check) nameMeasures(tokens []token) {
	for i := 0; i < len(tokens); {
		best, end := c.measuresAt(tokens, i)
		if best == nil {
			tokens[i].axis = c.axisNamed(tokens[i])
			i++
			continue
		}
		if before := tokenAt(tokens, i-1).measures; before != nil {
			best = narrowest(before, best)
			for j := i - 1; tokenAt(tokens, j).measures != nil; j-- {
				tokens[j].measures = best
			}
		}
		for end = max(end, i+1); i < end; i++ {
			tokens[i].measures, tokens[i].figure = best, nil
		}
	}
}

func (c *check) measuresAt(tokens []token, i int) (best []*measure, end int) {
	most := 0
	for _, m := range c.measures {
		score, its := m.namedAt(tokens, i)
		if score > most {
			best, most, end = nil, score, its
		}
		if score == most && score > 0 {
			best = append(best, m)
		}
	}
	return best, end
}

// narrowest returns what two names in a row stand for. "Rejected claims" are the fewer of the two.
func narrowest(first, second []*measure) []*measure {
	if a, b := first[0], second[0]; len(first)+len(second) == 2 && a.isAlike(b) && a.isWhole && a.total < b.total {
		return first
	}
	return slices.Concat(second, lists.Filter(first, func(m *measure) bool { return !slices.Contains(second, m) }))
}

func (t *table) hasKey(key string) bool {
	return slices.ContainsFunc(t.measures, func(m *measure) bool { return m.has(key) })
}

// namedAt scores how much of the measure's name begins at a token, and returns the token after it.
// Words such as "total" name a measure only if its name has no others.
func (m *measure) namedAt(tokens []token, start int) (score, end int) {
	if first := tokens[start]; first.isUnknown() && m.hasInitials(first) {
		return 2 * len(first.text), start + 1
	}
	var used []string
	for i := start; i < len(tokens); i++ {
		keys := tokens[i].keys
		if f := tokens[i].figure; f != nil && f.InWords && i == start {
			keys = []string{language.Stem(tokens[i].text)} // the five of five_star_reviews
		}
		found := lists.Filter(m.keys, func(key string) bool {
			isShortened := len(used) > 0 && len(keys) == 1 && len(keys[0]) > len("avg") && strings.HasPrefix(key, keys[0])
			isVerb := key == meanKey && i > start && m.keys[0] == meanKey // "orders averaged" is not avg_order_value
			return !slices.Contains(used, key) && !isVerb && (slices.Contains(keys, key) || isShortened)
		})
		if len(found) > 0 {
			used, end = append(used, found...), i+1
		} else if i == start || end < i || !tokens[i].is("-") && !tokens[i].has(language.Of, language.Per) {
			break
		}
	}
	own := lists.Count(used, func(key string) bool { return key[0] != '~' })
	isVerb := tokens[start].has(language.Up, language.Down) || tokens[start].isRank()
	isPlain := lists.All(used, func(key string) bool { return key == plainKey || key == countKey })
	if own == 0 && (len(m.ownKeys()) > 0 || isVerb || isPlain) || tokens[start].figure != nil && own < 2 {
		return 0, 0
	}
	// "Orders" is all of the name orders, and only a part of avg_order_value.
	isLeftOut := func(key string) bool { return m.has(key) && !slices.Contains(used, key) }
	if own == len(m.ownKeys()) && !isLeftOut(meanKey) && !isLeftOut(rateKey) {
		return 2*len(used) + 1, end
	}
	return 2 * len(used), end
}

// hasInitials reports whether a short word is the first letters of the name, as AOV is.
func (m *measure) hasInitials(t token) bool {
	if !t.capital || len(t.text) < 2 || len(t.text) > len(m.keys) {
		return false
	}
	var initials string
	for word := range strings.FieldsSeq(string(m.words())) {
		initials += word[:1]
	}
	return strings.HasPrefix(initials, t.text)
}

func (c *check) axisNamed(t token) *int {
	if t.keys == nil {
		return nil
	}
	for _, d := range c.dimensions {
		isNamed := slices.ContainsFunc(d.ownKeys(), func(key string) bool { return slices.Contains(t.keys, key) })
		if isNamed && !t.has(language.Common) {
			return &d.axis
		}
	}
	if t.has(language.Duration) && c.isTimed() {
		return new(timeAxis)
	}
	return nil
}
