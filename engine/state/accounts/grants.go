package accounts

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/agents"
)

// Level is a right on an agent. Each includes those before it.
type Level string

// The levels.
const (
	None   Level = "none"
	View   Level = "view"
	Edit   Level = "edit"
	Manage Level = "manage"
)

var levels = []Level{None, View, Edit, Manage}

// Includes reports whether l allows what other does.
func (l Level) Includes(other Level) bool {
	return slices.Index(levels, l) >= slices.Index(levels, other)
}

// Grant is a user's right on an agent.
type Grant struct {
	User  string `json:"user"`
	Agent string `json:"agent"`
	Level Level  `json:"level" enum:"view,edit,manage"`
}

// SetLevel gives a user a right on an agent, in place of any that she had.
func SetLevel(ctx context.Context, w *engine.Workspace, userName, agentName string, level Level) error {
	if !slices.Contains(levels, level) {
		return fault.Errorf(fault.Invalid, "there is no right %q: use view, edit, manage or none", level)
	}
	err := state.Atomically(ctx, w, func(ctx context.Context) error {
		user, err := Find(ctx, w, userName)
		if err != nil {
			return err
		}
		agent, err := agents.Find(ctx, w, agentName)
		if err != nil {
			return err
		}
		if level == None {
			return state.Exec(ctx, w, "DELETE FROM rights WHERE user_id = ? AND agent_id = ?", user.ID, agent.ID)
		}
		return state.Exec(ctx, w, "REPLACE INTO rights (user_id, agent_id, level) VALUES (?, ?, ?)", user.ID, agent.ID, level)
	})
	if err != nil {
		return err
	}
	return AnchorShared(ctx, w)
}

// AnchorShared sets the anchor of each agent on which someone has a right. An earlier release
// set none, so the command line and the server also call it before they can load anything.
func AnchorShared(ctx context.Context, w *engine.Workspace) error {
	shared, err := state.Values[int64](ctx, w, "SELECT DISTINCT agent_id FROM rights")
	if err != nil || len(shared) == 0 {
		return err
	}
	return agents.SetAnchors(ctx, w, shared)
}

// GrantsOn lists the rights on an agent.
func GrantsOn(ctx context.Context, w *engine.Workspace, agentName string) ([]Grant, error) {
	agent, err := agents.Find(ctx, w, agentName)
	if err != nil {
		return nil, err
	}
	return grants(ctx, w, "agent_id = ?", agent.ID)
}

// GrantsTo lists the rights that a user was given.
func GrantsTo(ctx context.Context, w *engine.Workspace, user User) ([]Grant, error) {
	return grants(ctx, w, "user_id = ?", user.ID)
}

func grants(ctx context.Context, w *engine.Workspace, condition string, id int64) ([]Grant, error) {
	agentNames := agents.Names(ctx, w)
	fields := func(g *Grant) []any { return []any{&g.User, agentNames.Into(&g.Agent), &g.Level} }
	query := "SELECT name, agent_id, level FROM rights JOIN users ON id = user_id WHERE " + condition
	found, err := state.All(ctx, w, fields, query, id)
	// An agent that was deleted during the query has no name.
	found = slices.DeleteFunc(found, func(g Grant) bool { return g.Agent == "" })
	slices.SortFunc(found, func(a, b Grant) int { return cmp.Or(byName(a.User, b.User), byName(a.Agent, b.Agent)) })
	return found, err
}

func byName(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) }
