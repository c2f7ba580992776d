// Package worker runs DuckDB in child processes. Inside one process, building a
// huge string or list ignores both DuckDB's memory limit and its interrupt, and
// a crash would take the server down; a child can be measured and killed.
package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/result"
)

const (
	// childName is the argv[0] that makes any program holding this package a worker.
	childName       = "assay-query-worker"
	exitOutOfMemory = 70
	// bufferShare is the part of the memory cap left to DuckDB's buffers, which can spill.
	bufferShare = 0.6
)

// kind is what a request asks for.
type kind int

const (
	query kind = iota
	call
	plan // in SQLite, with the schema as its argument
)

type request struct {
	Reconnect bool // gets no reply
	SQL       string
	Kind      kind
	Argument  string
	Timeout   time.Duration
}

type reply struct {
	Rows    [][]result.Cell // of a query
	Cell    result.Cell     // of any other request
	Failure fault.Failure
	Spent   bool // the process should take no further session
}

func init() { takeOver(childName, serve) }

// serve answers requests, and ends the process when the parent goes away.
func serve(in *gob.Decoder, out *gob.Encoder) {
	var config duck.Config
	if in.Decode(&config) != nil {
		return
	}
	memory := watchMemory(config.Memory)
	config.Memory = BufferMemory(config.Memory)
	db, err := duck.Open(context.Background(), config)
	if out.Encode(reply{Failure: fault.Flatten(err)}) != nil || err != nil {
		return
	}
	requests := receive[request](in, func() { _ = os.RemoveAll(config.Scratch) }) // the next Open sweeps what is left
	for next := range requests {
		if next.Reconnect {
			if db.Reconnect() != nil {
				break
			}
			continue
		}
		answer := run(db, next)
		code := answer.Failure.Code
		answer.Spent = code == fault.Unsupported || code == fault.Internal || memory.peak() > memory.limit/2
		if out.Encode(answer) != nil {
			break
		}
	}
}

func run(db *duck.DB, next request) (answer reply) {
	ctx, cancel := context.WithTimeout(context.Background(), next.Timeout)
	defer cancel()
	var err error
	switch next.Kind {
	case query:
		answer.Rows, err = db.Query(ctx, next.SQL)
	case call:
		answer.Cell.Text, err = db.Call(ctx, next.SQL, next.Argument)
	case plan:
		answer.Cell, err = planInSQLite(ctx, next.Argument, next.SQL)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = timedOut(next.Timeout)
	}
	if err != nil {
		return reply{Failure: fault.Flatten(err)}
	}
	return answer
}

func timedOut(limit time.Duration) error {
	return fault.Errorf(fault.Timeout, "the query ran past the time limit of %s (%s)", limit, fault.Option("timeout"))
}

// memoryWatch measures from the start of the process, whose peak begins at its parent's.
type memoryWatch struct{ start, limit int64 }

// watchMemory ends the process once it has grown by more than limit.
func watchMemory(limit int64) memoryWatch {
	watch := memoryWatch{limit: limit}
	watch.start = watch.peak()
	go func() {
		for range time.Tick(20 * time.Millisecond) {
			if watch.peak() > limit {
				os.Exit(exitOutOfMemory)
			}
		}
	}()
	return watch
}

func (m memoryWatch) peak() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on bad arguments
	if runtime.GOOS == "darwin" {
		return usage.Maxrss - m.start
	}
	return usage.Maxrss*1024 - m.start
}
