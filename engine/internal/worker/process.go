package worker

import (
	"context"
	"errors"
	"os"
	"syscall"
	"time"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/result"
)

// grace is how long a query that is past its time limit has to stop before it is killed.
const grace = time.Second

// Process is a worker as its parent sees it. It is not safe for concurrent use.
type Process struct {
	Scratch string // the worker's own folder, removed when it stops

	link
	spent   bool
	stopped error
}

// Start runs this program again as a worker, in a new folder below config.Scratch.
func Start(ctx context.Context, config duck.Config) (*Process, error) {
	// DuckDB's planner allocates many small blocks, of which glibc keeps only 7 of a size at hand.
	const tuning = "GLIBC_TUNABLES=glibc.malloc.tcache_count=500"
	child, err := start(context.WithoutCancel(ctx), childName, "that runs queries", tuning)
	if err != nil {
		return nil, err
	}
	p := &Process{link: child}
	p.Scratch, err = os.MkdirTemp(config.Scratch, "query")
	if err == nil {
		config.Scratch = p.Scratch
		_, err = p.send(ctx, config)
	}
	if err != nil {
		p.Stop()
		return nil, err
	}
	return p, nil
}

// Query is duck.DB.Query in the worker, which is killed if the query cannot be stopped in time.
func (p *Process) Query(ctx context.Context, timeout time.Duration, sql string) ([][]result.Cell, error) {
	answer, err := p.timed(ctx, request{SQL: sql, Timeout: timeout})
	return answer.Rows, err
}

// Call is duck.DB.Call in the worker.
func (p *Process) Call(ctx context.Context, timeout time.Duration, sql, argument string) (string, error) {
	answer, err := p.timed(ctx, request{SQL: sql, Timeout: timeout, Kind: call, Argument: argument})
	return answer.Cell.Text, err
}

// PlanInSQLite returns what SQLite has against a query over a schema, or "". It plans nothing if it cannot make the schema.
func (p *Process) PlanInSQLite(
	ctx context.Context, timeout time.Duration, schema, sql string,
) (complaint string, planned bool, err error) {
	answer, err := p.timed(ctx, request{SQL: sql, Timeout: timeout, Kind: plan, Argument: schema})
	return answer.Cell.Text, !answer.Cell.Null, err
}

func (p *Process) timed(ctx context.Context, next request) (reply, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, next.Timeout+grace, timedOut(next.Timeout))
	defer cancel()
	return p.send(ctx, next)
}

func (p *Process) send(ctx context.Context, message any) (reply, error) {
	if p.stopped != nil {
		return reply{}, p.stopped
	}
	stopWatching := context.AfterFunc(ctx, func() { _ = p.cmd.Process.Kill() })
	var answer reply
	err := p.out.Encode(message)
	if err == nil {
		err = p.in.Decode(&answer)
	}
	killed := !stopWatching()
	if killed || err != nil {
		p.Stop()
		if killed {
			p.stopped = context.Cause(ctx)
		}
		return reply{}, p.stopped
	}
	p.spent = p.spent || answer.Spent
	return answer, answer.Failure.Err()
}

// Reset drops everything that a session made, and reports whether the worker can take another.
func (p *Process) Reset() bool {
	return p.IsSound() && p.out.Encode(request{Reconnect: true}) == nil
}

// IsSound reports whether the worker is running, and has met nothing that it should be replaced for.
func (p *Process) IsSound() bool { return p.stopped == nil && !p.spent }

// Alive reports whether the worker is running, as far as its parent has noticed.
func (p *Process) Alive() bool { return p.stopped == nil }

// Stop kills the worker, which holds nothing that needs saving.
func (p *Process) Stop() {
	if p.stopped != nil {
		return
	}
	p.link.Stop()
	_ = os.RemoveAll(p.Scratch)
	status, _ := p.cmd.ProcessState.Sys().(syscall.WaitStatus)
	switch {
	case status.ExitStatus() == exitOutOfMemory:
		p.stopped = duck.ErrOutOfMemory
	case status.Signal() == syscall.SIGKILL:
		p.stopped = errors.New("the process that runs queries was killed, perhaps because the machine is short of memory")
	default:
		p.stopped = fault.Errorf(fault.Unsupported, "DuckDB itself crashed on the query (%s)", p.cmd.ProcessState)
	}
}
