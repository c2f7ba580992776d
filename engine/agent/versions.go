package agent

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
)

// Import stores a definition as its agent's next version, unless it is the latest already.
// It can declare a command or an address, so only someone who may run programs here may call it.
func Import(ctx context.Context, workspace *engine.Workspace, d Definition) (version *Version, changed bool, err error) {
	return save(ctx, workspace, d, func(*Definition, *Version) error { return nil })
}

// Edit is Import for everyone else: the agent keeps the connection that it has.
// Unless base is 0, it fails if the latest version is no longer that one.
func Edit(ctx context.Context, workspace *engine.Workspace, d Definition, base int) (version *Version, changed bool, err error) {
	return save(ctx, workspace, d, func(d *Definition, latest *Version) error {
		if d.Connection != nil && !same(d.Connection, latest.Definition.Connection) {
			return fault.Errorf(fault.Invalid, "only assay agent import can declare or change a command or an address: leave connection out")
		}
		if base != 0 && base != latest.Number {
			return fault.Errorf(fault.Conflict, "agent %s is at version %d, not %d: get it again and repeat the edit", d.Name, latest.Number, base)
		}
		d.Connection = latest.Definition.Connection
		return nil
	})
}

// Update stores a change to an agent's latest version as its next. No other edit can come in between.
// change must not write into the slices that it is given, and cannot set the connection.
func Update(ctx context.Context, workspace *engine.Workspace, name string, change func(*Definition) error) (*Version, error) {
	version, _, err := save(ctx, workspace, Definition{Name: name}, func(d *Definition, latest *Version) error {
		if latest.Number == 0 {
			return noAgent(name)
		}
		*d = latest.Definition
		err := change(d)
		d.Name, d.Connection = latest.Definition.Name, latest.Definition.Connection
		return err
	})
	return version, err
}

func noAgent(name string) error {
	return fault.Errorf(fault.NotFound, "there is no agent %s: assay agent list shows them, and assay agent import adds one", name)
}

func same(a, b any) bool {
	first, _ := json.Marshal(a) // definitions hold only texts, lists and maps
	second, _ := json.Marshal(b)
	return string(first) == string(second)
}

func save(ctx context.Context, workspace *engine.Workspace, d Definition, settle func(d *Definition, latest *Version) error) (v *Version, changed bool, err error) {
	err = state.InTransaction(ctx, workspace.State(), func(tx *sql.Tx) error {
		if v, err = find(ctx, tx, d.Name, Sandbox, 0); fault.CodeOf(err) == fault.NotFound {
			v = &Version{}
		} else if err != nil {
			return err
		}
		d.Name = cmp.Or(v.Definition.Name, d.Name)
		if err := settle(&d, v); err != nil {
			return err
		}
		d = spec.Unfenced(d)
		if err := d.Check(); err != nil {
			return fault.Errorf(fault.Invalid, "%w", err)
		}
		if changed = !same(d, v.Definition); !changed {
			return nil
		}
		if v.agentID == 0 {
			if err := tx.QueryRowContext(ctx, "INSERT INTO agents (name) VALUES (?) RETURNING id", d.Name).Scan(&v.agentID); err != nil {
				return err
			}
		}
		v = &Version{v.Number + 1, Sandbox, now(), d, v.agentID}
		_, err := tx.ExecContext(ctx, "INSERT INTO agent_versions (agent_id, version, created_at, definition) VALUES (?, ?, ?, ?)",
			v.agentID, v.Number, v.CreatedAt.UnixMilli(), state.JSON(d))
		return err
	})
	return v, changed, err
}

func now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }

// Get returns the version that a stage, by default the sandbox, is at. A number other than 0 picks that version instead.
func Get(ctx context.Context, workspace *engine.Workspace, name, stage string, number int) (*Version, error) {
	return find(ctx, workspace.State(), name, cmp.Or(stage, Sandbox), number)
}

type querier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

func find(ctx context.Context, db querier, name, stage string, number int) (*Version, error) {
	v := &Version{Stage: stage}
	var latest, published int64
	err := db.QueryRowContext(ctx, "SELECT id, coalesce(published, 0), (SELECT max(version) FROM agent_versions WHERE agent_id = id) FROM agents WHERE name = ?", name).
		Scan(&v.agentID, &published, &latest)
	at, known := map[string]int64{Sandbox: latest, Production: published}[stage]
	switch v.Number = cmp.Or(number, int(at)); {
	case !known:
		return nil, fault.Errorf(fault.Invalid, "there is no stage %q: use sandbox or production", stage)
	case errors.Is(err, sql.ErrNoRows):
		return nil, noAgent(name)
	case err != nil:
		return nil, err
	case v.Number == 0:
		return nil, fault.Errorf(fault.NotFound, "agent %s is not in production yet: use assay agent publish %[1]s, or the sandbox stage", name)
	case v.Number < 0 || v.Number > int(latest):
		return nil, fault.Errorf(fault.NotFound, "agent %s has no version %d: its latest is %d", name, v.Number, latest)
	}
	err = db.QueryRowContext(ctx, "SELECT created_at, definition FROM agent_versions WHERE agent_id = ? AND version = ?", v.agentID, v.Number).
		Scan(state.Time(&v.CreatedAt), state.JSON(&v.Definition))
	return v, err
}

// Publish puts a version into production: with 0 the latest.
func Publish(ctx context.Context, workspace *engine.Workspace, name string, number int) (*Version, error) {
	v, err := Get(ctx, workspace, name, Sandbox, number)
	if err != nil {
		return nil, err
	}
	v.Stage = Production
	_, err = workspace.State().ExecContext(ctx, "UPDATE agents SET published = ? WHERE id = ?", v.Number, v.agentID)
	return v, err
}

// List returns the agents by name.
func List(ctx context.Context, workspace *engine.Workspace) ([]Agent, error) {
	return state.Collect(state.Each(ctx, workspace.State(), func(rows *sql.Rows, a *Agent) error {
		var connection *spec.Connection
		err := rows.Scan(&a.Name, &a.Description, state.JSON(&connection), &a.Sandbox, &a.Production, state.Time(&a.UpdatedAt))
		a.Kind = connection.Kind()
		return err
	}, `SELECT name, coalesce(definition ->> 'description', ''), definition -> 'connection', version, coalesce(published, 0), created_at
		FROM agents JOIN agent_versions ON agent_id = id AND version = (SELECT max(version) FROM agent_versions WHERE agent_id = id) ORDER BY name`))
}
