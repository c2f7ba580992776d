package benchmarks

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
)

// idMark tells an id from a result's number.
const idMark = "id:"

// Numbers returns the results that some names stand for, in the run's order. A name is a result's number, or else
// a question's id, which stands for all its repeats. One after idMark is always an id.
func Numbers(ctx context.Context, workspace *engine.Workspace, id int64, names []string) (numbers []int, _ error) {
	entries, err := Entries(ctx, workspace, id)
	if err != nil {
		return nil, err
	} else if len(entries) == 0 {
		return nil, noRun(id)
	}
	byID := map[string][]int{}
	for _, e := range entries {
		byID[e.Question.ID] = append(byID[e.Question.ID], e.Position+1)
	}
	for _, name := range names {
		found := byID[name]
		if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= len(entries) {
			found = []int{number}
		} else if rest, isMarked := strings.CutPrefix(name, idMark); found == nil && isMarked {
			found = byID[rest]
		}
		if found == nil {
			return nil, fault.Errorf(fault.NotFound, "run %d has no result %s: give a number from 1 to %d, or a question's id",
				id, name, len(entries))
		}
		numbers = append(numbers, found...)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers), nil
}

// Handle is the id of a result's question, as Numbers takes it.
func (h Header) Handle(id string, result int) string {
	if number, err := strconv.Atoi(id); err == nil && number != result && number >= 1 && number <= h.Summary.Total {
		return idMark + id
	}
	return id
}
