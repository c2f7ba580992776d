package rights

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/engine/state/agents"
	"github.com/assay-eval/assay/engine/state/conversations"
)

// An answer or a run keeps what its queries gave. This file keeps that from a user who may not read it herself.

var (
	errBeyondAgent = fault.Errorf(fault.Forbidden,
		"only an admin can open this run, as it read more than its agent's tables: start a new one here")
	errClosedSince = fault.Errorf(fault.Forbidden,
		"this is withheld, as it may show a table or column that its agent no longer has: ask or run it again")
)

type agentVersion struct {
	agent  string
	number int
}

// Withholds reports whether an answer may show what the caller can no longer read.
func (c *Caller) Withholds(ctx context.Context, m conversations.Listed) bool {
	closed, err := c.closedSince(ctx, agentVersion{m.Agent, m.Version})
	// A report has more queries than the one that is listed.
	isUnknown := m.Mode == "agent" || m.SQL == "" && m.Status == agent.Answered
	return err != nil || closed != nil && (isUnknown || mentionsAny(m.SQL, closed))
}

// ScreenSteps takes away an answer's steps if they may show that. They have what the model was told of all the agent's tables.
func (c *Caller) ScreenSteps(ctx context.Context, m *agent.Message) {
	if closed, err := c.closedSince(ctx, agentVersion{m.Agent, m.Version}); err != nil || closed != nil {
		m.Steps = []agent.Step{}
	}
}

func mentionsAny(sql string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return engine.Mentions(sql, name) })
}

// closedSince names the tables and functions through which an agent's version could read more than the caller can now.
func (c *Caller) closedSince(ctx context.Context, v agentVersion) ([]string, error) {
	if c.Admin || v.number == 0 {
		return nil, nil
	}
	find, _ := c.closed.LoadOrStore(v, sync.OnceValues(func() ([]string, error) { return c.findClosedSince(ctx, v) }))
	return find.(func() ([]string, error))()
}

func (c *Caller) findClosedSince(ctx context.Context, v agentVersion) (names []string, _ error) {
	stored, err := agents.Find(ctx, c.workspace, v.agent)
	isHers := v.number == stored.Published || v.number == stored.Latest && c.Level(v.agent).Includes(accounts.Edit)
	if err != nil || isHers {
		return nil, err
	}
	then, err := c.sourcesAt(ctx, v)
	if err != nil {
		return nil, err
	}
	now, err := c.access()
	if err != nil {
		return nil, err
	}
	present, err := c.sourcesAt(ctx, agentVersion{v.agent, cmp.Or(stored.Published, stored.Latest)})
	if err != nil {
		return nil, err
	}
	// A column that was hidden and then taken out of the data is still in the old rows, of its table or of any view.
	for _, mark := range present.Idle {
		isSame := func(old engine.HiddenColumn) bool { return old.Table.Is(mark.Table) && old.Name == mark.Name }
		if !slices.ContainsFunc(then.Idle, isSame) {
			names = append(names, mark.Table.Name[strings.LastIndex(mark.Table.Name, ".")+1:])
		}
	}
	anyView := names != nil
	for _, table := range then.Tables {
		if !now.HasTable(table) || now.Hides(table.Keeping(table.ColumnNames())) || anyView && table.Kind != "" {
			names = append(names, table.Name)
		}
	}
	for _, f := range then.Functions {
		if !now.HasFunction(f) || anyView {
			names = append(names, f.Name)
		}
	}
	return names, nil
}

func (c *Caller) sourcesAt(ctx context.Context, v agentVersion) (*agent.Sources, error) {
	version, err := agent.Get(ctx, c.workspace, v.agent, agent.Sandbox, v.number)
	if err != nil {
		return nil, err
	}
	return version.Sources(ctx, c.workspace, "")
}

// withheldMessage returns why the caller may not read an answer, or nil.
func (c *Caller) withheldMessage(ctx context.Context, id int64, place conversations.Place) (why, err error) {
	if c.Admin || id == 0 {
		return nil, nil
	}
	if place.Run != 0 {
		if reach, err := benchmarks.ReachOf(ctx, c.workspace, place.Run); err != nil || reach.BeyondAgent {
			return errBeyondAgent, err
		}
	}
	if m, err := conversations.GetListed(ctx, c.workspace, id); err != nil || c.Withholds(ctx, m) {
		return errClosedSince, err
	}
	return nil, nil
}

// withheldRun returns why the caller may not read the results of an agent's run, or nil.
func (c *Caller) withheldRun(ctx context.Context, name string, id int64) (why, err error) {
	if c.Admin || name == "" {
		return nil, nil
	}
	reach, err := benchmarks.ReachOf(ctx, c.workspace, id)
	if err != nil || reach.BeyondAgent {
		return errBeyondAgent, err
	}
	closed, err := c.closedSince(ctx, agentVersion{name, reach.AgentVersion})
	if err != nil || closed == nil {
		return nil, err
	}
	questions, err := benchmarks.Entries(ctx, c.workspace, id)
	for _, asked := range questions {
		q := asked.Question
		isUnknown := q.ActualAnswer != "" && (reach.InAgentMode || q.ActualSQL == "")
		if isUnknown || mentionsAny(q.ExpectedSQL+"\n"+q.ActualSQL, closed) {
			return errClosedSince, nil
		}
	}
	return nil, err
}
