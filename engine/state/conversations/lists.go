package conversations

import (
	"context"
	"iter"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/engine/state/agents"
)

// Reception is who asked a question, and what people made of the answer.
type Reception struct {
	User     string `json:"user,omitempty" doc:"Who asked"`
	UserID   int64  `json:"user_id,omitempty"`
	Private  bool   `json:"private,omitempty" doc:"The answer, its steps and its comments are withheld from you"`
	Outdated bool   `json:"outdated,omitempty" doc:"It is private because it may show what its agent no longer has"`
	Rating   string `json:"rating,omitempty" enum:"yes,fix"`
	Problem  string `json:"problem,omitempty"`
	Remark   string `json:"remark,omitempty" doc:"What the asker wrote with her rating"`
	Review   string `json:"review,omitempty" enum:"open,confirmed,corrected"`
	Unread   bool   `json:"unread,omitempty" doc:"The asker has not seen the last comment"`
	Replied  bool   `json:"replied,omitempty" doc:"No manager has seen the asker's last comment"`
}

// Entry is a message as lists show it: without its rows and steps.
type Entry struct {
	ID           int64     `json:"id"`
	Conversation int64     `json:"conversation_id"`
	Agent        string    `json:"agent"`
	Stage        string    `json:"stage"`
	Mode         string    `json:"mode"`
	Question     string    `json:"question"`
	Status       string    `json:"status"`
	Text         string    `json:"text,omitempty"`
	SQL          string    `json:"sql,omitempty"`
	Contradicts  bool      `json:"contradicts_rows,omitempty" doc:"Its words say otherwise than its own rows"`
	CreatedAt    time.Time `json:"created_at"`
	Reception
}

// Listed is an entry from which nothing is withheld yet, with what decides who may read it.
type Listed struct {
	Entry
	Version           int
	Reviewable, InRun bool
}

// listed streams the messages whose ids a query picks. CROSS JOIN makes SQLite start from those ids.
func listed(ctx context.Context, w *engine.Workspace, picked, order string, args ...any) iter.Seq2[Listed, error] {
	agentNames := agents.Names(ctx, w)
	userNames := accounts.Names(ctx, w)
	fields := func(m *Listed) []any {
		return []any{
			&m.ID, &m.Conversation, agentNames.Into(&m.Agent), &m.Stage, &m.Mode, &m.Question, &m.Status,
			&m.Text, &m.SQL, state.Time(&m.CreatedAt), userNames.Into(&m.User), &m.UserID,
			&m.Rating, &m.Problem, &m.Remark, &m.Review,
			&m.Unread, &m.Replied, &m.Reviewable, &m.InRun, &m.Version, &m.Contradicts,
		}
	}
	return state.Each(ctx, w, fields, `
		SELECT m.id, conversation_id, c.agent_id, stage, mode, question, status,
			coalesce(answer ->> 'text', ''), coalesce(answer ->> 'sql', ''), m.created_at, c.user_id, coalesce(c.user_id, 0),
			coalesce(rating, ''), coalesce(problem, ''), coalesce(remark, ''), coalesce(review, ''),
			unread, replied, reviewable, position IS NOT NULL, version, contradicts
		FROM (`+picked+`) picked
			CROSS JOIN messages m ON m.id = picked.id
			CROSS JOIN conversations c ON c.id = conversation_id `+order, args...)
}

// GetListed returns one message.
func GetListed(ctx context.Context, w *engine.Workspace, id int64) (Listed, error) {
	for m, err := range listed(ctx, w, "SELECT ? AS id", "", id) {
		return m, err
	}
	return Listed{}, ErrGone
}

// ListMessages returns a page of a conversation's messages, the oldest first.
func ListMessages(ctx context.Context, w *engine.Workspace, conversation int64, page state.Page) ([]Listed, error) {
	picked := "SELECT id FROM messages WHERE conversation_id = ? ORDER BY id" + page.SQL()
	return state.Collect(listed(ctx, w, picked, "ORDER BY m.id", conversation))
}

// Updates lists a user's messages that have a review or an unread comment, the unread first.
// Unless agentNames is nil, they must be to one of those agents.
func Updates(ctx context.Context, w *engine.Workspace, user int64, agentNames []string, page state.Page) ([]Listed, int, error) {
	where := &state.Where{}
	where.And("review IS NOT NULL OR unread")
	where.And("user_id IS nullif(?, 0)", user)
	if agentNames != nil {
		ids, err := agents.IDs(ctx, w, agentNames)
		if err != nil {
			return nil, 0, err
		}
		where.And("agent_id IN (SELECT value FROM json_each(?))", state.JSON(ids))
	}
	from := " FROM messages INDEXED BY messages_for_asker" + where.SQL()
	total, err := state.Value[int](ctx, w, "SELECT count(*)"+from, where.Args...)
	if err != nil {
		return nil, 0, err
	}
	picked := "SELECT id" + from + " ORDER BY unread DESC, id DESC" + page.SQL()
	found, err := state.Collect(listed(ctx, w, picked, "ORDER BY unread DESC, m.id DESC", where.Args...))
	return found, total, err
}

// Filter picks among the messages that people sent to an agent. A zero field picks all.
type Filter struct {
	Agent        string
	Problem      string    // with the rating fix: its code, or none
	Since        time.Time `query:"since" doc:"From this time on, as in 2026-03-01T00:00:00Z"`
	Until        time.Time `query:"until" doc:"Before this time"`
	User         string    `query:"user"`
	UserContains string    `query:"user_contains" doc:"A part of the user's name, in any case"`
	Status       string    `query:"status" enum:"asking,answered,asked_back,failed,unusable,unavailable,cancelled"`
	Rating       string    `query:"rating" enum:"yes,fix,none"`
	Review       string    `query:"review" enum:"open,confirmed,corrected,none"`
	Replied      bool      `query:"replied" doc:"Only those with a reply by the asker that no manager has seen"`
	Contradicts  bool      `query:"contradicts_rows" doc:"Only those whose words say otherwise than their own rows"`
}

// from needs nothing but the index messages_for_monitor, unless the filter has a Problem, Replied or Contradicts.
func (f Filter) from(ctx context.Context, w *engine.Workspace) (clauses string, args []any, err error) {
	agent, err := agents.Lookup(ctx, w, f.Agent)
	if err != nil {
		return "", nil, err
	}
	where := &state.Where{}
	where.And("agent_id = ?", agent.ID)
	if !f.Since.IsZero() {
		where.And("created_at >= ?", f.Since.UnixMilli())
	}
	if !f.Until.IsZero() {
		where.And("created_at < ?", f.Until.UnixMilli())
	}
	if f.User != "" || f.UserContains != "" {
		ids, err := accounts.IDs(ctx, w, f.User, f.UserContains)
		if err != nil {
			return "", nil, err
		}
		where.And("user_id IN (SELECT value FROM json_each(?))", state.JSON(ids))
	}
	where.AndIfSet("status = ?", f.Status)
	where.AndIfSet("rating IS nullif(?, 'none')", f.Rating)
	where.AndIfSet("coalesce(problem, '') = replace(?, 'none', '')", f.Problem)
	where.AndIfSet("review IS nullif(?, 'none')", f.Review)
	index := "messages_for_monitor"
	if f.Contradicts {
		where.And("contradicts")
		index = "messages_contradicting"
	}
	if f.Replied {
		where.And("replied")
		index = "messages_with_reply"
	}
	return " FROM messages INDEXED BY " + index + where.SQL(), where.Args, nil
}

// Find returns a page of the messages that a filter picks, the newest first, and how many there are in all.
func Find(ctx context.Context, w *engine.Workspace, filter Filter, page state.Page) (found []Listed, total int, err error) {
	from, args, err := filter.from(ctx, w)
	if err != nil {
		return nil, 0, err
	}
	total, err = state.Value[int](ctx, w, "SELECT count(*)"+from, args...)
	if err != nil {
		return nil, 0, err
	}
	picked := "SELECT id" + from + " ORDER BY created_at DESC, id DESC" + page.SQL()
	found, err = state.Collect(listed(ctx, w, picked, "ORDER BY m.created_at DESC, m.id DESC", args...))
	return found, total, err
}

// Stream is Find for all the messages, without holding them in memory.
func Stream(ctx context.Context, w *engine.Workspace, filter Filter) (iter.Seq2[Listed, error], error) {
	from, args, err := filter.from(ctx, w)
	if err != nil {
		return nil, err
	}
	return listed(ctx, w, "SELECT id, created_at"+from, "ORDER BY picked.created_at DESC, picked.id DESC", args...), nil
}

// Counts sums up some messages, with the ratings that they have now.
type Counts struct {
	Messages    int `json:"messages"`
	ActiveUsers int `json:"active_users"`
	Yes         int `json:"yes"`
	Fix         int `json:"fix"`
	Reviews     int `json:"reviews" doc:"Those of which a review was requested"`
}

// Count sums up the messages that a filter picks.
func Count(ctx context.Context, w *engine.Workspace, filter Filter) (Counts, error) {
	var c Counts
	from, args, err := filter.from(ctx, w)
	if err != nil {
		return c, err
	}
	row := state.Row(ctx, w, `SELECT count(*), count(DISTINCT coalesce(user_id, 0)),
		count(*) FILTER (WHERE rating = 'yes'), count(*) FILTER (WHERE rating = 'fix'), count(review)`+from, args...)
	err = row.Scan(&c.Messages, &c.ActiveUsers, &c.Yes, &c.Fix, &c.Reviews)
	return c, err
}
