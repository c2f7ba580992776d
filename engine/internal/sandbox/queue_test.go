package sandbox

import (
	"errors"
	"fmt"
	"testing"
)

// line is a queue whose tickets have names.
type line struct {
	queue
	tickets map[string]*ticket
}

func (l *line) add(name string, claim Claim) error {
	l.tickets[name] = &ticket{claim, make(chan struct{})}
	return l.join(l.tickets[name])
}

func (l *line) expect(t *testing.T, want ...string) {
	t.Helper()
	for i, held := range l.holding {
		if len(want) != len(l.holding) || held != l.tickets[want[i]] {
			t.Fatalf("of %d places, number %d is not as in %v", len(l.holding), i+1, want)
		}
	}
}

func TestWhoGetsAWorker(t *testing.T) {
	l := &line{queue{places: 2}, map[string]*ticket{}}
	ann, annsRun := Claim{User: 1, Served: true}, Claim{User: 1, Served: true, InRun: true}
	for i := range 3 {
		_ = l.add(fmt.Sprint("run ", i), annsRun)
	}
	for i := range mostWaiting {
		_ = l.add(fmt.Sprint("ann ", i), ann)
	}
	if err := l.add("one too many", ann); !errors.Is(err, ErrBusy) {
		t.Error(err)
	}
	l.expect(t, "run 0", "run 1")
	_ = l.add("bob", Claim{User: 2, Served: true})
	_ = l.add("cy", Claim{User: 3, Served: true})
	l.expect(t, "run 0", "run 1", "bob")
	l.leave(l.tickets["run 0"])
	l.expect(t, "run 1", "bob", "cy")
	l.leave(l.tickets["bob"])
	l.leave(l.tickets["cy"])
	l.expect(t, "run 1", "ann 0")
	_ = l.add("bob's run", Claim{User: 2, Served: true, InRun: true})
	l.leave(l.tickets["ann 0"])
	l.expect(t, "run 1", "bob's run")
}

func TestWithNoLogInAPersonPassesHerOwnRun(t *testing.T) {
	l := &line{queue{places: 1}, map[string]*ticket{}}
	_ = l.add("run", Claim{Served: true, InRun: true})
	_ = l.add("a program's", Claim{})
	_ = l.add("first", Claim{Served: true})
	_ = l.add("second", Claim{Served: true})
	l.expect(t, "run", "first")
}
