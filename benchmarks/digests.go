package benchmarks

import (
	"context"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
)

// digestData notes what the data holds, for a run that has answers in words. A review of words lapses with the data,
// but not when the same data is loaded again. It takes a worker, so none may be held.
func (g *Grading) digestData(ctx context.Context) error {
	if g.origin.DataDigests != nil || !g.hasWords {
		return nil
	}
	digests := map[string]string{}
	for name, version := range g.origin.DataVersions {
		const query = `
			SELECT coalesce(max(d.value), '') FROM runs, json_each(produced_by, '$.data_digests') d
			WHERE d.key = ?1 AND produced_by -> 'data_versions' ->> ?1 = ?2`
		known, err := state.Value[string](ctx, g.workspace, query, name, version)
		if err == nil && known == "" {
			known, err = g.digestOfVersion(ctx, name, version)
		}
		if err != nil {
			return err
		}
		digests[name] = known
	}
	g.origin.DataDigests = digests
	const update = "UPDATE runs SET produced_by = json_set(produced_by, '$.data_digests', json(?)) WHERE id = ?"
	return state.Exec(ctx, g.workspace, update, state.JSON(digests), g.ID)
}

// digestOfVersion returns "" if the data has changed since, or is too large to read in time. Its version must then do.
func (g *Grading) digestOfVersion(ctx context.Context, catalog, version string) (string, error) {
	digest, err := g.workspace.DataDigest(ctx, catalog)
	if _, now, _ := g.workspace.DataVersion(ctx, catalog); now != version || fault.IsOfQuery(err) {
		return "", ctx.Err()
	}
	return digest, err
}
