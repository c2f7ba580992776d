package agent

import (
	"cmp"
	"context"
	"fmt"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/builtin"
	"github.com/assay-eval/assay/engine/agent/internal/remote"
)

// Check returns what would keep a version from answering, its model aside, and what it would have to do without.
// catalog is for an agent that names none.
func (v *Version) Check(ctx context.Context, workspace *engine.Workspace, catalog string) (warnings []string, err error) {
	d := v.Definition
	schema := &builtin.Schema{}
	if d.Connection != nil {
		_, err = remote.New(*d.Connection)
	} else {
		schema, err = builtin.Resolve(ctx, workspace, d, cmp.Or(d.Catalog, catalog))
	}
	if err != nil {
		return nil, fmt.Errorf("agent %s: %w", d.Name, err)
	}
	return schema.Warnings, nil
}

// Access returns the tables and saved functions that a version's definition names, as they are loaded now.
func (v *Version) Access(ctx context.Context, workspace *engine.Workspace) (*engine.Access, error) {
	schema, err := builtin.Resolve(ctx, workspace, v.Definition, v.Definition.Catalog)
	if err != nil {
		return nil, fmt.Errorf("agent %s: %w", v.Definition.Name, err)
	}
	return &schema.Access, nil
}

// Suggest makes sample questions from a version's context and data, without a model.
func (v *Version) Suggest(ctx context.Context, workspace *engine.Workspace) ([]string, error) {
	return builtin.Suggest(ctx, workspace, v.Definition)
}
