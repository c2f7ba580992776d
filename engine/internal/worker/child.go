package worker

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"syscall"
)

// A child is this program run again under another name. It talks to its parent by gob, on its standard streams.

// takeOver has a child of that name serve its parent, and never returns there. Call it in an init function.
func takeOver(name string, serve func(in *gob.Decoder, out *gob.Encoder)) {
	if len(os.Args) == 0 || os.Args[0] != name {
		return
	}
	// Package initialisation is pinned to the main thread, which makes each hand-over slow.
	go func() {
		// Ctrl-C reaches the whole process group, and must not look like a failed query or a crash.
		signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		serve(gob.NewDecoder(bufio.NewReader(os.Stdin)), gob.NewEncoder(os.Stdout))
		os.Exit(1)
	}()
	select {}
}

// receive returns the parent's messages. Once the parent has gone it cleans up and ends the process, however busy that is.
func receive[Message any](in *gob.Decoder, cleanUp func()) <-chan Message {
	messages := make(chan Message)
	go func() {
		for {
			var next Message
			if in.Decode(&next) != nil {
				cleanUp()
				os.Exit(0)
			}
			messages <- next
		}
	}()
	return messages
}

// link is a child as its parent sees it.
type link struct {
	cmd *exec.Cmd
	out *gob.Encoder
	in  *gob.Decoder
}

// start runs a child, which is killed when ctx ends. what tells it from others in an error.
// The settings are variables for its environment, over which a user's own win.
func start(ctx context.Context, name, what string, settings ...string) (link, error) {
	program, err := os.Executable()
	if err != nil {
		return link{}, err
	}
	cmd := exec.CommandContext(ctx, program)
	cmd.Args = []string{name}
	cmd.Env = slices.Concat(settings, os.Environ())
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return link{}, err
	}
	if err := cmd.Start(); err != nil {
		return link{}, fmt.Errorf("cannot start the process %s: %w", what, err)
	}
	return link{cmd: cmd, out: gob.NewEncoder(stdin), in: gob.NewDecoder(bufio.NewReader(stdout))}, nil
}

// Stop ends the child, after which cmd.ProcessState says how it ended.
func (l link) Stop() {
	_ = l.cmd.Process.Kill()
	_ = l.cmd.Wait()
}
