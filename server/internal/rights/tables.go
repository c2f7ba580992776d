package rights

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/accounts"
)

// tablesOf returns what some rights let a user read: an agent's sources in production,
// and for an editor those of its sandbox too.
func (c *Caller) tablesOf(ctx context.Context, grants []accounts.Grant) (*engine.Access, error) {
	all := &engine.Access{}
	for _, grant := range grants {
		versions, err := c.versionsFor(ctx, grant)
		if err != nil {
			return nil, err
		}
		for _, version := range versions {
			sources, err := version.Sources(ctx, c.workspace, "")
			if err != nil {
				return nil, err
			}
			all.Add(&sources.Access)
		}
	}
	return all, nil
}

func (c *Caller) versionsFor(ctx context.Context, grant accounts.Grant) (versions []*agent.Version, _ error) {
	stages := []string{agent.Production}
	if grant.Level.Includes(accounts.Edit) {
		stages = append(stages, agent.Sandbox)
	}
	for _, stage := range stages {
		version, err := agent.Get(ctx, c.workspace, grant.Agent, stage, 0)
		switch {
		case fault.CodeOf(err) == fault.NotFound: // it is not published
		case err != nil:
			return nil, err
		case len(versions) == 0 || versions[0].Number != version.Number:
			versions = append(versions, version)
		}
	}
	return versions, nil
}

// ForEditors narrows a context to one agent's tables, for work whose rows all its editors will see.
// With no agent, or no log-in, it is unchanged.
func (c *Caller) ForEditors(ctx context.Context, name string) context.Context {
	if name == "" || c.Solo() {
		return ctx
	}
	return engine.Within(ctx, func() (*engine.Access, error) {
		return c.tablesOf(ctx, []accounts.Grant{{Agent: name, Level: accounts.Edit}})
	})
}

var errWidens = fault.Errorf(fault.Forbidden, "only an admin can give an agent more data: name its catalog, keep its hidden "+
	"columns hidden, and list only tables and functions that it has or that an agent which you manage has")

// CheckTables keeps an edit from being a way to more data, now or after a later load. Only an admin can point
// an agent at a table or column that neither it nor an agent which the caller manages has already.
func (c *Caller) CheckTables(ctx context.Context, latest *agent.Version, to agent.Definition) error {
	from := latest.Definition
	if c.Admin || sameSources(from, to) {
		return nil
	}
	if from.Catalog == "" {
		to.Catalog = cmp.Or(to.Catalog, latest.Catalog()) // the one that it keeps to
	}
	if to.Catalog == "" || to.Tables == nil {
		return errWidens
	}
	unrelated := func(g accounts.Grant) bool { return g.Agent != from.Name && g.Level != accounts.Manage }
	allowed, err := c.tablesOf(ctx, slices.DeleteFunc(slices.Clone(c.Grants), unrelated))
	if err != nil {
		return err
	}
	present, err := latest.Sources(ctx, c.workspace, "")
	if err != nil {
		return err
	}
	wanted, err := (&agent.Version{Definition: to}).Sources(ctx, c.workspace, "")
	if err != nil {
		return errWidens
	}
	// A name that stands for nothing is refused as one that is not hers is, unless the agent has it already.
	isNew := func(name string) bool {
		return !strings.EqualFold(to.Catalog, latest.Catalog()) || !slices.Contains(present.Unloaded, name)
	}
	if !allowed.Covers(&wanted.Access) || slices.ContainsFunc(wanted.Unloaded, isNew) || dropsIdleMark(present, wanted, to) {
		return errWidens
	}
	return nil
}

func sameSources(a, b agent.Definition) bool {
	sameTable := func(a, b agent.Table) bool {
		return a.Name == b.Name && slices.Equal(a.HiddenColumns(), b.HiddenColumns())
	}
	return a.Catalog == b.Catalog && (a.Tables == nil) == (b.Tables == nil) &&
		slices.EqualFunc(a.Tables, b.Tables, sameTable) && slices.Equal(a.Functions, b.Functions)
}

// dropsIdleMark reports whether an edit stops hiding a column that is not loaded now, which the agent could read once it is.
func dropsIdleMark(present, wanted *agent.Sources, to agent.Definition) bool {
	readsOthers := len(to.Functions) > 0 || len(wanted.Unloaded) > 0 ||
		slices.ContainsFunc(wanted.Tables, func(t engine.Table) bool { return t.Kind != "" })
	for _, mark := range present.Idle {
		isItsTable := func(t agent.Table) bool { return t.Name == mark.Table.Name || mark.Table.IsNamed(t.Name) }
		isKept := func(t agent.Table) bool { return isItsTable(t) && slices.Contains(t.HiddenColumns(), mark.Name) }
		if !slices.ContainsFunc(to.Tables, isKept) && (readsOthers || slices.ContainsFunc(to.Tables, isItsTable)) {
			return true
		}
	}
	return false
}
