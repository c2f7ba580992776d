package benchmarks

import (
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
)

// thread is questions to work through one after the other: the turns of one asking of
// a conversation, or questions with the same expected query, which then runs only once.
type thread struct {
	pending []Entry
	isTalk  bool
	earlier []int64 // the agent's answers to the turns so far
}

// mostAlike bounds a thread of like questions, as it keeps a worker from others.
const mostAlike = 10

type threadKey struct {
	conversation string
	repeat       int
	truth        string
}

// threadKeyOf returns the zero key for a question that goes by itself.
func (g *Grading) threadKeyOf(q Entry) threadKey {
	switch {
	case q.Question.Conversation != "" && g.client != nil:
		return threadKey{conversation: q.Question.Conversation, repeat: q.Position % g.settings.repeats()}
	case q.Question.ExpectedSQL != "" && q.Question.Expect == "" && g.settings.Mode == ChatMode:
		return threadKey{truth: q.Question.Circumstances() + "\n" + q.Question.ExpectedSQL}
	}
	return threadKey{}
}

// threads groups the pending questions. Each thread comes where its first pending question does.
func (g *Grading) threads() (all []*thread) {
	longest := min(mostAlike, len(g.pending)/(2*g.parallel())) // a short run needs all its hands more
	open := map[threadKey]*thread{}
	for _, q := range g.pending {
		key := g.threadKeyOf(q)
		t := open[key]
		if t == nil || key == (threadKey{}) || !t.isTalk && len(t.pending) >= longest {
			t = &thread{isTalk: key.conversation != ""}
			open[key] = t
			all = append(all, t)
		}
		t.pending = append(t.pending, q)
	}
	for _, t := range all {
		if t.isTalk {
			slices.SortFunc(t.pending, func(a, b Entry) int { return a.Position - b.Position })
		}
	}
	for _, q := range g.gradedTurns {
		if t := open[g.threadKeyOf(q)]; t != nil && t.isTalk {
			t.earlier = append(t.earlier, q.Message)
		}
	}
	return all
}

// batches are the questions that are all asked before any is graded, so that no worker waits for an agent.
func (t *thread) batches() [][]Entry {
	if t.isTalk {
		return slices.Collect(slices.Chunk(t.pending, 1))
	}
	return [][]Entry{t.pending}
}

// withWholeConversations returns the wanted questions with the other turns of their conversations, in their order.
func withWholeConversations(questions []datasets.Question, wanted map[string]bool) []datasets.Question {
	conversations := map[string]bool{}
	for _, q := range questions {
		if wanted[q.ID] && q.Conversation != "" {
			conversations[q.Conversation] = true
		}
	}
	return lists.Filter(questions, func(q datasets.Question) bool { return wanted[q.ID] || conversations[q.Conversation] })
}
