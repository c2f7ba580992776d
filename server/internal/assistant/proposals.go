package assistant

import (
	"context"
	"database/sql"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/server/internal/rights"
)

// Lesson is one thing to teach an agent. It has one of its fields.
type Lesson struct {
	Instruction string         `json:"instruction,omitempty"`
	Example     *agent.Example `json:"example,omitempty"`
}

// Proposal is a lesson that awaits a person's decision, or has had it.
type Proposal struct {
	ID    int64  `json:"id"`
	Agent string `json:"agent"`
	Lesson
	Status    string     `json:"status" enum:"open,accepted,dismissed"`
	Reason    string     `json:"reason"`
	Citations []Citation `json:"citations"`
	Trial     *Trial     `json:"trial,omitempty" doc:"The runs that last tried it"`
	Version   int        `json:"version,omitempty" doc:"The version of the sandbox that took it in"`
	CreatedAt time.Time  `json:"created_at"`
}

func (l Lesson) additions() *agent.Additions {
	if l.Example != nil {
		return &agent.Additions{Examples: []agent.Example{*l.Example}}
	}
	return &agent.Additions{Instructions: []string{l.Instruction}}
}

// propose stores a lesson, unless the agent has it already. One that the caller has open or has dismissed is not stored again.
func (j *job) propose(ctx context.Context, lesson Lesson, reason string, citations ...Citation) error {
	d := j.version.Definition
	if lesson.Instruction = strings.TrimSpace(lesson.Instruction); lesson == (Lesson{}) {
		return nil
	} else if slices.Contains(d.Instructions, lesson.Instruction) || lesson.Example != nil && slices.Contains(d.Examples, *lesson.Example) {
		j.note("Something that was found is not proposed, as the agent has it already.")
		return nil
	}
	var id int64
	user := rights.Of(ctx).ID
	err := state.InTransaction(ctx, j.Workspace.State(), func(tx *sql.Tx) error {
		const agentID = "(SELECT id FROM agents WHERE name = ?1)"
		err := tx.QueryRowContext(ctx, "SELECT coalesce(max(id), 0) FROM proposals WHERE agent_id = "+agentID+" AND user_id = ?2 AND lesson = ?3 AND status != 'accepted'",
			j.Agent, user, state.JSON(lesson)).Scan(&id)
		if err != nil || id != 0 {
			return err
		}
		err = tx.QueryRowContext(ctx, "INSERT INTO proposals (agent_id, user_id, lesson, status, reason, citations, created_at) VALUES ("+agentID+", ?2, ?3, 'open', ?4, ?5, ?6) RETURNING id",
			j.Agent, user, state.JSON(lesson), reason, state.JSON(citations), time.Now().UnixMilli()).Scan(&id)
		if err == nil {
			_, err = tx.ExecContext(ctx, "INSERT INTO proposal_sources SELECT DISTINCT value ->> 'message_id', ? FROM json_each(?) WHERE value ->> 'message_id' IS NOT NULL", id, state.JSON(citations))
		}
		return err
	})
	if err != nil {
		return err
	}
	p, err := j.Get(ctx, j.Agent, id)
	if err == nil && !slices.ContainsFunc(j.Proposals, func(other Proposal) bool { return other.ID == id }) {
		j.Proposals = append(j.Proposals, *p)
	}
	return err
}

// find returns only the caller's own, as a proposal can quote what others may not read. Those of the command line are the admins'.
func (a Assistant) find(ctx context.Context, name, status string, id int64) ([]Proposal, error) {
	caller := rights.Of(ctx)
	return state.Collect(state.Each(ctx, a.Workspace.State(), func(rows *sql.Rows, p *Proposal) error {
		return rows.Scan(&p.ID, &p.Agent, state.JSON(&p.Lesson), &p.Status, &p.Reason, state.JSON(&p.Citations), state.JSON(&p.Trial), &p.Version, state.Time(&p.CreatedAt))
	}, `SELECT p.id, name, lesson, status, reason, citations, trial, version, created_at FROM proposals p JOIN agents a ON a.id = agent_id
		WHERE (?1 = '' OR name = ?1) AND ?2 IN ('', status) AND (?3 = -1 OR p.id = ?3) AND (user_id = ?4 OR ?5 AND user_id = 0) ORDER BY p.id DESC`,
		name, status, id, caller.ID, caller.Admin))
}

// List returns the caller's proposals, the newest first. An empty name or status picks all.
func (a Assistant) List(ctx context.Context, name, status string) ([]Proposal, error) {
	return a.find(ctx, name, status, -1)
}

// Get returns a proposal, which must be for the agent if one is named.
func (a Assistant) Get(ctx context.Context, name string, id int64) (*Proposal, error) {
	found, err := a.find(ctx, name, "", max(id, 0))
	if err != nil {
		return nil, err
	} else if len(found) == 0 {
		return nil, fault.Errorf(fault.NotFound, "you have no proposal %d", id)
	}
	return &found[0], nil
}

// open returns a proposal that is still to be decided, and the sandbox that it is for.
func (a Assistant) open(ctx context.Context, name string, id int64) (*Proposal, *agent.Version, error) {
	p, err := a.Get(ctx, name, id)
	if err != nil {
		return nil, nil, err
	} else if p.Status == "accepted" {
		return nil, nil, fault.Errorf(fault.Conflict, "proposal %d is in version %d of the agent already: edit it there", id, p.Version)
	}
	version, err := agent.Get(ctx, a.Workspace, p.Agent, agent.Sandbox, 0)
	return p, version, err
}

func (a Assistant) check(ctx context.Context, version *agent.Version, l Lesson) (err error) {
	d := version.Definition
	if (l.Example == nil) == (strings.TrimSpace(l.Instruction) == "") || l.Example != nil && strings.TrimSpace(l.Example.Question) == "" {
		return fault.Errorf(fault.Invalid, "give either an instruction, or an example with its question and sql")
	} else if l.Example != nil {
		query := d.Query(l.Example.SQL)
		query.Parameters = (*engine.Parameters)(l.Example.Parameters)
		_, err = a.Workspace.Query(rights.Of(ctx).ForEditors(ctx, d.Name), query)
	}
	return err
}

func (a Assistant) save(ctx context.Context, p *Proposal) (*Proposal, error) {
	_, err := a.Workspace.State().ExecContext(ctx, "UPDATE proposals SET lesson = ?, status = ?, trial = ?, version = ? WHERE id = ? AND status != 'accepted'",
		state.JSON(p.Lesson), p.Status, state.JSON(p.Trial), p.Version, p.ID)
	return p, err
}

// Edit rewords a proposal, after which its trial no longer speaks for it.
func (a Assistant) Edit(ctx context.Context, name string, id int64, lesson Lesson) (*Proposal, error) {
	p, version, err := a.open(ctx, name, id)
	if err == nil {
		err = a.check(ctx, version, lesson)
	}
	if err != nil || reflect.DeepEqual(lesson, p.Lesson) {
		return p, err
	}
	p.Lesson, p.Trial = lesson, nil
	return a.save(ctx, p)
}

// Accept adds a proposal to the sandbox, as its next version.
func (a Assistant) Accept(ctx context.Context, name string, id int64) (*Proposal, error) {
	p, version, err := a.open(ctx, name, id)
	if err == nil {
		err = a.check(ctx, version, p.Lesson)
	}
	if err == nil {
		version, err = agent.Update(ctx, a.Workspace, p.Agent, func(d *agent.Definition) error {
			p.additions().AddTo(d)
			return nil
		})
	}
	if err != nil {
		return nil, err
	}
	p.Status, p.Version = "accepted", version.Number
	return a.save(ctx, p)
}

// Dismiss sets a proposal aside. It can still be accepted.
func (a Assistant) Dismiss(ctx context.Context, name string, id int64) (*Proposal, error) {
	p, _, err := a.open(ctx, name, id)
	if err != nil {
		return nil, err
	}
	p.Status = "dismissed"
	return a.save(ctx, p)
}
