package sandbox

import (
	"context"
	"slices"

	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/duck"
)

// Pool lends boxes, which are started when first needed.
type Pool struct {
	dir      string
	config   duck.Config
	queries  queue
	listings queue // has one place of its own
	idle     chan *Box
}

// NewPool returns a pool over the catalogs in dir, in which size queries run at once.
func NewPool(dir string, config duck.Config, size int) *Pool {
	const spareAndLists = 2
	idle := make(chan *Box, size+spareAndLists)
	return &Pool{dir: dir, config: config, queries: queue{places: size}, listings: queue{places: 1}, idle: idle}
}

// Take waits for a box that sees the newest data, and makes the named catalog its current one. Catalogs.Find says what "" means.
func (p *Pool) Take(ctx context.Context, name string, claim Claim) (*Box, *Catalog, error) {
	from := &p.queries
	if claim.Listing {
		from = &p.listings
	}
	place, err := from.enter(ctx, claim)
	if err != nil {
		return nil, nil, err
	}
	leave := func() { from.leave(place) }
	for {
		box, fresh, err := p.current(ctx)
		if err != nil {
			leave()
			return nil, nil, err
		}
		box.leave = leave
		c, err := box.Catalogs.Find(name)
		if err == nil {
			err = box.Use(ctx, c)
		}
		if err == nil {
			return box, c, nil
		}
		// A worker can have died while idle; only then is another worth a try.
		if fresh || box.Alive() || ctx.Err() != nil {
			p.Release(box)
			return nil, nil, err
		}
	}
}

func (p *Pool) current(ctx context.Context) (box *Box, fresh bool, err error) {
	files, err := catalog.List(p.dir)
	if err != nil {
		return nil, false, err
	}
	for {
		select {
		case box := <-p.idle:
			if slices.Equal(box.files, files) {
				return box, false, nil
			}
			box.Stop()
		default:
			box, err := startBox(ctx, p.config, files)
			return box, true, err
		}
	}
}

// Release takes a box back.
func (p *Pool) Release(box *Box) {
	defer box.leave()
	if box.IsSound() && box.UseOneThread(context.Background(), false) == nil && box.Reset() {
		p.idle <- box
	} else {
		box.Stop()
	}
}

// Close stops the boxes. None may be on loan.
func (p *Pool) Close() {
	for len(p.idle) > 0 {
		(<-p.idle).Stop()
	}
}

// StopOutdated stops the idle boxes that hold a replaced or deleted catalog open, which keeps its bytes on the disk.
func (p *Pool) StopOutdated(ctx context.Context) error {
	// Whoever holds a box must hold a place, or there could be more boxes than there is room for.
	place, err := p.listings.enter(ctx, Claim{})
	if err != nil {
		return err
	}
	defer p.listings.leave(place)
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
