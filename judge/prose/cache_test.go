package prose

import (
	"encoding/json"
	"testing"

	"github.com/assay-eval/assay/engine/model"
)

var withExamples = model.Request{
	System: "Judge.\n", Earlier: []model.Turn{{User: `"é"`, Reply: "yes"}, {User: "b", Reply: "no"}},
	User: "Is it\t5?", Schema: json.RawMessage("{\n\t\"type\": \"object\"}"), MaxTokens: 120,
}

func TestWithoutAHashOfTheWeightsARunHasRepliesOfItsOwn(t *testing.T) {
	t.Parallel()
	model := &model.Model{Digest: "f00d"}
	if (Judge{Model: model, Run: 1}).keyOf(withExamples) == (Judge{Model: model, Run: 2}).keyOf(withExamples) {
		t.Error("a later run would take the replies of weights that may be gone")
	}
}

func TestEveryPartOfARequestCountsInItsKey(t *testing.T) {
	t.Parallel()
	keys := map[string]bool{replyKey("f00d", withExamples): true, replyKey("beef", withExamples): true}
	changes := []func(*model.Request){
		func(r *model.Request) { r.System += "!" },
		func(r *model.Request) { r.User += "!" },
		func(r *model.Request) { r.System, r.User = r.System+r.User, "" },
		func(r *model.Request) { r.Earlier = r.Earlier[:1] },
		func(r *model.Request) { r.Schema = nil },
		func(r *model.Request) { r.MaxTokens++ },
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
