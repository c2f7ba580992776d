package spec

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
)

// Conflict is a setting, or an item of a list, that two edits changed in different ways.
// Both sides of an item have the changes to it that do not collide.
type Conflict struct {
	Part   string          `json:"part" doc:"A field of the definition, such as instructions"`
	ID     string          `json:"id,omitempty" doc:"The item's, if it has one"`
	Mine   json.RawMessage `json:"mine,omitempty" doc:"Absent if your edit removed it"`
	Theirs json.RawMessage `json:"theirs,omitempty" doc:"Absent if the other edit removed it"`
}

// Merge applies the edit that turned base into mine to theirs, item by item and field by field. Where the two collide,
// the result has mine. base and mine may both leave out the parts that were not edited.
// The name and the connection are always theirs.
func Merge(base, mine, theirs Definition) (Definition, []Conflict, error) {
	base.Connection, mine.Connection = nil, nil
	base = base.Identified(theirs)
	before, after, merged := partsOf(base), partsOf(mine.Identified(base)), partsOf(theirs.Identified(base))
	conflicts := []Conflict{}
	for _, name := range changedParts(before, after) {
		m := merger{part: name}
		merged[name] = m.mergePart(before[name], after[name], merged[name])
		conflicts = append(conflicts, m.conflicts...)
	}
	d, err := merged.definition()
	d.Name = theirs.Name
	return d, conflicts, err
}

// merger merges one part.
type merger struct {
	part      string
	conflicts []Conflict
}

// either returns the side that has changed a value, and reports whether both have in different ways. Then that is mine.
func either(base, mine, theirs json.RawMessage) (merged json.RawMessage, collide bool) {
	if bytes.Equal(mine, base) {
		return theirs, false
	}
	return mine, !bytes.Equal(theirs, base) && !bytes.Equal(theirs, mine)
}

func (m *merger) mergePart(base, mine, theirs json.RawMessage) json.RawMessage {
	merged, collide := either(base, mine, theirs)
	if collide && (isList(base) || isList(mine)) {
		return jsonOf(m.mergeList(itemsOf(base), itemsOf(mine), itemsOf(theirs)))
	}
	if collide {
		m.conflicts = append(m.conflicts, Conflict{Part: m.part, Mine: mine, Theirs: theirs})
	}
	return merged
}

// mergeList keeps their order, and puts my new items last.
func (m *merger) mergeList(base, mine, theirs []item) []json.RawMessage {
	myEdit, theirEdit := align(base, mine), align(base, theirs)
	merged := lists.Map(theirs, func(their item) json.RawMessage { return their.json })
	put := func(place int, one json.RawMessage) {
		if place == gone {
			merged = append(merged, one)
		} else {
			merged[place] = one
		}
	}
	for i, old := range base {
		put(theirEdit.places[i], m.mergeItem(old.id, old.json, myEdit.became(i), theirEdit.became(i)))
	}
	theirNew := map[string]int{}
	for _, place := range theirEdit.added() {
		theirNew[cmp.Or(theirs[place].id, theirs[place].key)] = place
	}
	for _, myPlace := range myEdit.added() {
		my := mine[myPlace]
		if place, bothAdded := theirNew[cmp.Or(my.id, my.key)]; bothAdded {
			put(place, m.mergeItem(my.id, nil, my.json, theirs[place].json))
		} else {
			put(gone, my.json)
		}
	}
	return slices.DeleteFunc(merged, func(one json.RawMessage) bool { return one == nil })
}

func (m *merger) mergeItem(id string, base, mine, theirs json.RawMessage) json.RawMessage {
	merged, collide := either(base, mine, theirs)
	var was, my, their parts
	if collide && json.Unmarshal(mine, &my) == nil && json.Unmarshal(theirs, &their) == nil {
		_ = json.Unmarshal(base, &was) // there is none if both added it
		collide = false
		for _, name := range changedParts(my, their) {
			if value, inBoth := either(was[name], my[name], their[name]); inBoth {
				collide = true
			} else {
				my[name], their[name] = value, value
			}
		}
		merged, theirs = jsonOf(my), jsonOf(their)
	}
	if collide {
		m.conflicts = append(m.conflicts, Conflict{m.part, id, m.asInDefinition(merged), m.asInDefinition(theirs)})
	}
	return merged
}

// asInDefinition returns an item as the JSON of a definition has it.
func (m *merger) asInDefinition(one json.RawMessage) json.RawMessage {
	if one == nil {
		return nil
	}
	d, _ := parts{m.part: jsonOf([]json.RawMessage{one})}.definition() // its fields come from definitions
	var all parts
	_ = json.Unmarshal(jsonOf(d), &all)
	return itemsOf(all[m.part])[0].json
}
