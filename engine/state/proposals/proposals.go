// Package proposals owns the tables proposals and proposal_sources.
package proposals

import (
	"context"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/agents"
)

// The statuses of a proposal.
const (
	Open      = "open"
	Accepted  = "accepted"
	Dismissed = "dismissed"
)

// Trial is a run of the sandbox without a proposal, and one of a copy that has it.
type Trial struct {
	Before int64 `json:"before"`
	After  int64 `json:"after"`
}

// Citation is a message of a conversation, or a result of a run.
type Citation struct {
	Conversation int64  `json:"conversation_id,omitempty"`
	Message      int64  `json:"message_id,omitempty"`
	Run          int64  `json:"run_id,omitempty"`
	Number       int    `json:"number,omitempty"`
	Question     string `json:"question"`
}

// Proposal is a lesson that awaits a person's decision, or has had it.
type Proposal struct {
	ID    int64  `json:"id"`
	Agent string `json:"agent"`
	Lesson
	Status    string          `json:"status" enum:"open,accepted,dismissed"`
	Reason    string          `json:"reason"`
	Citations []Citation      `json:"citations" doc:"All that it was made from"`
	Trial     *Trial          `json:"trial,omitempty" doc:"The runs that last tried it"`
	Version   int             `json:"version,omitempty" doc:"The version of the sandbox that took it in"`
	Replaced  []agent.Example `json:"replaced,omitempty" doc:"In the reply to accept, the examples that it took the place of"`
	CreatedAt time.Time       `json:"created_at"`
}

// New is a proposal to store. It goes when a message that it cites is deleted.
type New struct {
	Agent, User int64
	Lesson      Lesson
	Citations   []Citation
	Reason      string
	FromRemark  bool // someone said that the cited answers are wrong
}

// Add stores a proposal. If the user has the same lesson open or has dismissed it, Add returns that one's id instead.
func Add(ctx context.Context, w *engine.Workspace, p New) (id int64, err error) {
	err = state.Atomically(ctx, w, func(ctx context.Context) error {
		id, err = state.Value[int64](ctx, w, `
			SELECT coalesce(max(id), 0) FROM proposals
			WHERE agent_id = ? AND user_id = ? AND lesson = ? AND status != 'accepted'`,
			p.Agent, p.User, state.JSON(p.Lesson))
		if err != nil || id != 0 {
			return err
		}
		id, err = state.Value[int64](ctx, w, `
			INSERT INTO proposals (agent_id, user_id, lesson, status, reason, from_remark, citations, created_at)
			VALUES (?, ?, ?, 'open', ?, ?, ?, ?) RETURNING id`,
			p.Agent, p.User, state.JSON(p.Lesson), p.Reason, p.FromRemark, state.JSON(p.Citations), time.Now().UnixMilli())
		if err != nil {
			return err
		}
		return state.Exec(ctx, w, `
			INSERT INTO proposal_sources SELECT DISTINCT value ->> 'message_id', ? FROM json_each(?)
			WHERE value ->> 'message_id' IS NOT NULL`, id, state.JSON(p.Citations))
	})
	return id, err
}

// Filter picks proposals. A zero field picks all.
type Filter struct {
	ID            int64
	Agent, Status string
	Users         []int64 // who asked for it; 0 among them is the command line, or a server with no log-in
}

// Find returns the newest first.
func Find(ctx context.Context, w *engine.Workspace, f Filter) ([]Proposal, error) {
	where := &state.Where{}
	where.AndIfSet("status = ?", f.Status)
	if f.ID != 0 {
		where.And("id = ?", f.ID)
	}
	if f.Users != nil {
		where.And("user_id IN (SELECT value FROM json_each(?))", state.JSON(f.Users))
	}
	if f.Agent != "" {
		stored, err := agents.Lookup(ctx, w, f.Agent)
		if err != nil {
			return nil, err
		}
		where.And("agent_id = ?", stored.ID)
	}
	agentNames := agents.Names(ctx, w)
	fields := func(p *Proposal) []any {
		return []any{
			&p.ID, agentNames.Into(&p.Agent), state.JSON(&p.Lesson), state.JSON(&p.Citations), &p.Status, &p.Reason,
			state.JSON(&p.Trial), &p.Version, state.Time(&p.CreatedAt),
		}
	}
	return state.All(ctx, w, fields, `
		SELECT id, agent_id, lesson, citations, status, reason, trial, version, created_at
		FROM proposals`+where.SQL()+" ORDER BY id DESC", where.Args...)
}

// Update changes a proposal, unless it is accepted already.
func Update(ctx context.Context, w *engine.Workspace, p *Proposal) error {
	const update = "UPDATE proposals SET lesson = ?, status = ?, trial = ?, version = ? WHERE id = ? AND status != 'accepted'"
	return state.Exec(ctx, w, update, state.JSON(p.Lesson), p.Status, state.JSON(p.Trial), p.Version, p.ID)
}

// RemarkedOn returns those of some messages from which a remark made a proposal.
func RemarkedOn(ctx context.Context, w *engine.Workspace, messages []int64) ([]int64, error) {
	return state.Values[int64](ctx, w, `
		SELECT message_id FROM proposal_sources JOIN proposals ON id = proposal_id
		WHERE from_remark AND message_id IN (SELECT value FROM json_each(?))`, state.JSON(messages))
}

// CountFrom counts the proposals that would go with some messages.
func CountFrom(ctx context.Context, w *engine.Workspace, messages []int64) (int, error) {
	return state.Value[int](ctx, w, `
		SELECT count(DISTINCT id) FROM proposal_sources JOIN proposals ON id = proposal_id
		WHERE message_id IN (SELECT value FROM json_each(?))`, state.JSON(messages))
}

const triedIn = "? IN (trial ->> 'before', trial ->> 'after')"

// CountTriedIn counts the proposals whose trial has a run.
func CountTriedIn(ctx context.Context, w *engine.Workspace, run int64) (int, error) {
	return state.Value[int](ctx, w, "SELECT count(*) FROM proposals WHERE "+triedIn, run)
}

// ForgetTrials takes away each trial that has a run.
func ForgetTrials(ctx context.Context, w *engine.Workspace, run int64) error {
	return state.Exec(ctx, w, "UPDATE proposals SET trial = NULL WHERE "+triedIn, run)
}
