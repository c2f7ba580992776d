package agent

import (
	"context"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
)

// Additions are things to teach an agent.
type Additions struct {
	Instructions []string  `json:"instructions,omitempty"`
	Examples     []Example `json:"examples,omitempty" doc:"Each replaces any example with its question"`

	Expressions []Expression `json:"expressions,omitempty"`
	Joins       []Join       `json:"joins,omitempty"`
}

// AddTo adds what a definition lacks. It may be called on nil, and writes into none of the definition's slices.
func (a *Additions) AddTo(d *Definition) {
	if a == nil {
		return
	}
	d.Instructions = withNew(d.Instructions, a.Instructions)
	d.Expressions = withNew(d.Expressions, a.Expressions)
	d.Joins = withNew(d.Joins, a.Joins)
	for _, example := range a.Examples {
		d.Examples = slices.DeleteFunc(slices.Clone(d.Examples), func(e Example) bool { return sameQuestion(e, example) })
		d.Examples = append(d.Examples, example)
	}
}

func withNew[T any](known, added []T) []T {
	for _, item := range added {
		if !slices.ContainsFunc(known, func(other T) bool { return same(item, other) }) {
			known = append(slices.Clip(known), item)
		}
	}
	return known
}

func sameQuestion(a, b Example) bool {
	return datasets.Wording(a.Question) == datasets.Wording(b.Question)
}

// AreIn reports whether a definition has all of them already.
func (a *Additions) AreIn(d Definition) bool {
	taught := d
	a.AddTo(&taught)
	size := func(d Definition) int {
		return len(d.Instructions) + len(d.Examples) + len(d.Expressions) + len(d.Joins)
	}
	return size(taught) == size(d) && len(a.Replaces(d)) == 0
}

// Replaces returns the examples that AddTo would take out of a definition.
func (a *Additions) Replaces(d Definition) []Example {
	return lists.Filter(append([]Example{}, d.Examples...), func(old Example) bool {
		return slices.ContainsFunc(a.Examples, func(e Example) bool {
			e.ID = old.ID // it takes that over
			return sameQuestion(e, old) && !same(e, old)
		})
	})
}

// Teach stores additions as an agent's next version, and returns the examples that they replaced.
// base, unless it is 0, is the version that the caller saw: an example that was added or changed since is not replaced.
func Teach(ctx context.Context, workspace *engine.Workspace, name string, a *Additions, base int) (*Version, []Example, error) {
	seen, err := Get(ctx, workspace, name, Sandbox, base)
	if err != nil {
		return nil, nil, err
	}
	var replaced []Example
	version, err := Update(ctx, workspace, name, func(d *Definition) error {
		replaced = a.Replaces(*d)
		if base != 0 && len(replaced) > 0 && !same(replaced, a.Replaces(seen.Definition)) {
			return fault.Errorf(fault.Conflict,
				"someone has just added or changed the example for %q: look at it before you replace it", replaced[0].Question)
		}
		a.AddTo(d)
		return nil
	})
	return version, replaced, err
}
