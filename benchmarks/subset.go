package benchmarks

import (
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/fault"
)

// Subset returns the questions of a benchmark that have the ids, in its order, or all for none.
// A turn brings its whole conversation.
func Subset(benchmark *datasets.Benchmark, ids []string) (*datasets.Benchmark, error) {
	if len(ids) == 0 {
		return benchmark, nil
	}
	known, wanted := map[string]bool{}, map[string]bool{}
	for _, q := range benchmark.Questions {
		known[q.ID] = true
	}
	for _, id := range ids {
		if !known[id] {
			return nil, fault.Errorf(fault.NotFound, "%s has no question with the id %q", benchmark.Name, id)
		}
		wanted[id] = true
	}
	subset := &datasets.Benchmark{Name: benchmark.Name, Answered: benchmark.Answered, Notes: benchmark.Notes}
	subset.Questions = withWholeConversations(benchmark.Questions, wanted)
	return subset, nil
}
