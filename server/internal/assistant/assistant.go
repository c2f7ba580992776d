// Package assistant finds out why an agent goes wrong, and proposes what to teach it.
// Code counts and groups, and proposes from a run's causes; a model only words what people wrote; a person decides.
package assistant

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/state/agents"
	"github.com/assay-eval/assay/engine/state/proposals"
	"github.com/assay-eval/assay/server/internal/service"
)

// Assistant works for the caller in a context, whose right to the thing at hand has been checked.
type Assistant struct {
	*service.Service
}

// Advice is what the assistant makes of an answer, a conversation, a week or a run.
type Advice struct {
	Agent     string               `json:"agent,omitempty"`
	Summary   string               `json:"summary"`
	Insights  []Insight            `json:"insights"`
	Proposals []proposals.Proposal `json:"proposals"`
	Notes     []string             `json:"notes" doc:"Such as why the model could not help"`
}

// Insight is a group of messages or results.
type Insight struct {
	Kind      string               `json:"kind" enum:"topic,problem,gap,cause,reason" doc:"reason has bad answers with no fix"`
	Title     string               `json:"title"`
	Count     int                  `json:"count"`
	Words     string               `json:"words,omitempty" doc:"The model's reading of it, which can be wrong"`
	Citations []proposals.Citation `json:"citations" doc:"The first few"`
	Paste     string               `json:"paste,omitempty" doc:"What to tell an agent that assay cannot change"`
}

const mostCited = 5

// job is the work on one Advice.
type job struct {
	Assistant
	Advice
	agentID int64
	version *agent.Version // the sandbox; nil for recorded answers
	model   *model.Model   // nil if there is none, or once it has failed
}

// begin starts work with the model, if there is one.
func (a Assistant) begin(ctx context.Context, name string) (*job, error) {
	j, err := a.newJob(ctx, name)
	if err != nil {
		return nil, err
	}
	j.findModel(ctx)
	return j, ctx.Err()
}

func (a Assistant) newJob(ctx context.Context, name string) (j *job, err error) {
	advice := Advice{Agent: name, Insights: []Insight{}, Proposals: []proposals.Proposal{}, Notes: []string{}}
	j = &job{Assistant: a, Advice: advice}
	if name != "" {
		stored, err := agents.Find(ctx, a.Workspace, name)
		if err != nil {
			return nil, err
		}
		j.agentID = stored.ID
		if j.version, err = agent.Get(ctx, a.Workspace, name, agent.Sandbox, 0); err != nil {
			return nil, err
		}
		j.Agent = j.version.Definition.Name
	}
	return j, nil
}

func (j *job) findModel(ctx context.Context) {
	var err error
	if j.model, err = model.Find(ctx, j.Model); err != nil {
		j.note("No model helped: %s.", err)
	}
}

func (j *job) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(j.Notes, note) {
		j.Notes = append(j.Notes, note)
	}
}
