package service

import (
	"context"
	"slices"
	"sync"

	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
)

// ErrBusy refuses a user who has too many questions and runs under way.
var ErrBusy = fault.Errorf(fault.Limit,
	"you have as many questions and runs under way as %s allows: wait for one, or cancel it", fault.Option("max-asking"))

// task is a question, a run or other work on the model, that is under way in this process.
type task struct {
	user         int64
	agent        string
	conversation int64 // 0 until it has one
	message      int64 // 0 until it is stored
	run          int64 // 0 unless it is a run that has been stored
	cancel       context.CancelCauseFunc
	done         chan struct{}
}

// tasks keeps a user within her limit, and a conversation to one question at a time.
type tasks struct {
	mu      sync.Mutex
	all     []*task
	running sync.WaitGroup
}

// start adds a task, and returns the context that stop cancels. The caller must call end.
func (ts *tasks) start(ctx context.Context, t *task, mostPerUser int) (context.Context, error) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	own := 0
	for _, other := range ts.all {
		if t.conversation != 0 && other.conversation == t.conversation {
			return nil, fault.Errorf(fault.Conflict,
				"conversation %d is still answering: wait for that, or cancel it", t.conversation)
		}
		if other.user == t.user {
			own++
		}
	}
	if own >= mostPerUser {
		return nil, ErrBusy
	}
	ctx, t.cancel = context.WithCancelCause(ctx)
	t.done = make(chan struct{})
	ts.all = append(ts.all, t)
	return ctx, nil
}

// place notes where a task's question was stored.
func (ts *tasks) place(t *task, m agent.Message) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	t.agent = m.Agent
	t.conversation = m.Conversation
	t.message = m.ID
}

func (ts *tasks) placeRun(t *task, run int64) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	t.run = run
}

func (ts *tasks) end(t *task) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	ts.all = slices.DeleteFunc(ts.all, func(other *task) bool { return other == t })
	t.cancel(nil)
	close(t.done)
}

// find returns copies of some tasks.
func (ts *tasks) find(wanted func(task) bool) (found []task) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	for _, t := range ts.all {
		if wanted(*t) {
			found = append(found, *t)
		}
	}
	return found
}

// stop cancels some tasks, and waits for them to end.
func (ts *tasks) stop(wanted func(task) bool) {
	for _, t := range ts.find(wanted) {
		t.cancel(agent.ErrCancelled)
		<-t.done
	}
}
