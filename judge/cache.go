package judge

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/state/replies"
)

// What is kept is the model's reply and not the verdict, so that a change to the checks applies at once.

func (p Prose) storedReply(ctx context.Context, request model.Request) (reply replies.Reply, found bool, err error) {
	return replies.Get(ctx, p.Workspace, p.keyOf(request))
}

// storeReply is also for a reply that was found, as the run that asked for it first may be deleted.
func (p Prose) storeReply(ctx context.Context, request model.Request, reply replies.Reply) error {
	return replies.Put(ctx, p.Workspace, p.keyOf(request), p.Run, reply)
}

func (p Prose) keyOf(request model.Request) string {
	if p.Model.DigestIsOfWeights() {
		return replyKey(p.Model.Digest, request)
	}
	// By the next run, the server may have other weights under the same name.
	return replyKey(fmt.Sprint(p.Model.Digest, " in run ", p.Run), request)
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
