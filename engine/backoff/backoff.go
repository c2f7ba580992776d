// Package backoff waits between tries.
package backoff

import (
	"context"
	"time"
)

// Waits are the pauses of one series of tries. Each is Factor times as long as the one before, up to Longest.
type Waits struct {
	Next, Longest time.Duration
	Factor        int
}

// Wait makes the next pause, unless ctx ends first.
func (w *Waits) Wait(ctx context.Context) error {
	pause := w.Next
	w.Next = min(time.Duration(w.Factor)*pause, w.Longest)
	return Sleep(ctx, pause)
}

// Sleep makes one pause, unless ctx ends first.
func Sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
