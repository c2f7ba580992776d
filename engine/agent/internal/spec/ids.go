package spec

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
)

// Identified returns the definition with an id on each question, instruction and example, and its questions as a
// benchmark's reader spells them. An instruction or example that has no id takes that of its counterpart in earlier.
func (d Definition) Identified(earlier Definition) Definition {
	if benchmark, err := datasets.NewBenchmark(d.Name, d.Benchmark); err == nil { // Check refuses a faulty one
		d.Benchmark = benchmark.Questions
	}
	instructions := d.instructions()
	for i, id := range idsOf("i", earlier.instructions(), instructions) {
		instructions[i].ID = id
	}
	d.setInstructions(instructions)
	d.Examples = slices.Clone(d.Examples)
	for i, id := range idsOf("e", earlier.Examples, d.Examples) {
		d.Examples[i].ID = id
	}
	return d
}

// idsOf returns an id for each item of a list. A new one is made from the item's words, so that two edits which add
// the same item agree on it.
func idsOf[T any](prefix string, earlier, now []T) []string {
	before, after := itemsOf(jsonOf(earlier)), itemsOf(jsonOf(now))
	taken := map[string]bool{"": true}
	for _, known := range slices.Concat(before, after) {
		taken[known.id] = true
	}
	ids := make([]string, len(after))
	for i, place := range align(before, after).places {
		if place != gone {
			ids[place] = before[i].id
		}
	}
	for i, item := range after {
		ids[i] = cmp.Or(item.id, ids[i])
		for seed := item.key; ids[i] == ""; seed += "'" {
			if id := fmt.Sprintf("%s%.5x", prefix, sha256.Sum256([]byte(seed))); !taken[id] {
				ids[i], taken[id] = id, true
			}
		}
	}
	return ids
}

// instruction is one with its id.
type instruction struct {
	ID   string `json:"id,omitempty"`
	Text string `json:"text"`
}

func (d Definition) instructions() []instruction {
	return lists.Map(d.Instructions, func(text string) instruction { return instruction{d.InstructionIDs[text], text} })
}

func (d *Definition) setInstructions(all []instruction) {
	d.Instructions, d.InstructionIDs = nil, nil
	if len(all) > 0 {
		d.InstructionIDs = map[string]string{}
	}
	for _, one := range all {
		d.Instructions = append(d.Instructions, one.Text)
		d.InstructionIDs[one.Text] = one.ID
	}
}
