package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/duck"
)

// Job is a function that runs in a child process, which ends if it outgrows its memory.
// Its request, its reports of progress and its reply travel by gob.
type Job[Request, Report, Reply any] struct {
	Name string // the argv[0] that makes a program this job's child
	Do   func(ctx context.Context, request Request, report func(Report)) (Reply, error)
}

// ErrCrashed is in the chain of the error for a child that ended for no known reason.
var ErrCrashed = errors.New("crashed")

// jobOrder is a request, or else the word that a report was heard, for which the child waits.
type jobOrder[Request any] struct {
	Request Request
	Heard   bool
}

// jobMessage is a report, or else the outcome of a request.
type jobMessage[Report, Reply any] struct {
	Report  Report
	Done    bool
	Reply   Reply
	Failure fault.Failure
}

// BufferMemory is the part of a child's memory to give to DuckDB.
func BufferMemory(memory int64) int64 { return int64(bufferShare * float64(memory)) }

// TakeOver never returns in the job's child. Call it in an init function.
func (j Job[Request, Report, Reply]) TakeOver() { takeOver(j.Name, j.serve) }

func (j Job[Request, Report, Reply]) serve(in *gob.Decoder, out *gob.Encoder) {
	var memory int64
	if in.Decode(&memory) != nil {
		return
	}
	watchMemory(memory)
	debug.SetMemoryLimit(memory - BufferMemory(memory))
	orders := receive[jobOrder[Request]](in, func() {})
	report := func(r Report) {
		_ = out.Encode(jobMessage[Report, Reply]{Report: r}) // if the parent has gone, the process is ending
		<-orders
	}
	for next := range orders {
		outcome := jobMessage[Report, Reply]{Done: true}
		if reply, err := j.Do(context.Background(), next.Request, report); err != nil {
			outcome.Failure = fault.Flatten(err)
		} else {
			outcome.Reply = reply
		}
		if out.Encode(outcome) != nil {
			return
		}
	}
}

// Child is the process of a job, as its parent sees it. It is not safe for concurrent use.
type Child[Request, Report, Reply any] struct{ link }

// Start runs this program again as the job's child, which is killed when ctx ends. The caller must Stop it.
func (j Job[Request, Report, Reply]) Start(ctx context.Context, memory int64) (*Child[Request, Report, Reply], error) {
	child, err := start(ctx, j.Name, j.Name)
	if err != nil {
		return nil, err
	}
	_ = child.out.Encode(memory) // Ask finds out if it has ended
	return &Child[Request, Report, Reply]{child}, nil
}

// Ask has the child do the job once. If the child outgrows its memory, the error is duck.ErrOutOfMemory.
func (c *Child[Request, Report, Reply]) Ask(request Request, report func(Report)) (reply Reply, err error) {
	for err = c.out.Encode(jobOrder[Request]{Request: request}); err == nil; {
		var message jobMessage[Report, Reply]
		switch err = c.in.Decode(&message); {
		case err != nil:
		case !message.Done:
			report(message.Report)
			err = c.out.Encode(jobOrder[Request]{Heard: true})
		default:
			return message.Reply, message.Failure.Err()
		}
	}
	c.Stop()
	if c.cmd.ProcessState.ExitCode() == exitOutOfMemory {
		return reply, duck.ErrOutOfMemory
	}
	return reply, fmt.Errorf("%w (%s)", ErrCrashed, c.cmd.ProcessState)
}
