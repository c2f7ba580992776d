package backoff_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"gotest.tools/v3/assert"

	"github.com/assay-eval/assay/engine/backoff"
)

func TestPausesGrowUpToTheLongestAndEndWithTheContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
		defer cancel()
		waits := backoff.Waits{Next: time.Second, Longest: 10 * time.Second, Factor: 4}
		start := time.Now()
		var woke []float64
		for waits.Wait(ctx) == nil {
			woke = append(woke, time.Since(start).Seconds())
		}
		assert.DeepEqual(t, woke, []float64{1, 5, 15, 25})
		assert.Equal(t, time.Since(start), 30*time.Second)
	})
}
