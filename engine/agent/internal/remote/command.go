package remote

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/fault"
)

// A command gets only these and the variables that it names, so it cannot print a secret that assay does not know to hide.
var basicVariables = []string{"PATH", "HOME", "USER", "LANG", "LC_ALL", "TZ", "TMPDIR"}

type command struct {
	spec.Connection
	secrets secrets
}

func findProgram(c spec.Connection) error {
	program := c.Command[0]
	if c.Dir != "" && strings.Contains(program, "/") && !filepath.IsAbs(program) {
		program = c.Dir + "/" + program
	}
	if _, err := exec.LookPath(program); err != nil {
		return fault.Errorf(fault.Unavailable, "the agent's command cannot start (%w): "+
			"write it as a list, such as [python3, bot.py], and set dir if its paths are relative", err)
	}
	return nil
}

// process prepares the command in a group of its own, and returns what will hold its standard error.
func (c command) process(ctx context.Context) (*exec.Cmd, *bounded) {
	const maxLog = 64_000
	stderr := &bounded{limit: maxLog, onFull: func() {}}
	process := exec.CommandContext(ctx, c.Command[0], c.Command[1:]...)
	process.Dir = c.Dir
	process.Env = c.environment()
	process.Stderr = stderr
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	process.Cancel = func() error { return syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
	process.WaitDelay = time.Second
	return process, stderr
}

// recordLog stores what a command that has ended wrote to its standard error, and returns the last line.
func (c command) recordLog(stderr *bounded, record func(spec.Step)) string {
	log := c.secrets.Replace(string(stderr.kept))
	if stderr.full {
		log = log[:len(log)/2] // the cut may have gone through a secret
	}
	record(spec.Step{Kind: "command", Input: strings.Join(c.Command, " "), Output: log})
	log = strings.TrimSpace(log)
	return phrase.Excerpt(log[strings.LastIndex(log, "\n")+1:], 300)
}

func (c command) exchange(ctx context.Context, request []byte, record func(spec.Step)) ([]byte, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	stdout := &bounded{limit: maxReply, onFull: stop}
	process, stderr := c.process(ctx)
	process.Stdin = bytes.NewReader(request)
	process.Stdout = stdout
	err := process.Run()
	if errors.Is(err, exec.ErrWaitDelay) {
		// It has answered, and left a child that holds its output open.
		_ = process.Cancel()
		err = nil
	}
	lastLine := c.recordLog(stderr, record)
	switch {
	case stdout.full:
		return nil, errTooLong
	case err != nil:
		return nil, down("%s", strings.TrimSuffix("its command ended with "+err.Error()+": "+lastLine, ": "))
	}
	return stdout.kept, nil
}

func (c command) environment() []string {
	variables := []string{}
	for _, name := range slices.Concat(basicVariables, c.Env, c.SecretEnv) {
		if value, set := os.LookupEnv(name); set {
			variables = append(variables, name+"="+value)
		}
	}
	return variables
}

// bounded keeps the first bytes written to it.
type bounded struct {
	kept   []byte
	limit  int
	full   bool
	onFull func()
}

func (b *bounded) Write(p []byte) (int, error) {
	room := b.limit - len(b.kept)
	b.kept = append(b.kept, p[:min(len(p), room)]...)
	if len(p) > room {
		b.full = true
		b.onFull()
	}
	return len(p), nil
}
