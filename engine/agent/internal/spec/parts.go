package spec

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/grid"
)

// parts is a definition as the JSON of each of its fields, so that one piece of code compares and merges them all.
type parts map[string]json.RawMessage

// itemised is a definition whose instructions are items with ids, as its examples are.
type itemised struct {
	Definition
	Instructions []instruction `json:"instructions,omitempty"`
}

// partsOf leaves out the name, which never changes.
func partsOf(d Definition) parts {
	whole := itemised{d, d.instructions()}
	whole.Name, whole.InstructionIDs = "", nil
	found := parts{}
	_ = json.Unmarshal(jsonOf(whole), &found)
	return found
}

func (p parts) definition() (Definition, error) {
	var whole itemised
	err := grid.DecodeExactly(jsonOf(p), &whole) // a cell keeps all its digits
	whole.setInstructions(whole.Instructions)
	return whole.Definition, err
}

func jsonOf(value any) json.RawMessage {
	text, _ := json.Marshal(value) // a definition holds only texts, numbers, lists and maps
	return text
}

func isList(part json.RawMessage) bool { return bytes.HasPrefix(part, []byte("[")) }

// item is one of a list in a definition.
type item struct {
	json   json.RawMessage
	id     string // if it is of a kind that has one
	key    string // what else it is known by, such as a table's name or an example's question
	words  string // by which a rewording of it is recognised
	isText bool
}

// itemsOf returns the items of a list. Any other part is one item, or none if it is not set.
func itemsOf(part json.RawMessage) (items []item) {
	var list []json.RawMessage
	if json.Unmarshal(part, &list) != nil && part != nil {
		list = []json.RawMessage{part}
	}
	for _, one := range list {
		var f struct{ ID, Text, Question, Name, Left, Right, SQL, Condition string }
		if json.Unmarshal(one, &f) != nil {
			f.Text = string(one)
		}
		key := f.Text + datasets.Wording(f.Question+f.Name+f.Left+" "+f.Right)
		items = append(items, item{one, f.ID, key, key + " " + f.SQL + f.Condition, f.Text != ""})
	}
	return items
}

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
