// Package agents owns the tables agents and agent_versions.
package agents

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
)

// Agent is a stored agent. Its ID is never used again, not even for another of its name.
type Agent struct {
	ID        int64
	Name      string
	Latest    int // its highest version
	Published int // 0 if none is
}

const latestVersion = "(SELECT max(version) FROM agent_versions WHERE agent_id = id)"

// Missing is the error for a name that no agent has.
func Missing(name string) error {
	return fault.Errorf(fault.NotFound,
		"there is no agent %s: assay agent list shows them, and assay agent import adds one", name)
}

// Find returns the agent of a name, in any case.
func Find(ctx context.Context, w *engine.Workspace, name string) (Agent, error) {
	a, err := Lookup(ctx, w, name)
	if err == nil && a.ID == 0 {
		return a, Missing(name)
	}
	return a, err
}

// Lookup is Find, except that it returns the zero Agent if there is none.
func Lookup(ctx context.Context, w *engine.Workspace, name string) (Agent, error) {
	var a Agent
	row := state.Row(ctx, w, "SELECT id, name, "+latestVersion+", coalesce(published, 0) FROM agents WHERE name = ?", name)
	err := row.Scan(&a.ID, &a.Name, &a.Latest, &a.Published)
	if errors.Is(err, sql.ErrNoRows) {
		return Agent{}, nil
	}
	return a, err
}

// IDs returns the ids of the agents that have one of the names.
func IDs(ctx context.Context, w *engine.Workspace, names []string) ([]int64, error) {
	return state.Values[int64](ctx, w, "SELECT id FROM agents WHERE name IN (SELECT value FROM json_each(?))", state.JSON(names))
}

// Names gives other owners the agents' names.
func Names(ctx context.Context, w *engine.Workspace) state.Names {
	return state.NamesBy(ctx, w, "SELECT name FROM agents WHERE id = ?")
}

// Listed is an agent with a few parts of its latest version.
type Listed struct {
	Agent
	Description string
	Connection  state.Document
	UpdatedAt   time.Time
}

// List returns the agents by name.
func List(ctx context.Context, w *engine.Workspace) ([]Listed, error) {
	fields := func(a *Listed) []any {
		return []any{&a.ID, &a.Name, &a.Latest, &a.Published, &a.Description, &a.Connection, state.Time(&a.UpdatedAt)}
	}
	return state.All(ctx, w, fields, `
		SELECT id, name, version, coalesce(published, 0),
			coalesce(definition ->> 'description', ''), definition -> 'connection', created_at
		FROM agents JOIN agent_versions ON agent_id = id AND version = `+latestVersion+`
		ORDER BY name`)
}

// Add stores an agent. The caller adds its first version in the same transaction.
func Add(ctx context.Context, w *engine.Workspace, name string) (id int64, err error) {
	return state.Value[int64](ctx, w, "INSERT INTO agents (name) VALUES (?) RETURNING id", name)
}

type authorKey struct{}

// By returns a context in which new versions are noted as a user's.
func By(ctx context.Context, user int64) context.Context {
	return context.WithValue(ctx, authorKey{}, user)
}

// AddVersion stores a definition under a number. It never changes afterwards.
func AddVersion(ctx context.Context, w *engine.Workspace, id int64, number int, createdAt time.Time, definition any) error {
	author, _ := ctx.Value(authorKey{}).(int64)
	return state.Exec(ctx, w, `
		INSERT INTO agent_versions (agent_id, version, created_at, user_id, definition) VALUES (?, ?, ?, nullif(?, 0), ?)`,
		id, number, createdAt.UnixMilli(), author, state.JSON(definition))
}

// Made says when a version was made, and by whom.
type Made struct {
	At   time.Time
	User int64 // 0 without a log-in
}

// ReadVersion decodes one of an agent's versions into definition.
func ReadVersion(ctx context.Context, w *engine.Workspace, a Agent, number int, definition any) (made Made, err error) {
	const query = "SELECT created_at, coalesce(user_id, 0), definition FROM agent_versions WHERE agent_id = ? AND version = ?"
	err = state.Row(ctx, w, query, a.ID, number).Scan(state.Time(&made.At), &made.User, state.JSON(definition))
	if errors.Is(err, sql.ErrNoRows) {
		err = fault.Errorf(fault.NotFound, "agent %s has no version %d: its latest is %d", a.Name, number, a.Latest)
	}
	return made, err
}

// Publish puts a version into production.
func Publish(ctx context.Context, w *engine.Workspace, id int64, number int) error {
	return state.Exec(ctx, w, "UPDATE agents SET published = ? WHERE id = ?", number, id)
}

// Delete removes an agent. Foreign keys take its versions, runs, conversations, rights and proposals with it.
func Delete(ctx context.Context, w *engine.Workspace, id int64) error {
	return state.Exec(ctx, w, "DELETE FROM agents WHERE id = ?", id)
}
