package agent

import (
	"cmp"
	"context"
	"fmt"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/builtin"
	"github.com/assay-eval/assay/engine/agent/internal/remote"
)

// Catalog returns the catalog that a version names. If it names none, that is the one which
// was the default when the agent was first shared; until then it is "", for the present default.
func (v *Version) Catalog() string {
	if v.Definition.Catalog == "" && v.anchor != nil {
		return v.anchor.Catalog
	}
	return v.Definition.Catalog
}

// Check returns what would keep a version from answering, its model aside, and what it would have to do without.
// catalog is for an agent that names none.
func (v *Version) Check(ctx context.Context, workspace *engine.Workspace, catalog string) (warnings []string, err error) {
	d := v.Definition
	schema := &builtin.Schema{}
	if d.Connection != nil {
		_, err = remote.New(*d.Connection)
	} else {
		schema, err = builtin.Resolve(ctx, workspace, d, cmp.Or(d.Catalog, catalog, v.Catalog()))
	}
	if err != nil {
		return nil, fmt.Errorf("agent %s: %w", d.Name, err)
	}
	return schema.Warnings, nil
}

// Access returns the tables and saved functions that a version's definition names, as they are loaded now.
// A shared agent that names no catalog gains no table by a later load, unless it lists that table.
func (v *Version) Access(ctx context.Context, workspace *engine.Workspace) (*engine.Access, error) {
	schema, err := builtin.Resolve(ctx, workspace, v.Definition, v.Catalog())
	if err != nil {
		return nil, fmt.Errorf("agent %s: %w", v.Definition.Name, err)
	}
	switch {
	case v.Definition.Catalog != "" || v.anchor == nil:
	case v.anchor.Catalog == "":
		return &engine.Access{}, nil
	case len(v.Definition.Tables) == 0:
		anchored := &engine.Access{Tables: v.anchor.Tables, Functions: schema.Access.Functions}
		return anchored.Shared(&schema.Access), nil
	}
	return &schema.Access, nil
}

// Suggest makes sample questions from a version's context and data, without a model.
func (v *Version) Suggest(ctx context.Context, workspace *engine.Workspace) ([]string, error) {
	d := v.Definition
	d.Catalog = v.Catalog()
	return builtin.Suggest(ctx, workspace, d)
}
