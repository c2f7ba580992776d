// Package questions edits an agent's own benchmark. Each edit is a new version of its sandbox.
package questions

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/option"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
)

// Draft is a question to store.
type Draft struct {
	agent.Question
	Phrasings []string `json:"phrasings,omitempty" maxItems:"100" doc:"Other wordings, which share its group and ground truth"`
}

// Saved is a question as it is stored.
type Saved struct {
	Version   int              `json:"version" doc:"The agent's, after any edit"`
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
	return withPhrasings(version, at), nil
}

func withPhrasings(version *agent.Version, at int) *Saved {
	all := version.Definition.Benchmark
	saved := &Saved{Version: version.Number}
	for i, q := range all {
		if i == at || q.Group != "" && q.Group == all[at].Group {
			saved.Questions = append(saved.Questions, q)
		}
	}
	return saved
}

// Get returns a question of the latest version.
func Get(ctx context.Context, workspace *engine.Workspace, name, id string) (*Saved, error) {
	version, at, err := inVersion(ctx, workspace, name, id, 0)
	if err != nil {
		return nil, err
	}
	return withPhrasings(version, at), nil
}

// inVersion returns a version, for 0 the latest, and the position of a question in it.
func inVersion(ctx context.Context, workspace *engine.Workspace, name, id string, number int) (*agent.Version, int, error) {
	version, err := agent.Get(ctx, workspace, name, agent.Sandbox, number)
	if err == nil {
		err = version.Definition.FillIDs()
	}
	if err != nil {
		return nil, 0, err
	}
	at, err := find(&version.Definition, id)
	return version, at, err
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
		if q.ID != "" && other.ID == q.ID || isSame(other, q) {
			return fault.Errorf(fault.Conflict, "the benchmark has that question or id already, as %s: edit that one", other.ID)
		}
	}
	d.Benchmark = append(d.Benchmark, q)
	return nil
}

// isSame reports whether two questions ask the same thing in the same circumstances.
func isSame(a, b agent.Question) bool {
	return strings.EqualFold(a.Question, b.Question) && len(inBoth(differences(a, b), circumstances)) == 0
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
// If base is the agent's version on which the edit was made, what others have changed since then is kept.
func Replace(ctx context.Context, workspace *engine.Workspace, name, id string, draft Draft, base int) (*Saved, error) {
	draft.ID = cmp.Or(draft.ID, id)
	if draft.ID != id {
		return nil, fault.Errorf(fault.Invalid, "a question keeps its id, by which runs are compared: leave id out")
	}
	var seen *agent.Question
	if base != 0 {
		version, at, err := inVersion(ctx, workspace, name, id, base)
		if err != nil {
			return nil, err
		}
		seen = &version.Definition.Benchmark[at]
	}
	return editOne(ctx, workspace, name, func(d *agent.Definition) (int, error) {
		at, err := find(d, id)
		if err != nil {
			return 0, err
		}
		edited := draft.Question
		if seen != nil {
			if edited, err = merged(*seen, edited, d.Benchmark[at]); err != nil {
				return 0, err
			}
		}
		replace(d, at, edited)
		return at, addPhrasings(d, at, draft.Phrasings)
	})
}

// merged applies an edit of the question that was seen to the present one, unless both changed a field in different ways.
func merged(seen, edited, present agent.Question) (agent.Question, error) {
	own := differences(seen, edited)
	changedByBoth := inBoth(own, differences(seen, present))
	if colliding := inBoth(changedByBoth, differences(edited, present)); len(colliding) > 0 {
		err := fault.Errorf(fault.Conflict, "someone else has changed %s of question %s meanwhile: get it again, and choose",
			strings.Join(colliding, ", "), present.ID)
		return present, option.About(err, colliding...)
	}
	return withFields(present, edited, own), nil
}

// replace carries what changes in a question's ground truth over to its phrasings.
func replace(d *agent.Definition, at int, now agent.Question) {
	was := d.Benchmark[at]
	for i, q := range d.Benchmark {
		d.Benchmark[i] = following(q, was, now)
	}
	d.Benchmark[at] = now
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
