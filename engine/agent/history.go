package agent

import (
	"context"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/engine/state/agents"
)

// Revision says who made a version, and what it changed.
type Revision struct {
	Number    int       `json:"version"`
	CreatedAt time.Time `json:"created_at"`
	Author    string    `json:"author,omitempty" doc:"Absent if it was made without a log-in"`
	Published bool      `json:"published,omitempty" doc:"It is in production now"`
	Changes   []Change  `json:"changes" doc:"From the version before"`
}

// History returns up to limit of an agent's versions, the newest first, and how many there are in all.
func History(ctx context.Context, workspace *engine.Workspace, name string, limit, offset int) ([]Revision, int, error) {
	stored, err := agents.Find(ctx, workspace, name)
	if err != nil {
		return nil, 0, err
	}
	userNames := accounts.Names(ctx, workspace)
	newest := stored.Latest - offset
	oldest := max(newest-limit+1, 1)
	history := make([]Revision, max(newest-oldest+1, 0))
	var before Definition
	for number := max(oldest-1, 1); number <= newest; number++ {
		var d Definition
		made, err := agents.ReadVersion(ctx, workspace, stored, number, &d)
		if err != nil {
			return nil, 0, err
		}
		author, err := userNames(made.User)
		if err != nil {
			return nil, 0, err
		}
		if number >= oldest {
			history[newest-number] = Revision{
				Number: number, CreatedAt: made.At, Author: author,
				Published: number == stored.Published, Changes: Changes(before, d),
			}
		}
		before = d
	}
	return history, stored.Latest, nil
}

// Changes lists the parts in which two definitions differ, by name.
func Changes(before, after Definition) []Change { return spec.Changes(before, after) }

// Change is what became of one part of a definition.
type Change = spec.PartChange

// Conflict is a setting, or an item of a list, that two edits changed in different ways.
type Conflict = spec.Conflict

// Merge returns the version's definition with the edit that turned before into after. Where the edit
// collides with what the version has changed, the result follows the edit. It stores nothing.
func (v *Version) Merge(before, after Definition) (Definition, []Conflict, error) {
	return spec.Merge(before, after, v.Definition)
}
