package chat

import (
	"context"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/conversations"
)

// Feedback is an asker's reply to "Is this correct?". It never changes the agent.
type Feedback struct {
	Rating  string `json:"rating" enum:"yes,fix,none" doc:"none takes a rating back"`
	Problem string `json:"problem,omitempty" enum:"wrong_data,wrong_filter,wrong_calculation,wrong_period,misunderstood,incomplete" doc:"With fix"` //nolint:lll // a tag cannot be wrapped
	Remark  string `json:"remark,omitempty" maxLength:"10000"`
}

var problems = map[string]string{
	"wrong_data":        "It used the wrong table or column.",
	"wrong_filter":      "It filtered the rows wrongly.",
	"wrong_calculation": "It calculated the figure wrongly.",
	"wrong_period":      "It covered the wrong period.",
	"misunderstood":     "It misunderstood the question.",
	"incomplete":        "It left out a part of the question.",
}

// Words tells an agent what was wrong.
func (f Feedback) Words() string { return strings.TrimSpace(problems[f.Problem] + " " + f.Remark) }

// Rate stores feedback in place of any before.
func Rate(ctx context.Context, workspace *engine.Workspace, id int64, f Feedback) error {
	if f.Problem != "" && f.Rating != "fix" {
		return fault.Errorf(fault.Invalid, "a problem goes with the rating fix")
	}
	if f.Rating == "none" {
		f = Feedback{}
	}
	if _, err := answered(ctx, workspace, id); err != nil {
		return err
	}
	return conversations.Rate(ctx, workspace, id, f.Rating, f.Problem, strings.TrimSpace(f.Remark))
}

// answered returns a message, once it has an answer to speak of.
func answered(ctx context.Context, workspace *engine.Workspace, id int64) (conversations.Listed, error) {
	m, err := conversations.GetListed(ctx, workspace, id)
	if m.Status == agent.Asking {
		return m, fault.Errorf(fault.Conflict, "message %d has no answer yet: wait for it", id)
	}
	return m, err
}
