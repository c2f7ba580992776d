package agent

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/state/conversations"
)

// ErrCancelled, as the cause of Ask's context, makes the message cancelled rather than unavailable.
var ErrCancelled = errors.New("the question was cancelled")

// lockOf is held while a message is being answered. Unlike its status, it goes when its process is killed.
func lockOf(workspace *engine.Workspace, id int64) *flock.Flock {
	return flock.New(filepath.Join(workspace.TempDir(), fmt.Sprint("message-", id, ".lock")))
}

func release(lock *flock.Flock) {
	_ = os.Remove(lock.Path()) // else it is swept with its folder
	_ = lock.Close()
}

// EndAbandoned marks the messages whose process was killed as unavailable.
func EndAbandoned(ctx context.Context, workspace *engine.Workspace) error {
	ids, err := conversations.Unanswered(ctx, workspace)
	for _, id := range ids {
		err = errors.Join(err, endIfAbandoned(ctx, workspace, id))
	}
	return err
}

func endIfAbandoned(ctx context.Context, workspace *engine.Workspace, id int64) error {
	lock := lockOf(workspace, id)
	abandoned, err := lock.TryLock()
	if !abandoned {
		return err
	}
	defer release(lock)
	answer := spec.Answer{Status: Unavailable, Error: "its process ended before the answer came"}
	return conversations.GiveUp(ctx, workspace, id, answer)
}
