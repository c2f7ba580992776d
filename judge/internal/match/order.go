package match

import (
	"context"
	"fmt"
)

// InStep reports whether two results of equal length match row for row, in the order they came.
func (m *Matcher) InStep(ctx context.Context, p Pairing) (bool, error) {
	if p.Left.Count < 2 || p.headsAgree() {
		return true, nil
	}
	left, right := m.Forms(p)
	// Other orders nearly always show in the first rows.
	for _, limit := range []int64{1000, p.Left.Count} {
		apart, err := m.Query(ctx, "SELECT 1 FROM %s POSITIONAL JOIN %s WHERE NOT %s LIMIT 1",
			first(p.Left, left.Split("l"), limit), first(p.Right, right.Split("r"), limit), left.Match("l", "r"))
		if err != nil || len(apart) > 0 || limit >= p.Left.Count {
			return len(apart) == 0, err
		}
	}
	return true, nil
}

// InStepWithin is InStep for rows that are known to match within a relative gap.
// Close values in each other's places match less well than that.
func (m *Matcher) InStepWithin(ctx context.Context, p Pairing, within float64) (bool, error) {
	defer m.Narrow(within)()
	return m.InStep(ctx, p)
}

func first(r Rows, selected string, limit int64) string {
	return fmt.Sprintf("(SELECT %s FROM %s LIMIT %d)", selected, r.From, limit)
}
