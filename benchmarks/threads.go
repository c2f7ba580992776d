package benchmarks

import (
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/state/runs"
)

// thread is questions to ask one after the other: the turns of one asking of a conversation, or a question by itself.
type thread struct {
	pending []runs.Question
	earlier []int64 // the agent's answers to the turns so far
}

// threads groups the pending questions. Each thread comes where its first pending question does.
func (g *Grading) threads() (all []*thread) {
	type key struct {
		conversation string
		repeat       int
	}
	keyOf := func(q runs.Question) key { return key{q.Question.Conversation, q.Position % g.settings.repeats()} }
	open := map[key]*thread{}
	for _, q := range g.pending {
		t := open[keyOf(q)]
		if t == nil || q.Question.Conversation == "" || g.client == nil {
			t = &thread{}
			open[keyOf(q)] = t
			all = append(all, t)
		}
		t.pending = append(t.pending, q)
	}
	for _, t := range all {
		slices.SortFunc(t.pending, func(a, b runs.Question) int { return a.Position - b.Position })
	}
	for _, q := range g.gradedTurns {
		if t := open[keyOf(q)]; t != nil {
			t.earlier = append(t.earlier, q.Message)
		}
	}
	return all
}

// withWholeConversations returns the wanted questions with the other turns of their conversations, in their order.
func withWholeConversations(questions []datasets.Question, wanted map[string]bool) (kept []datasets.Question) {
	conversations := map[string]bool{}
	for _, q := range questions {
		if wanted[q.ID] && q.Conversation != "" {
			conversations[q.Conversation] = true
		}
	}
	for _, q := range questions {
		if wanted[q.ID] || conversations[q.Conversation] {
			kept = append(kept, q)
		}
	}
	return kept
}
