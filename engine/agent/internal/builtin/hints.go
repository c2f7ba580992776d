package builtin

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// arithmetic are words that say what to work out, even if some table has a column of that name.
var arithmetic = wordsOf("average mean total sum count number minimum maximum highest lowest most least first last")

// tableHints names the fewest tables that have what a question speaks of, and how they join.
// Left to choose, a small model joins every table that it is shown.
func (s *Schema) tableHints(among []*table, asked words, mentions []mention) (hints []string) {
	const most = 4
	open := maps.Clone(asked) // the words and values that no chosen table covers yet
	for _, m := range mentions {
		open["="+strings.ToLower(m.value)] = true
	}
	var needed []*table
	for len(needed) < most {
		var best *table
		var bestScore float64
		for _, t := range among {
			score := 0.0
			for word, weight := range t.covers(asked, mentions) {
				if open[word] {
					score += weight
				}
			}
			if score > bestScore || score == bestScore && best != nil && t.relevance(asked) > best.relevance(asked) {
				best = t
				bestScore = score
			}
		}
		if best == nil || needed != nil && bestScore < 1 {
			break
		}
		for word, weight := range best.covers(asked, mentions) {
			if weight >= 0.5 {
				delete(open, word)
			}
		}
		maps.DeleteFunc(open, func(word string, _ bool) bool { return arithmetic[word] })
		path := s.path(needed, best)
		for _, j := range path {
			needed = append(needed, j.right)
			hints = append(hints, fmt.Sprintf("Join %s and %s on %s.", j.left.written, j.right.written, j.condition))
		}
		if path == nil {
			needed = append(needed, best)
		}
	}
	// If the question names a table that was not chosen, a hint could mislead.
	isLeftOut := func(t *table) bool {
		isChosen := slices.ContainsFunc(needed, func(n *table) bool { return t.words.share(n.words) == 1 })
		return wordsOf(t.Name).share(asked) == 1 && !isChosen
	}
	if slices.ContainsFunc(among, isLeftOut) {
		return nil
	}
	if len(needed) == 1 && len(among) > 1 {
		return []string{"Table " + needed[0].written + " should be enough, with no join."}
	}
	return hints
}

// covers weighs the words of a question that a table accounts for: a whole name counts for more than a part of one.
func (t *table) covers(asked words, mentions []mention) map[string]float64 {
	weights := map[string]float64{}
	add := func(name string, synonyms []string, weight float64) {
		for _, spelling := range append([]string{name}, synonyms...) {
			parts := wordsOf(spelling)
			for word := range parts {
				if share := parts.share(asked); asked[word] {
					weights[word] = max(weights[word], weight*share*share)
				}
			}
		}
	}
	add(t.Name, t.about.Synonyms, 1.5)
	for _, c := range t.columns {
		add(c.name, c.about.Synonyms, 1)
		if !c.words["id"] {
			add(t.Name+" "+c.name, nil, 1)
		}
	}
	for _, m := range mentions {
		if m.table == t {
			weights["="+strings.ToLower(m.value)] = 1
		}
	}
	return weights
}
