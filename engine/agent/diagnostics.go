package agent

import (
	"context"

	"github.com/assay-eval/assay/engine"
)

// Diagnostics is what someone needs to find out why an agent answers as it does. It holds no secrets and no tables of rows.
type Diagnostics struct {
	AssayVersion string            `json:"assay_version"`
	Agent        *Version          `json:"agent" doc:"Without its benchmark"`
	Sources      []engine.Table    `json:"sources" doc:"Its tables as they are loaded now"`
	Functions    []engine.Function `json:"functions,omitempty"`
	Problems     []string          `json:"problems,omitempty"`
	Answer       *Message          `json:"answer,omitempty"`
}

// Diagnose describes an agent at a stage.
func Diagnose(ctx context.Context, workspace *engine.Workspace, name, stage string) (*Diagnostics, error) {
	v, err := Get(ctx, workspace, name, stage, 0)
	if err != nil {
		return nil, err
	}
	return diagnose(ctx, workspace, v, v.Catalog()), nil
}

// DiagnoseMessage describes an answer, and the version that gave it.
func DiagnoseMessage(ctx context.Context, workspace *engine.Workspace, id int64) (*Diagnostics, error) {
	m, err := GetMessage(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	v, err := Get(ctx, workspace, m.Agent, m.Stage, m.Version)
	if err != nil {
		return nil, err
	}
	d := diagnose(ctx, workspace, v, m.Catalog)
	m.Answer = withoutRows(m.Answer)
	d.Answer = m
	return d, nil
}

func diagnose(ctx context.Context, workspace *engine.Workspace, v *Version, catalog string) *Diagnostics {
	v.Definition.Benchmark = nil
	d := &Diagnostics{AssayVersion: engine.Version(), Agent: v, Sources: []engine.Table{}}
	var err error
	if d.Problems, err = v.Check(ctx, workspace, catalog); err != nil {
		d.Problems = []string{err.Error()}
	}
	if sources, err := v.Sources(ctx, workspace, catalog); err == nil {
		// An earlier version can have more than its reader may see now.
		if readable, err := engine.AccessOf(ctx); err == nil {
			readable = readable.Shared(&sources.Access)
			d.Sources = append(d.Sources, readable.Tables...)
			d.Functions = readable.Functions
		}
	}
	return d
}
