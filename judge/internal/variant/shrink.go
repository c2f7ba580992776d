package variant

import (
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
)

// Shrink drops as many rows as it can, in ever smaller runs, while the data still shows the difference.
// It asks that at most so many times.
func (m *Model) Shrink(data Data, left int, shows func(Data) (bool, error)) (Data, error) {
	for size := len(slices.MaxFunc(data, func(a, b []Row) int { return len(a) - len(b) })); size > 1; {
		size = (size + 1) / 2
		for i := range data {
			for start := 0; start < len(data[i]) && left > 0; {
				smaller := lists.Map(data, slices.Clone)
				smaller[i] = slices.Delete(smaller[i], start, min(start+size, len(data[i])))
				if m.repair(smaller) {
					left--
					if shown, err := shows(smaller); err != nil {
						return nil, err
					} else if shown {
						data = smaller
						continue
					}
				}
				start += size
			}
		}
	}
	return data, nil
}
