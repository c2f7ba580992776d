package prose

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"

	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/state"
)

// What is kept is the model's reply and not the verdict, so that a change to the checks applies at once.

// reply is a model's text, and how likely it held its verdict to be.
type reply struct {
	Text       string
	Confidence float64
}

// storedReply returns the reply that any run has had to a request.
func (j Judge) storedReply(ctx context.Context, request model.Request) (r reply, found bool, err error) {
	const query = "SELECT reply, confidence FROM judge_replies WHERE key = ?"
	err = state.Row(ctx, j.Workspace, query, j.keyOf(request)).Scan(&r.Text, &r.Confidence)
	if errors.Is(err, sql.ErrNoRows) {
		return reply{}, false, nil
	}
	return r, err == nil, err
}

// storeReply is also for a reply that was found, as each run's copy is deleted with it.
func (j Judge) storeReply(ctx context.Context, request model.Request, r reply) error {
	const statement = "REPLACE INTO judge_replies (key, run_id, reply, confidence) VALUES (?, nullif(?, 0), ?, ?)"
	return state.Atomically(ctx, j.Workspace, func(ctx context.Context) error {
		return state.Exec(ctx, j.Workspace, statement, j.keyOf(request), j.Run, r.Text, r.Confidence)
	})
}

func (j Judge) keyOf(request model.Request) string {
	if j.Model.DigestIsOfWeights() {
		return replyKey(j.Model.Digest, request)
	}
	// By the next run, the server may have other weights under the same name.
	return replyKey(fmt.Sprint(j.Model.Digest, " in run ", j.Run), request)
}

// replyKey hashes all that the model is given. Each text follows its length, so that no two requests read alike.
func replyKey(digest string, request model.Request) string {
	texts := []string{digest, request.System, request.User, string(request.Schema), fmt.Sprint(request.MaxTokens)}
	for _, turn := range request.Earlier {
		texts = append(texts, turn.User, turn.Reply)
	}
	hash := sha256.New()
	for _, text := range texts {
		fmt.Fprintf(hash, "%d:%s", len(text), text)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
