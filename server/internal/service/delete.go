package service

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/conversations"
	"github.com/assay-eval/assay/server/internal/rights"
)

// Kind is a kind of thing that can be deleted.
type Kind string

// The kinds.
const (
	Run     Kind = "run"
	Table   Kind = "table"
	Catalog Kind = "catalog"
	Agent   Kind = "agent"
)

// Deletion says what depends on a thing, so that a person can decide whether to delete it.
type Deletion struct {
	Kind    Kind     `json:"kind" enum:"run,table,catalog,agent"`
	Name    string   `json:"name" doc:"In full, as it is stored"`
	Deletes []string `json:"deletes" doc:"What goes with it, such as 3 runs"`
	Affects []string `json:"affects" doc:"Sentences on what stays, and will miss it"`
}

// goesWithIt notes a number of things, unless it is 0.
func (d *Deletion) goesWithIt(n int, noun string) {
	if n > 0 {
		d.Deletes = append(d.Deletes, phrase.Count(n, noun))
	}
}

func (d *Deletion) affects(format string, args ...any) {
	d.Affects = append(d.Affects, fmt.Sprintf(format, args...))
}

// Plan is deletions that are checked, and not yet done.
type Plan struct {
	Deletions []*Deletion
	steps     []func(context.Context) error
}

// add returns the deletion to describe, or nil if the thing was named before.
func (p *Plan) add(kind Kind, name string) *Deletion {
	if slices.ContainsFunc(p.Deletions, func(earlier *Deletion) bool { return earlier.Name == name }) {
		return nil
	}
	d := &Deletion{Kind: kind, Name: name, Deletes: []string{}, Affects: []string{}}
	p.Deletions = append(p.Deletions, d)
	return d
}

// Delete carries out the plan. It cannot be undone.
func (p *Plan) Delete(ctx context.Context) error {
	for _, step := range p.steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// PlanDeletion finds things of one kind and what depends on them, and deletes nothing.
// It fails if any is not there, is in use, or is not the caller's to delete.
func (s *Service) PlanDeletion(ctx context.Context, kind Kind, names ...string) (*Plan, error) {
	switch kind {
	case Run:
		return planEach(ctx, names, s.planRun)
	case Agent:
		return planEach(ctx, names, s.planAgent)
	case Table:
		return s.planTables(ctx, names)
	case Catalog:
		return s.planCatalogs(ctx, names)
	}
	return nil, fault.Errorf(fault.Invalid, "a %s cannot be deleted: give run, table, catalog or agent", kind)
}

func planEach(ctx context.Context, names []string, planOne func(context.Context, *Plan, string) error) (*Plan, error) {
	plan := &Plan{}
	for _, name := range names {
		if err := planOne(ctx, plan, name); err != nil {
			return nil, err
		}
	}
	return plan, nil
}

// DeleteConversation removes a conversation for good, with its feedback and comments.
func (s *Service) DeleteConversation(ctx context.Context, id int64) error {
	if err := rights.Of(ctx).Check(ctx, rights.AskerOrManager, rights.Target{Conversation: id}); err != nil {
		return err
	}
	s.tasks.stop(func(t task) bool { return t.conversation == id })
	return state.Erase(ctx, s.Workspace, func(ctx context.Context) error { return conversations.Delete(ctx, s.Workspace, id) })
}

// DeleteMessage removes one message for good.
func (s *Service) DeleteMessage(ctx context.Context, id int64) error {
	if err := rights.Of(ctx).Check(ctx, rights.AskerOrManager, rights.Target{Message: id}); err != nil {
		return err
	}
	s.tasks.stop(func(t task) bool { return t.message == id })
	return state.Erase(ctx, s.Workspace, func(ctx context.Context) error {
		return conversations.DeleteMessage(ctx, s.Workspace, id)
	})
}
