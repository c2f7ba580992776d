package agent

import (
	"slices"
	"strings"
)

// Additions are things to teach an agent.
type Additions struct {
	Instructions []string  `json:"instructions,omitempty"`
	Examples     []Example `json:"examples,omitempty" doc:"Each replaces any example with its question"`
}

// AddTo adds what a definition lacks. It may be called on nil, and writes into none of the definition's slices.
func (a *Additions) AddTo(d *Definition) {
	if a == nil {
		return
	}
	for _, instruction := range a.Instructions {
		if !slices.Contains(d.Instructions, instruction) {
			d.Instructions = append(slices.Clip(d.Instructions), instruction)
		}
	}
	for _, example := range a.Examples {
		sameQuestion := func(e Example) bool { return strings.EqualFold(e.Question, example.Question) }
		d.Examples = slices.DeleteFunc(slices.Clone(d.Examples), sameQuestion)
		d.Examples = append(d.Examples, example)
	}
}
