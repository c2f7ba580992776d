package service

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/agents"
	"github.com/assay-eval/assay/server/internal/rights"
)

// EditAgent stores a definition as its agent's next version. Unless base is 0, that must still be the latest.
// A definition that names no catalog keeps the agent's, and a new agent takes the present default.
func (s *Service) EditAgent(ctx context.Context, d agent.Definition, base int) (*agent.Version, error) {
	caller := rights.Of(ctx)
	if err := caller.Check(ctx, rights.Editor, rights.Target{Agent: d.Name}); err != nil {
		return nil, err
	}
	latest, err := agent.Get(ctx, s.Workspace, d.Name, agent.Sandbox, 0)
	if fault.CodeOf(err) == fault.NotFound && caller.Admin {
		d.Catalog = s.catalogOfNew(ctx, d)
		version, _, err := agent.Edit(ctx, s.Workspace, d, base)
		return version, err
	}
	if err != nil {
		return nil, err
	}
	d.Catalog = cmp.Or(d.Catalog, latest.Definition.Catalog)
	if err := caller.CheckTables(ctx, latest, d); err != nil {
		return nil, err
	}
	if !caller.Admin {
		base = cmp.Or(base, latest.Number) // the check holds for that version only
	}
	version, _, err := agent.Edit(ctx, s.Workspace, d, base)
	return version, err
}

// catalogOfNew is empty if there is no default, or if the agent's questions name catalogs of their own.
func (s *Service) catalogOfNew(ctx context.Context, d agent.Definition) string {
	if d.Catalog != "" || slices.ContainsFunc(d.Benchmark, func(q datasets.Question) bool { return q.Catalog != "" }) {
		return d.Catalog
	}
	catalog, _, _ := s.Workspace.DataVersion(ctx, "") // a damaged one is nobody's default
	return catalog
}

// MergeAgent is EditAgent for a definition that was made from the version base. It keeps what others have changed since.
func (s *Service) MergeAgent(ctx context.Context, d agent.Definition, base int) (*agent.Version, error) {
	if base == 0 {
		return nil, fault.Errorf(fault.Invalid, "to merge, give as base the version that was edited")
	}
	edited, err := agent.Get(ctx, s.Workspace, d.Name, agent.Sandbox, base)
	if err != nil {
		return nil, err
	}
	latest, err := agent.Get(ctx, s.Workspace, d.Name, agent.Sandbox, 0)
	if err != nil {
		return nil, err
	}
	d.Catalog = cmp.Or(d.Catalog, edited.Definition.Catalog)
	merged, conflicts, err := latest.Merge(edited.Definition, d)
	if err != nil {
		return nil, err
	}
	if len(conflicts) > 0 {
		return nil, fault.Errorf(fault.Conflict, "the edit collides with version %d: %s", latest.Number, bothSides(conflicts))
	}
	return s.EditAgent(ctx, merged, latest.Number)
}

func bothSides(conflicts []agent.Conflict) string {
	const most = 5
	side := func(value json.RawMessage) string { return fmt.Sprintf("%.300s", cmp.Or(string(value), "nothing")) }
	var told []string
	for _, c := range conflicts[:min(len(conflicts), most)] {
		told = append(told, fmt.Sprintf("in %s, you have %s and it has %s", c.Part, side(c.Mine), side(c.Theirs)))
	}
	return strings.Join(told, "; ")
}

// RestoreAgent stores an earlier version as the next one, so the history loses nothing. The agent keeps its connection.
func (s *Service) RestoreAgent(ctx context.Context, name string, number, base int) (*agent.Version, error) {
	earlier, err := agent.Get(ctx, s.Workspace, name, agent.Sandbox, number)
	if err != nil {
		return nil, err
	}
	earlier.Definition.Connection = nil
	return s.EditAgent(ctx, earlier.Definition, base)
}

// AnyProduction lets PublishAgent replace whichever version is in production.
const AnyProduction = -1

// PublishAgent puts a version, with 0 the latest, into production. replacing is the one that the caller saw there, or 0 for none.
func (s *Service) PublishAgent(ctx context.Context, name string, number, replacing int) (published *agent.Version, err error) {
	latest, err := agent.Get(ctx, s.Workspace, name, agent.Sandbox, 0)
	if err != nil {
		return nil, err
	}
	caller := rights.Of(ctx)
	if err := caller.Check(ctx, rights.Manager, rights.Target{Agent: name}); err != nil {
		return nil, err
	}
	wanted, err := agent.Get(ctx, s.Workspace, name, agent.Sandbox, cmp.Or(number, latest.Number))
	if err != nil {
		return nil, err
	}
	if err := caller.CheckTables(ctx, latest, wanted.Definition); err != nil {
		return nil, err
	}
	err = state.Atomically(ctx, s.Workspace, func(ctx context.Context) error {
		stored, err := agents.Find(ctx, s.Workspace, name)
		if err != nil {
			return err
		}
		if replacing != AnyProduction && replacing != stored.Published {
			return fault.Errorf(fault.Conflict,
				"production has changed: it is at version %d now. Look at the changes again before you publish", stored.Published)
		}
		published, err = agent.Publish(ctx, s.Workspace, name, wanted.Number)
		return err
	})
	return published, err
}
