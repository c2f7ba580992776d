package spec

import (
	"bytes"
	"encoding/json"
	"slices"
)

// Conflict is a setting, or an item of a list, that two edits changed in different ways.
type Conflict struct {
	Part   string          `json:"part" doc:"A field of the definition, such as instructions"`
	Mine   json.RawMessage `json:"mine,omitempty" doc:"Absent if your edit removed it"`
	Theirs json.RawMessage `json:"theirs,omitempty" doc:"Absent if the other edit removed it"`
}

// Merge applies the edit that turned base into mine to theirs. Where the two collide, the result has mine.
// base and mine may both leave out the parts that were not edited. The name and the connection are always theirs.
func Merge(base, mine, theirs Definition) (Definition, []Conflict, error) {
	base.Connection, mine.Connection = nil, nil
	before, after := partsOf(withIDs(base)), partsOf(withIDs(mine))
	if !bytes.Equal(before["benchmark"], after["benchmark"]) {
		theirs = withIDs(theirs)
	}
	merged := partsOf(theirs)
	conflicts := []Conflict{}
	for _, name := range changedParts(before, after) {
		part, found := mergePart(before[name], after[name], merged[name])
		merged[name] = part
		for _, conflict := range found {
			conflict.Part = name
			conflicts = append(conflicts, conflict)
		}
	}
	d, err := merged.definition()
	d.Name = theirs.Name
	return d, conflicts, err
}

func mergePart(base, mine, theirs json.RawMessage) (json.RawMessage, []Conflict) {
	if bytes.Equal(theirs, base) || bytes.Equal(theirs, mine) {
		return mine, nil
	}
	if !isList(base) && !isList(mine) {
		return mine, []Conflict{{Mine: mine, Theirs: theirs}}
	}
	items, conflicts := mergeList(itemsOf(base), itemsOf(mine), itemsOf(theirs))
	list, _ := json.Marshal(items) // each is valid JSON
	return list, conflicts
}

// mergeList keeps their order, and puts my new items last.
func mergeList(base, mine, theirs []json.RawMessage) (merged []json.RawMessage, conflicts []Conflict) {
	myEdit, theirEdit := align(base, mine), align(base, theirs)
	merged = slices.Clone(theirs)
	for i, item := range base {
		place := theirEdit.places[i]
		my, their := at(mine, myEdit.places[i]), at(theirs, place)
		if bytes.Equal(my, item) || bytes.Equal(my, their) {
			continue
		}
		if !bytes.Equal(their, item) {
			conflicts = append(conflicts, Conflict{Mine: my, Theirs: their})
		}
		if place == gone {
			merged = append(merged, my)
		} else {
			merged[place] = my
		}
	}
	theirNew := map[string]int{}
	for _, place := range theirEdit.added {
		theirNew[keyOf(theirs[place])] = place
	}
	for _, myPlace := range myEdit.added {
		my := mine[myPlace]
		place, bothAdded := theirNew[keyOf(my)]
		if !bothAdded {
			merged = append(merged, my)
		} else if !bytes.Equal(my, theirs[place]) {
			conflicts = append(conflicts, Conflict{Mine: my, Theirs: theirs[place]})
			merged[place] = my
		}
	}
	return slices.DeleteFunc(merged, func(item json.RawMessage) bool { return item == nil }), conflicts
}
