package rights

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/accounts"
)

// tablesOf returns what some rights let a user read: an agent's tables in production,
// and for an editor those of its sandbox too.
func (c *Caller) tablesOf(ctx context.Context, grants []accounts.Grant) (*engine.Access, error) {
	ctx = engine.Within(ctx, nil)
	all := &engine.Access{}
	for _, grant := range grants {
		stages := []string{agent.Production}
		if grant.Level.Includes(accounts.Edit) {
			stages = append(stages, agent.Sandbox)
		}
		for _, stage := range stages {
			var access *engine.Access
			version, err := agent.Get(ctx, c.workspace, grant.Agent, stage, 0)
			if err == nil {
				access, err = version.Access(ctx, c.workspace)
			}
			if code := fault.CodeOf(err); code == fault.NotFound || code == fault.Invalid {
				continue // a stage that is unpublished, or whose tables are not loaded, gives nothing
			} else if err != nil {
				return nil, err
			}
			all.Tables = append(all.Tables, slices.DeleteFunc(access.Tables, all.HasTable)...)
			all.Functions = append(all.Functions, slices.DeleteFunc(access.Functions, all.HasFunction)...)
		}
	}
	return all, nil
}

// ForEditors narrows a context to one agent's tables, for work whose rows all its editors will see.
// With no agent, or no log-in, it is unchanged.
func (c *Caller) ForEditors(ctx context.Context, name string) context.Context {
	if name == "" || c.Solo() {
		return ctx
	}
	return engine.Within(ctx, sync.OnceValues(func() (*engine.Access, error) {
		return c.tablesOf(ctx, []accounts.Grant{{Agent: name, Level: accounts.Edit}})
	}))
}

// CheckTables keeps an edit from being a way to more data. Only an admin can point an agent
// at a table that neither it nor an agent which the caller manages has already.
func (c *Caller) CheckTables(ctx context.Context, latest *agent.Version, to agent.Definition) error {
	from := latest.Definition
	sameTable := func(a, b agent.Table) bool { return a.Name == b.Name }
	sameData := from.Catalog == to.Catalog &&
		slices.EqualFunc(from.Tables, to.Tables, sameTable) &&
		slices.Equal(from.Functions, to.Functions)
	if c.Admin || sameData {
		return nil
	}
	refusal := fault.Errorf(fault.Forbidden, "only an admin can give an agent more data: name its catalog, "+
		"and list only tables and functions that it has or that an agent which you manage has")
	if from.Catalog == "" {
		to.Catalog = cmp.Or(to.Catalog, latest.Catalog()) // the one that it keeps to
	}
	if to.Catalog == "" || len(to.Tables) == 0 {
		return refusal // these would reach whatever is loaded later
	}
	unrelated := func(g accounts.Grant) bool { return g.Agent != from.Name && g.Level != accounts.Manage }
	grants := slices.DeleteFunc(slices.Clone(c.Grants), unrelated)
	allowed, err := c.tablesOf(ctx, grants)
	if err != nil {
		return err
	}
	wanted, err := (&agent.Version{Definition: to}).Access(engine.Within(ctx, nil), c.workspace)
	if err != nil {
		return refusal // the same for a table that is not there as for one that is not hers
	}
	if shared := allowed.Shared(wanted); len(shared.Tables) < len(to.Tables) || len(shared.Functions) < len(to.Functions) {
		return refusal
	}
	return nil
}
