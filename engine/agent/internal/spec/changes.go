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
	was, is := partsOf(withIDs(before)), partsOf(withIDs(after))
	changes := []PartChange{}
	for _, name := range changedParts(was, is) {
		old, items := itemsOf(was[name]), itemsOf(is[name])
		aligned := align(old, items)
		change := PartChange{Part: name, Added: len(aligned.added)}
		for i, place := range aligned.places {
			if place == gone {
				change.Removed++
			} else if !bytes.Equal(old[i], items[place]) {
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

// withIDs fills in the questions' ids as the first edit of a benchmark does, so that this counts as no change.
func withIDs(d Definition) Definition {
	if slices.ContainsFunc(d.Benchmark, func(q BenchmarkQuestion) bool { return q.ID == "" }) {
		_ = d.FillIDs() // a faulty benchmark is refused when it is stored
	}
	return d
}
