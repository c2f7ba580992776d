package agents

import (
	"context"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state"
)

// Anchor is the default catalog as it was when an agent was first shared.
// The versions that name no catalog keep to it, as a load can change both which catalog is the default and what it holds.
type Anchor struct {
	Catalog string         `json:"catalog"` // empty if there was no default
	Tables  []engine.Table `json:"tables"`  // with only their names
}

// SetAnchors gives the present default catalog to those of some agents that have no anchor yet.
func SetAnchors(ctx context.Context, w *engine.Workspace, ids []int64) error {
	const unanchored = " WHERE anchor IS NULL AND id IN (SELECT value FROM json_each(?))"
	due, err := state.Value[bool](ctx, w, "SELECT EXISTS (SELECT 1 FROM agents"+unanchored+")", state.JSON(ids))
	if err != nil || !due {
		return err
	}
	anchor := presentAnchor(engine.Unlimited(ctx), w)
	return state.Exec(ctx, w, "UPDATE agents SET anchor = ?"+unanchored, state.JSON(anchor), state.JSON(ids))
}

// presentAnchor takes a damaged catalog for none, so that it gives the agent's users nothing.
func presentAnchor(ctx context.Context, w *engine.Workspace) Anchor {
	catalog, _, err := w.DataVersion(ctx, "")
	if err != nil || catalog == "" {
		return Anchor{}
	}
	tables, err := w.Tables(ctx, catalog)
	if err != nil {
		return Anchor{}
	}
	named := func(t engine.Table) engine.Table {
		return engine.Table{Catalog: t.Catalog, Schema: t.Schema, Name: t.Name}
	}
	return Anchor{catalog, lists.Map(tables, named)}
}

// AnchorOf returns an agent's anchor, or nil if it was never shared.
func AnchorOf(ctx context.Context, w *engine.Workspace, id int64) (anchor *Anchor, err error) {
	err = state.Row(ctx, w, "SELECT (SELECT anchor FROM agents WHERE id = ?)", id).Scan(state.JSON(&anchor))
	return anchor, err
}
