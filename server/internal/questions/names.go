package questions

import (
	"fmt"

	"github.com/assay-eval/assay/datasets"
)

// In a benchmark, the name of a group or a conversation is its identity. In a file it only says which rows belong together.

func groupOf(q *datasets.Question) *string        { return &q.Group }
func conversationOf(q *datasets.Question) *string { return &q.Conversation }

// names gives a file's groups, or its conversations, their identities in a benchmark.
type names struct {
	taken map[string]bool
	given map[string]string // by the file's name
}

// namesIn starts from the questions that stay as they are.
func namesIn(staying []datasets.Question, nameOf func(*datasets.Question) *string) names {
	n := names{map[string]bool{}, map[string]string{"": ""}}
	for i := range staying {
		n.taken[*nameOf(&staying[i])] = true
	}
	return n
}

// has reports whether a file's name has its identity yet.
func (n names) has(name string) bool {
	_, given := n.given[name]
	return given
}

func (n names) give(name, identity string) {
	n.given[name] = identity
	n.taken[identity] = true
}

// own returns the identity for a file's name: the one that it was given, else the name itself if that is free, else name-2.
func (n names) own(name string) string {
	for identity, number := name, 2; !n.has(name); number++ {
		if !n.taken[identity] {
			n.give(name, identity)
		}
		identity = fmt.Sprint(name, "-", number)
	}
	return n.given[name]
}
