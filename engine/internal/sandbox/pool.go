package sandbox

import (
	"context"
	"slices"

	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/duck"
)

// Pool lends a fixed number of boxes, started when first needed.
type Pool struct {
	dir    string
	config duck.Config
	slots  chan struct{}
	idle   chan *Box
}

// NewPool returns a pool of size boxes over the catalogs in dir.
func NewPool(dir string, config duck.Config, size int) *Pool {
	return &Pool{dir, config, make(chan struct{}, size), make(chan *Box, size)}
}

// Take waits for a box that sees the newest data, and makes the named catalog its current one. Catalogs.Find says what "" means.
func (p *Pool) Take(ctx context.Context, name string) (*Box, *Catalog, error) {
	select {
	case p.slots <- struct{}{}:
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
	for {
		box, fresh, err := p.current(ctx)
		if err != nil {
			<-p.slots
			return nil, nil, err
		}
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
	if box.Reset() {
		p.idle <- box
	} else {
		box.Stop()
	}
	<-p.slots
}

// Close stops the boxes. None may be on loan.
func (p *Pool) Close() {
	for len(p.idle) > 0 {
		(<-p.idle).Stop()
	}
}
