package spec

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
)

// gone is the place of an item that an edit removed.
const gone = -1

// alignment says what an edit did to a list.
type alignment struct {
	before, after []item
	places        []int  // for each item before the edit, its place after it, or gone
	isOld         []bool // for each item after the edit, whether it was there before
}

// align finds each item again by its id. An edit that came as a file, or from a program, may lack those.
// Then two items are one if they are equal, have one key, share most of their words, or are texts in one place.
func align(before, after []item) *alignment {
	a := &alignment{before, after, slices.Repeat([]int{gone}, len(before)), make([]bool, len(after))}
	a.pairBy(func(one item) string { return one.id })
	a.pairBy(func(one item) string { return string(one.json) })
	a.pairBy(func(one item) string { return one.key })
	a.pairAlike()
	a.pairInPlace()
	return a
}

// pair takes two items for one, unless either is taken or their ids say otherwise.
func (a *alignment) pair(i, place int) bool {
	was, is := a.before[i].id, a.after[place].id
	if a.places[i] != gone || a.isOld[place] || was != "" && is != "" && was != is {
		return false
	}
	a.places[i], a.isOld[place] = place, true
	return true
}

func (a *alignment) pairBy(name func(item) string) {
	free := map[string][]int{}
	for _, place := range a.added() {
		free[name(a.after[place])] = append(free[name(a.after[place])], place)
	}
	delete(free, "")
	for _, i := range a.removed() {
		known := name(a.before[i])
		if places := free[known]; len(places) > 0 && a.pair(i, places[0]) {
			free[known] = places[1:]
		}
	}
}

// pairAlike starts with the two that are most alike.
func (a *alignment) pairAlike() {
	const mostPairs, leastShare = 40_000, 0.5
	removed, added := a.removed(), a.added()
	if len(removed)*len(added) > mostPairs {
		return // the list was replaced
	}
	type likeness struct {
		i, place int
		share    float64
	}
	var alike []likeness
	wordsAfter := map[int][]string{}
	for _, place := range added {
		wordsAfter[place] = a.after[place].distinctWords()
	}
	for _, i := range removed {
		words := a.before[i].distinctWords()
		for _, place := range added {
			if share := sharedWords(words, wordsAfter[place]); share >= leastShare {
				alike = append(alike, likeness{i, place, share})
			}
		}
	}
	slices.SortStableFunc(alike, func(x, y likeness) int { return cmp.Compare(y.share, x.share) })
	for _, two := range alike {
		a.pair(two.i, two.place)
	}
}

var word = regexp.MustCompile(`[\pL\pN_]+`)

func (one item) distinctWords() []string {
	return slices.Compact(slices.Sorted(slices.Values(word.FindAllString(strings.ToLower(one.words), -1))))
}

// sharedWords is the share of two sorted lists' words that both have.
func sharedWords(a, b []string) float64 {
	shared := 2 * lists.Count(a, func(word string) bool {
		_, found := slices.BinarySearch(b, word)
		return found
	})
	return float64(shared) / float64(max(len(a)+len(b), 1))
}

// pairInPlace takes a new text for a rewording if it stands where one is gone, and that one's neighbours are both there.
func (a *alignment) pairInPlace() {
	places := slices.Concat([]int{-1}, a.places, []int{len(a.after)}) // with the ends as neighbours
	for _, i := range a.removed() {
		previous, next := places[i], places[i+2]
		if a.before[i].isText && (i == 0 || previous != gone) && next >= previous+2 {
			a.pair(i, previous+1)
		}
	}
}

// removed returns the places that the items which are gone had.
func (a *alignment) removed() []int { return lists.Places(a.places, gone) }

// added returns the places of the new items.
func (a *alignment) added() []int { return lists.Places(a.isOld, false) }

// became returns what an item is after the edit, or nil if it is gone.
func (a *alignment) became(i int) json.RawMessage {
	if a.places[i] == gone {
		return nil
	}
	return a.after[a.places[i]].json
}
