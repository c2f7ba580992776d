package sandbox

import (
	"context"
	"slices"

	"github.com/assay-eval/assay/engine/internal/catalog"
)

// StopOutdated stops the idle boxes that hold a replaced or deleted catalog open, which keeps its bytes on the disk.
func (p *Pool) StopOutdated(ctx context.Context) error {
	// Whoever holds a box must hold a place, or there could be more boxes than there is room for.
	place, err := p.lists.enter(ctx, Claim{})
	if err != nil {
		return err
	}
	defer p.lists.leave(place)
	files, err := catalog.List(p.dir)
	if err != nil {
		return err
	}
	for range len(p.idle) {
		select {
		case box := <-p.idle:
			if slices.Equal(box.files, files) {
				p.idle <- box
			} else {
				box.Stop()
			}
		default:
		}
	}
	return nil
}
