package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/agents"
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
			return fault.Errorf(fault.Invalid,
				"only assay agent import can declare or change a command or an address: leave connection out")
		}
		if base != 0 && base != latest.Number {
			return fault.Errorf(fault.Conflict,
				"agent %s is at version %d, not %d: get it again and repeat the edit", d.Name, latest.Number, base)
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
			return agents.Missing(name)
		}
		*d = latest.Definition
		err := change(d)
		d.Name = latest.Definition.Name
		d.Connection = latest.Definition.Connection
		return err
	})
	return version, err
}

func same(a, b any) bool {
	first, _ := json.Marshal(a) // definitions hold only texts, lists and maps
	second, _ := json.Marshal(b)
	return string(first) == string(second)
}

// adjuster checks or completes a definition, given the latest version, which for a new agent is empty.
type adjuster func(d *Definition, latest *Version) error

func save(ctx context.Context, workspace *engine.Workspace, d Definition, adjust adjuster) (v *Version, changed bool, err error) {
	err = state.Atomically(ctx, workspace, func(ctx context.Context) error {
		v, err = Get(ctx, workspace, d.Name, Sandbox, 0)
		if fault.CodeOf(err) == fault.NotFound {
			v = &Version{}
		} else if err != nil {
			return err
		}
		d.Name = cmp.Or(v.Definition.Name, d.Name)
		if err := adjust(&d, v); err != nil {
			return err
		}
		d = spec.Unfenced(d).Identified(v.Definition)
		if err := d.Check(); err != nil {
			return fault.Errorf(fault.Invalid, "%w", err)
		}
		changed = !same(d, v.Definition)
		if !changed {
			return nil
		}
		if v.agentID == 0 {
			if v.agentID, err = agents.Add(ctx, workspace, d.Name); err != nil {
				return err
			}
		}
		v = &Version{Number: v.Number + 1, Stage: Sandbox, CreatedAt: now(), Definition: d, agentID: v.agentID}
		if err := v.findAnchor(ctx, workspace); err != nil {
			return err
		}
		return agents.AddVersion(ctx, workspace, v.agentID, v.Number, v.CreatedAt, d)
	})
	return v, changed, err
}

func now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }

// Get returns the version that a stage, by default the sandbox, is at. A number other than 0 picks that version instead.
func Get(ctx context.Context, workspace *engine.Workspace, name, stage string, number int) (*Version, error) {
	stage = cmp.Or(stage, Sandbox)
	if stage != Sandbox && stage != Production {
		return nil, fault.Errorf(fault.Invalid, "there is no stage %q: use sandbox or production", stage)
	}
	stored, err := agents.Find(ctx, workspace, name)
	if err != nil {
		return nil, err
	}
	atStage := stored.Latest
	if stage == Production {
		atStage = stored.Published
	}
	v := &Version{Number: cmp.Or(number, atStage), Stage: stage, agentID: stored.ID}
	if v.Number == 0 {
		return nil, fault.Errorf(fault.NotFound,
			"agent %s is not in production yet: use assay agent publish %[1]s, or the sandbox stage", name)
	}
	made, err := agents.ReadVersion(ctx, workspace, stored, v.Number, &v.Definition)
	if err != nil {
		return nil, err
	}
	v.CreatedAt = made.At
	v.Definition = v.Definition.Identified(Definition{}) // an earlier release stored no ids
	return v, v.findAnchor(ctx, workspace)
}

func (v *Version) findAnchor(ctx context.Context, workspace *engine.Workspace) (err error) {
	if v.Definition.Catalog == "" {
		v.anchor, err = agents.AnchorOf(ctx, workspace, v.agentID)
	}
	return err
}

// Publish puts a version into production: with 0 the latest.
func Publish(ctx context.Context, workspace *engine.Workspace, name string, number int) (*Version, error) {
	v, err := Get(ctx, workspace, name, Sandbox, number)
	if err != nil {
		return nil, err
	}
	v.Stage = Production
	return v, agents.Publish(ctx, workspace, v.agentID, v.Number)
}

// List returns the agents by name.
func List(ctx context.Context, workspace *engine.Workspace) ([]Agent, error) {
	stored, err := agents.List(ctx, workspace)
	if err != nil {
		return nil, err
	}
	list := make([]Agent, len(stored))
	for i, a := range stored {
		var connection *spec.Connection
		if err := a.Connection.Decode(&connection); err != nil {
			return nil, err
		}
		list[i] = Agent{
			Name: a.Name, Description: a.Description, Kind: connection.Kind(),
			Sandbox: a.Latest, Production: a.Published, UpdatedAt: a.UpdatedAt,
		}
	}
	return list, nil
}
