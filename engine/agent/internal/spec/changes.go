package spec

import (
	"bytes"
	"maps"
	"slices"
)

// PartChange counts what an edit did to one part of a definition. If all are 0, it changed only the order.
type PartChange struct {
	Part    string `json:"part" doc:"A field of the definition, such as instructions"`
	Added   int    `json:"added,omitempty"`
	Changed int    `json:"changed,omitempty"`
	Removed int    `json:"removed,omitempty"`
}

// Changes lists the parts in which two definitions differ, by name.
func Changes(before, after Definition) []PartChange {
	before = before.Identified(Definition{})
	was, is := partsOf(before), partsOf(after.Identified(before))
	changes := []PartChange{}
	for _, name := range changedParts(was, is) {
		edit := align(itemsOf(was[name]), itemsOf(is[name]))
		change := PartChange{Part: name, Added: len(edit.added()), Removed: len(edit.removed())}
		for i, item := range edit.before {
			if now := edit.became(i); now != nil && !bytes.Equal(item.json, now) {
				change.Changed++
			}
		}
		changes = append(changes, change)
	}
	return changes
}

func changedParts(before, after parts) []string {
	all := maps.Clone(before)
	maps.Copy(all, after)
	unchanged := func(name string) bool { return bytes.Equal(before[name], after[name]) }
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), unchanged)
}
