package sandbox

import (
	"context"
	"slices"
	"sync"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
)

// Claim says who wants a worker, and what for.
type Claim struct {
	User    int64
	Served  bool // a server works for that user, beside others
	InRun   bool // nobody is waiting for this one query
	Listing bool // it only looks up names, which is quick and should never wait for a query
}

// mostWaiting is how many of one user's queries may wait. Those of runs do not count, as a run bounds its own.
const mostWaiting = 64

// ErrBusy refuses a user who has too many queries waiting.
var ErrBusy = fault.Errorf(fault.Limit, "you have %d queries waiting for a worker already: let some finish first", mostWaiting)

// queue shares a number of places among users. A query cannot be paused once it runs,
// so one more place is kept for a person who has none, whatever the others are doing.
type queue struct {
	mu      sync.Mutex
	places  int
	holding []*ticket
	waiting []*ticket
}

type ticket struct {
	Claim
	admitted chan struct{}
}

func (c Claim) isPerson() bool { return c.Served && !c.InRun }

// enter waits for a place. The caller must call leave, unless there is an error.
func (q *queue) enter(ctx context.Context, claim Claim) (*ticket, error) {
	t := &ticket{claim, make(chan struct{})}
	if err := q.join(t); err != nil {
		return nil, err
	}
	select {
	case <-t.admitted:
		return t, nil
	case <-ctx.Done():
		q.leave(t)
		return nil, ctx.Err()
	}
}

func (q *queue) join(t *ticket) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if t.isPerson() && lists.Count(q.waiting, func(other *ticket) bool { return other.Claim == t.Claim }) >= mostWaiting {
		return ErrBusy
	}
	q.waiting = append(q.waiting, t)
	q.admit()
	return nil
}

// leave gives up a place, or the wait for one.
func (q *queue) leave(t *ticket) {
	q.mu.Lock()
	defer q.mu.Unlock()
	isOwn := func(other *ticket) bool { return other == t }
	q.holding = slices.DeleteFunc(q.holding, isOwn)
	q.waiting = slices.DeleteFunc(q.waiting, isOwn)
	q.admit()
}

func (q *queue) admit() {
	for at := q.next(); at >= 0; at = q.next() {
		t := q.waiting[at]
		q.waiting = slices.Delete(q.waiting, at, at+1)
		q.holding = append(q.holding, t)
		close(t.admitted)
	}
}

// next picks the user who holds the fewest places, then a person's query before a run's, then the longest wait.
func (q *queue) next() int {
	best, bestRank := -1, 0
	for at, t := range q.waiting {
		rank := 2 * lists.Count(q.holding, func(other *ticket) bool { return other.User == t.User })
		if t.InRun {
			rank++
		}
		if q.hasPlaceFor(t.Claim) && (best < 0 || rank < bestRank) {
			best, bestRank = at, rank
		}
	}
	return best
}

func (q *queue) hasPlaceFor(claim Claim) bool {
	if len(q.holding) != q.places {
		return len(q.holding) < q.places
	}
	// The spare place is not for a user who has one already. With no log-in there is nobody else to keep it for.
	holds := func(other *ticket) bool { return other.User == claim.User && (claim.User != 0 || other.isPerson()) }
	return claim.isPerson() && !slices.ContainsFunc(q.holding, holds)
}
