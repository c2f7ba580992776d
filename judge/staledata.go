package judge

import (
	"context"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge/warning"
)

// noteStaleData warns once, for the first of the two queries that has cause.
func (c *comparison) noteStaleData(ctx context.Context) error {
	for _, statement := range []*engine.Statement{c.expected, c.actual} {
		if statement == nil {
			continue
		}
		note, err := c.matcher.Session.StaleData(ctx, statement)
		if err != nil {
			return err
		}
		if note != "" {
			c.warn(warning.StaleData, note)
			break
		}
	}
	return nil
}
