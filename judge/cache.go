package judge

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/engine/ollama"
	"github.com/assay-eval/assay/engine/state/replies"
)

// What is kept is the model's reply and not the verdict, so that a change to the checks applies at once.

func (p Prose) storedReply(ctx context.Context, request ollama.Request) (reply replies.Reply, found bool, err error) {
	reply, found, err = replies.Get(ctx, p.Workspace, replyKey(p.Model.Digest, request))
	if found || err != nil {
		return reply, found, err
	}
	return replies.Get(ctx, p.Workspace, format4ReplyKey(p.Model.Digest, request))
}

func (p Prose) storeReply(ctx context.Context, request ollama.Request, reply replies.Reply) error {
	return replies.Put(ctx, p.Workspace, replyKey(p.Model.Digest, request), reply)
}

// replyKey hashes all that the model is given. Each text follows its length, so that no two requests read alike.
func replyKey(digest string, request ollama.Request) string {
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

// format4ReplyKey finds the replies stored by workspaces of format 4 and earlier, which a migration cannot
// give new keys. The type names in it are fixed text: they must stay as they are if a type is renamed.
func format4ReplyKey(digest string, request ollama.Request) string {
	var turns, schema []string
	for _, turn := range request.Earlier {
		turns = append(turns, fmt.Sprintf("ollama.Turn{User:%q, Reply:%q}", turn.User, turn.Reply))
	}
	earlier := "{" + strings.Join(turns, ", ") + "}"
	if request.Earlier == nil {
		earlier = "(nil)"
	}
	for _, b := range request.Schema {
		schema = append(schema, fmt.Sprintf("%#x", b))
	}
	const format = "%q ollama.Request{System:%q, Earlier:[]ollama.Turn%s, User:%q, Schema:json.RawMessage{%s}, MaxTokens:%d}"
	text := fmt.Sprintf(format, digest, request.System, earlier, request.User, strings.Join(schema, ", "), request.MaxTokens)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
}
