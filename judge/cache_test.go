package judge

import (
	"encoding/json"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/ollama"
	"github.com/assay-eval/assay/engine/state/replies"
)

var (
	withExamples = ollama.Request{
		System: "Judge.\n", Earlier: []ollama.Turn{{User: `"é"`, Reply: "yes"}, {User: "b", Reply: "no"}},
		User: "Is it\t5?", Schema: json.RawMessage("{\n\t\"type\": \"object\"}"), MaxTokens: 120,
	}
	withoutExamples = ollama.Request{System: "Judge.", User: "Is it 5?", Schema: json.RawMessage("{}"), MaxTokens: 120}
)

// The keys are those that the release with format 4 gives to these requests.
func TestRepliesStoredByFormat4AreFound(t *testing.T) {
	t.Parallel()
	workspace, err := engine.Open(t.TempDir(), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer workspace.Close()
	judge := Prose{Workspace: workspace, Model: &ollama.Model{Digest: "f00d"}}
	for key, request := range map[string]ollama.Request{
		"925c6b29f9b1605768a804c3a94c89b8ebd59c3ab17235ccf18d900debdf9ad5": withExamples,
		"318d9b393300919074caeefaf32e6264d38675df7657a164b3e5c6357d212fc3": withoutExamples,
	} {
		stored := replies.Reply{Text: key, Confidence: 0.5}
		if err := replies.Put(t.Context(), workspace, key, stored); err != nil {
			t.Fatal(err)
		}
		if got, found, err := judge.storedReply(t.Context(), request); !found || got != stored {
			t.Errorf("%s gave %v, %v, %v", key, got, found, err)
		}
	}
}

func TestEveryPartOfARequestCountsInItsKey(t *testing.T) {
	t.Parallel()
	keys := map[string]bool{replyKey("f00d", withExamples): true, replyKey("beef", withExamples): true}
	changes := []func(*ollama.Request){
		func(r *ollama.Request) { r.System += "!" },
		func(r *ollama.Request) { r.User += "!" },
		func(r *ollama.Request) { r.System, r.User = r.System+r.User, "" },
		func(r *ollama.Request) { r.Earlier = r.Earlier[:1] },
		func(r *ollama.Request) { r.Schema = nil },
		func(r *ollama.Request) { r.MaxTokens++ },
	}
	for _, change := range changes {
		request := withExamples
		change(&request)
		keys[replyKey("f00d", request)] = true
	}
	if len(keys) != 2+len(changes) {
		t.Errorf("%d requests have only %d keys", 2+len(changes), len(keys))
	}
}
