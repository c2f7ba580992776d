package rights

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/engine/state/agents"
)

// Caller is who made a request. With no log-in she is an admin whose ID is 0.
type Caller struct {
	accounts.Login
	Grants []accounts.Grant

	workspace *engine.Workspace
	access    func() (*engine.Access, error) // what she may read; nil for an admin
	closed    sync.Map                       // the outcome of closedSince for each agentVersion
}

type callerKey struct{}

// Identify returns a context that holds the caller, and in which queries read only her tables.
func Identify(ctx context.Context, workspace *engine.Workspace, token string, loopback bool) (context.Context, error) {
	login, err := logIn(ctx, workspace, token, loopback)
	if err != nil {
		return nil, err
	}
	grants, err := accounts.GrantsTo(ctx, workspace, login.User)
	if err != nil {
		return nil, err
	}
	c := &Caller{Login: login, Grants: grants, workspace: workspace}
	ctx = agents.By(context.WithValue(ctx, callerKey{}, c), c.ID)
	if c.Admin {
		return ctx, nil
	}
	c.access = sync.OnceValues(func() (*engine.Access, error) { return c.tablesOf(ctx, c.Grants) })
	return engine.Within(ctx, c.access), nil
}

// owner is whoever uses the workspace without a log-in.
var owner = accounts.Login{User: accounts.User{Admin: true}}

// logIn needs a token, except on loopback in a workspace that never had a user.
func logIn(ctx context.Context, workspace *engine.Workspace, token string, loopback bool) (accounts.Login, error) {
	hasUsers, err := accounts.Exist(ctx, workspace)
	if err != nil {
		return accounts.Login{}, err
	}
	if loopback && !hasUsers {
		return owner, nil
	}
	return accounts.Authenticate(ctx, workspace, token)
}

// AsOwner is Identify for the command line, which has no log-in. It opens no user's private conversation either.
func AsOwner(ctx context.Context, workspace *engine.Workspace) context.Context {
	return context.WithValue(ctx, callerKey{}, &Caller{Login: owner, workspace: workspace})
}

// Of returns the caller that Identify found.
func Of(ctx context.Context) *Caller { return ctx.Value(callerKey{}).(*Caller) }

// Solo reports whether the server has no log-in.
func (c *Caller) Solo() bool { return c.ID == 0 }

// Level returns the caller's right on an agent, named as it is stored.
func (c *Caller) Level(agent string) accounts.Level {
	if c.Admin {
		return accounts.Manage
	}
	grant := lists.Find(c.Grants, func(grant accounts.Grant) bool { return grant.Agent == agent })
	return cmp.Or(grant.Level, accounts.None)
}

// Agents lists those on which the caller has a right, or is nil if she has it on all.
func (c *Caller) Agents(least accounts.Level) []string {
	if c.Admin {
		return nil
	}
	held := lists.Filter(c.Grants, func(grant accounts.Grant) bool { return grant.Level.Includes(least) })
	return lists.Map(held, func(grant accounts.Grant) string { return grant.Agent })
}

// Version returns an agent at a stage that the caller may use. The default is production,
// or for an editor the sandbox until a version is published.
func (c *Caller) Version(ctx context.Context, name, stage string) (*agent.Version, error) {
	if stage == agent.Sandbox {
		if err := c.Check(ctx, Editor, Target{Agent: name}); err != nil {
			return nil, fmt.Errorf("the sandbox stage: %w", err)
		}
	}
	version, err := agent.Get(ctx, c.workspace, name, cmp.Or(stage, agent.Production), 0)
	unpublished := stage == "" && fault.CodeOf(err) == fault.NotFound
	if unpublished && c.Check(ctx, Editor, Target{Agent: name}) == nil {
		return agent.Get(ctx, c.workspace, name, agent.Sandbox, 0)
	}
	return version, err
}
