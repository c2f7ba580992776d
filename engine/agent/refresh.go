package agent

import (
	"context"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
)

// Query returns SQL to run where and how the message's own ran.
func (m *Message) Query(sql string) engine.Query {
	return engine.Query{SQL: sql, Catalog: m.Catalog, Dialect: m.Dialect, QuerySettings: m.Settings, Within: m.hiding}
}

// Refresh runs an answer's queries on today's data and stores their rows. Its words stay as they were.
func Refresh(ctx context.Context, workspace *engine.Workspace, id int64) error {
	m, err := GetMessage(ctx, workspace, id)
	if err != nil {
		return err
	}
	if m.SQL == "" || m.Status != Answered {
		return fault.Errorf(fault.Conflict, "answer %d has no query that ran, so there is nothing to refresh: regenerate it", id)
	}
	tables := map[string]*result.Document{}
	run := func(sql string, table **result.Document, chart **spec.Chart) error {
		if tables[sql] == nil {
			found, err := workspace.Query(ctx, m.Query(sql))
			if err != nil {
				return err
			}
			tables[sql] = spec.Shown(found)
		}
		*table = tables[sql]
		*chart = spec.ChartOf(tables[sql])
		return nil
	}
	if err := run(m.SQL, &m.Table, &m.Chart); err != nil {
		return err
	}
	for i := range m.Queries {
		q := &m.Queries[i]
		if q.SQL == "" || q.Error != "" {
			continue
		}
		if err := run(q.SQL, &q.Table, &q.Chart); err != nil {
			return err
		}
	}
	m.Claims = m.claimsThatStand()
	m.RefreshedAt = new(now())
	return storeAnswer(ctx, workspace, m)
}
