package questions

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
)

// Draft is a question to store.
type Draft struct {
	datasets.Question
	Phrasings []string `json:"phrasings,omitempty" maxItems:"100" doc:"Other wordings, which share its group and ground truth"`
}

// Stored is a question as a version has it.
type Stored struct {
	Version   int                 `json:"version" doc:"The agent's"`
	Questions []datasets.Question `json:"questions" doc:"The question and its phrasings"`
}

// Get returns a question of the latest version.
func Get(ctx context.Context, workspace *engine.Workspace, name, id string) (*Stored, error) {
	version, err := agent.Get(ctx, workspace, name, agent.Sandbox, 0)
	if err != nil {
		return nil, err
	}
	all := version.Definition.Benchmark
	at, err := find(all, id)
	if err != nil {
		return nil, err
	}
	return &Stored{version.Number, withPhrasings(all, at)}, nil
}

func find(all []datasets.Question, id string) (int, error) {
	if at := slices.IndexFunc(all, func(q datasets.Question) bool { return q.ID == id }); at >= 0 {
		return at, nil
	}
	return 0, fault.Errorf(fault.NotFound, "the benchmark has no question with the id %q", id)
}

// Add stores a new question.
func Add(ctx context.Context, workspace *engine.Workspace, name string, draft Draft, guard Guard) (*Outcome, error) {
	return change(ctx, workspace, name, guard, func(e *editor) error {
		e.about = len(e.Benchmark)
		if err := e.add(draft.Question); err != nil {
			return err
		}
		return e.addPhrasings(draft.Phrasings)
	})
}

// add puts a question last, unless the benchmark has it. A turn may be in any number of conversations.
func (e *editor) add(q datasets.Question) error {
	q.ID = strings.TrimSpace(q.ID)
	identity := datasets.Identities([]datasets.Question{q})[0]
	other, isAsked := e.asked[identity]
	if e.ids[q.ID] {
		other = q.ID
	}
	if e.ids[q.ID] || isAsked && q.Conversation == "" {
		return fault.Errorf(fault.Conflict,
			"the benchmark has that question or id already, as %s: edit that one", cmp.Or(other, "a phrasing"))
	}
	if q.Conversation == "" {
		e.asked[identity] = q.ID
	}
	e.Benchmark = append(e.Benchmark, q)
	return nil
}

// Replace stores a question in place of the one with that id. The fields that it leaves as they were seen keep
// what others have made of them since.
func Replace(ctx context.Context, workspace *engine.Workspace, name, id string, draft Draft, guard Guard) (*Outcome, error) {
	draft.ID = cmp.Or(draft.ID, id)
	if draft.ID != id {
		return nil, fault.Errorf(fault.Invalid, "a question keeps its id, by which runs are compared: leave id out")
	}
	return change(ctx, workspace, name, guard, func(e *editor) error {
		seen, err := e.open(id)
		if err != nil {
			return err
		}
		e.replace(e.about, e.Benchmark[e.about].With(draft.Question, datasets.Differences(seen, draft.Question, datasets.Fields)))
		return e.addPhrasings(draft.Phrasings)
	})
}

// open makes the change one about a question, and returns that as its editor saw it.
func (e *editor) open(id string) (seen datasets.Question, err error) {
	if e.about, err = find(e.Benchmark, id); err != nil {
		return seen, err
	}
	at, err := find(e.seen, id)
	if err != nil {
		return seen, err
	}
	return e.seen[at], nil
}

// Delete removes a question. Its phrasings stay.
func Delete(ctx context.Context, workspace *engine.Workspace, name, id string, guard Guard) (*Outcome, error) {
	return change(ctx, workspace, name, guard, func(e *editor) error {
		at, err := find(e.Benchmark, id)
		if err == nil {
			e.Benchmark = slices.Delete(e.Benchmark, at, at+1)
		}
		return err
	})
}

// Confirm accepts a question's ground truth. checked is the query that the person saw, in case it has been edited since.
func Confirm(ctx context.Context, workspace *engine.Workspace, name, id, checked string, guard Guard) (*Outcome, error) {
	return change(ctx, workspace, name, guard, func(e *editor) error {
		seen, err := e.open(id)
		if err != nil {
			return err
		}
		q := e.Benchmark[e.about]
		q.Unconfirmed, seen.Unconfirmed = false, false
		switch {
		case q.ExpectedSQL != checked || !datasets.SameTruth(q, seen):
			return fault.Errorf(fault.Conflict, "question %s has another query or ground truth than you checked: look again", id)
		case !q.HasTruth():
			return fault.Errorf(fault.Conflict, "question %s has no ground truth to accept: write its query first", id)
		}
		e.replace(e.about, q)
		return nil
	})
}

// AddUnconfirmed adds the new questions of an audit's draft. Unlike Import, it never replaces a ground truth.
func AddUnconfirmed(
	ctx context.Context, workspace *engine.Workspace, name string, draft []datasets.Question, dialect string, guard Guard,
) (*Outcome, error) {
	return change(ctx, workspace, name, guard, func(e *editor) error {
		if own := cmp.Or(e.Dialect, "duckdb"); dialect != "" && !strings.EqualFold(dialect, own) {
			return fault.Errorf(fault.Conflict, "the draft's queries are in the dialect %s, and agent %s has %s: "+
				"draft it again in the agent's, or change that", dialect, e.Name, own)
		}
		known := 0
		groups, talks := namesIn(e.Benchmark, groupOf), namesIn(e.Benchmark, conversationOf)
		for _, q := range draft {
			q.ID, q.Unconfirmed = "", true
			q.Group, q.Conversation = groups.own(q.Group), talks.own(q.Conversation)
			if strings.EqualFold(q.Catalog, e.Catalog) {
				q.Catalog = ""
			}
			if e.add(q) != nil { // its only error is that the benchmark has the question
				known++
			}
		}
		if known > 0 {
			e.outcome.Notes = []string{fmt.Sprintf("The benchmark has %d of them already, and those stay as they are.", known)}
		}
		return nil
	})
}
