// Package questions edits an agent's own benchmark. Each edit is a new version of its sandbox.
package questions

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
)

// Draft is a question to store.
type Draft struct {
	agent.Question
	Phrasings []string `json:"phrasings,omitempty" maxItems:"100" doc:"Other wordings, which share its group and ground truth"`
}

// Saved is the outcome of an edit.
type Saved struct {
	Version   int              `json:"version" doc:"The agent's, after the edit"`
	Questions []agent.Question `json:"questions" doc:"The question and its phrasings"`
}

// List returns a version's questions, each with its id.
func List(version *agent.Version) ([]agent.Question, error) {
	d := version.Definition
	err := d.FillIDs()
	return append([]agent.Question{}, d.Benchmark...), err
}

// edit gives change a copy of the benchmark in which each question has its id.
func edit(
	ctx context.Context, workspace *engine.Workspace, name string, change func(*agent.Definition) error,
) (*agent.Version, error) {
	return agent.Update(ctx, workspace, name, func(d *agent.Definition) error {
		if err := d.FillIDs(); err != nil {
			return err
		}
		if err := change(d); err != nil {
			return err
		}
		if limit := workspace.Options().MaxQuestions; len(d.Benchmark) > limit {
			return fault.Errorf(fault.Limit, "more than the limit of %d questions: delete some or raise --max-questions", limit)
		}
		return d.FillIDs()
	})
}

// editOne is edit for a change that returns the position of the question that it is about.
func editOne(
	ctx context.Context, workspace *engine.Workspace, name string, change func(*agent.Definition) (int, error),
) (*Saved, error) {
	var at int
	version, err := edit(ctx, workspace, name, func(d *agent.Definition) (err error) {
		at, err = change(d)
		return err
	})
	if err != nil {
		return nil, err
	}
	all := version.Definition.Benchmark
	saved := &Saved{Version: version.Number}
	for i, q := range all {
		if i == at || q.Group != "" && q.Group == all[at].Group {
			saved.Questions = append(saved.Questions, q)
		}
	}
	return saved, nil
}

// Add stores a new question.
func Add(ctx context.Context, workspace *engine.Workspace, name string, draft Draft) (*Saved, error) {
	return editOne(ctx, workspace, name, func(d *agent.Definition) (int, error) {
		at := len(d.Benchmark)
		if err := appendNew(d, draft.Question); err != nil {
			return 0, err
		}
		return at, addPhrasings(d, at, draft.Phrasings)
	})
}

func appendNew(d *agent.Definition, q agent.Question) error {
	q.ID, q.Question = strings.TrimSpace(q.ID), strings.TrimSpace(q.Question)
	for _, other := range d.Benchmark {
		alike := other.Catalog == q.Catalog && other.AsOf == q.AsOf && other.Parameters.String() == q.Parameters.String() &&
			other.Conversation == q.Conversation
		if q.ID != "" && other.ID == q.ID || strings.EqualFold(other.Question, q.Question) && alike {
			return fault.Errorf(fault.Conflict, "the benchmark has that question or id already, as %s: edit that one", other.ID)
		}
	}
	d.Benchmark = append(d.Benchmark, q)
	return nil
}

func addPhrasings(d *agent.Definition, at int, phrasings []string) error {
	if err := d.FillIDs(); err != nil || len(phrasings) == 0 {
		return err
	}
	d.Benchmark[at].Group = cmp.Or(d.Benchmark[at].Group, d.Benchmark[at].ID)
	for _, phrasing := range phrasings {
		q := d.Benchmark[at]
		q.ID, q.Question = "", phrasing
		if err := appendNew(d, q); err != nil {
			return err
		}
	}
	return nil
}

// Replace stores a question in place of the one with that id.
func Replace(ctx context.Context, workspace *engine.Workspace, name, id string, draft Draft) (*Saved, error) {
	draft.ID = cmp.Or(draft.ID, id)
	if draft.ID != id {
		return nil, fault.Errorf(fault.Invalid, "a question keeps its id, by which runs are compared: leave id out")
	}
	return editOne(ctx, workspace, name, func(d *agent.Definition) (int, error) {
		at, err := find(d, id)
		if err != nil {
			return 0, err
		}
		replace(d, at, draft.Question)
		return at, addPhrasings(d, at, draft.Phrasings)
	})
}

// replace carries what changes in a question's ground truth over to its phrasings.
func replace(d *agent.Definition, at int, now agent.Question) {
	was := d.Benchmark[at]
	for i := range d.Benchmark {
		if q := &d.Benchmark[i]; now.Group != "" && now.Group == was.Group && q.Group == now.Group {
			follow(&q.ExpectedSQL, was.ExpectedSQL, now.ExpectedSQL)
			follow(&q.ExpectedAnswer, was.ExpectedAnswer, now.ExpectedAnswer)
			follow(&q.Note, was.Note, now.Note)
			follow(&q.Ordered, was.Ordered, now.Ordered)
			follow(&q.AsOf, was.AsOf, now.AsOf)
			follow(&q.Digits, was.Digits, now.Digits)
			follow(&q.ExtraColumns, was.ExtraColumns, now.ExtraColumns)
			follow(&q.Expect, was.Expect, now.Expect)
			follow(&q.Unconfirmed, was.Unconfirmed, now.Unconfirmed)
			if was.ExpectedResult.String() != now.ExpectedResult.String() {
				q.ExpectedResult = now.ExpectedResult
			}
			if was.Parameters.String() != now.Parameters.String() {
				q.Parameters = now.Parameters
			}
		}
	}
	d.Benchmark[at] = now
}

func follow[T comparable](field *T, was, now T) {
	if was != now {
		*field = now
	}
}

// Delete removes a question. Its phrasings stay.
func Delete(ctx context.Context, workspace *engine.Workspace, name, id string) error {
	_, err := edit(ctx, workspace, name, func(d *agent.Definition) error {
		at, err := find(d, id)
		if err == nil {
			d.Benchmark = slices.Delete(d.Benchmark, at, at+1)
		}
		return err
	})
	return err
}

func find(d *agent.Definition, id string) (int, error) {
	if at := slices.IndexFunc(d.Benchmark, func(q agent.Question) bool { return q.ID == id }); at >= 0 {
		return at, nil
	}
	return 0, fault.Errorf(fault.NotFound, "the benchmark of agent %s has no question with the id %q", d.Name, id)
}
