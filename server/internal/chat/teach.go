package chat

import (
	"cmp"
	"context"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/rights"
)

// SQLToKeep returns a message with the edited query, else its best one, once that has run on the agent's tables.
// The query may be empty.
func SQLToKeep(ctx context.Context, workspace *engine.Workspace, id int64, edited string) (*Exchange, string, error) {
	m, err := Get(ctx, workspace, id)
	if err != nil {
		return nil, "", err
	}
	sql := cmp.Or(strings.TrimSpace(edited), m.BestSQL)
	sql = engine.QueryIn(sql)
	if sql != "" {
		_, err = workspace.Query(rights.Of(ctx).ForEditors(ctx, m.Agent), m.Query(sql))
	}
	return m, sql, err
}

// AddExample teaches the sandbox an answer, in place of any example with that question. Empty fields are the message's.
// base is as for agent.Teach.
func AddExample(
	ctx context.Context, workspace *engine.Workspace, id int64, example agent.Example, base int,
) (*agent.Version, error) {
	m, sql, err := SQLToKeep(ctx, workspace, id, example.SQL)
	if err != nil {
		return nil, err
	} else if sql == "" {
		return nil, fault.Errorf(fault.Conflict, "answer %d has no query: give sql", id)
	}
	example.Question = cmp.Or(strings.TrimSpace(example.Question), m.Question)
	example.SQL = sql
	example.Parameters = m.Settings.Parameters
	version, _, err := agent.Teach(ctx, workspace, m.Agent, &agent.Additions{Examples: []agent.Example{example}}, base)
	return version, err
}
