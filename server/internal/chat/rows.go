package chat

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/state/conversations"
	"github.com/assay-eval/assay/server/internal/rights"
)

// QueryOf returns the query that an answer cites by a number, or for 0 its last, with its stored rows if it has any.
func QueryOf(m *agent.Message, number int) (sql string, table *result.Document, err error) {
	if number < 0 || number > len(m.Queries) {
		return "", nil, fault.Errorf(fault.NotFound, "answer %d has no query %d", m.ID, number)
	} else if number > 0 {
		return m.Queries[number-1].SQL, m.Queries[number-1].Table, nil
	}
	return m.SQL, m.Table, nil
}

// Correction returns the query that a manager gave in place of an answer's own.
func Correction(ctx context.Context, workspace *engine.Workspace, id int64) (engine.Query, error) {
	m, err := Get(ctx, workspace, id)
	if err != nil {
		return engine.Query{}, err
	}
	if m.BestSQL == m.SQL {
		return engine.Query{}, fault.Errorf(fault.Conflict, "answer %d has no corrected query", id)
	}
	return m.Query(m.BestSQL), nil
}

// ExportAll runs an answer's query again, and writes every row.
func ExportAll(
	ctx context.Context, workspace *engine.Workspace, id int64, number int, target export.Target,
) (*export.Report, error) {
	m, err := agent.GetMessage(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	sql, _, err := QueryOf(m, number)
	if err != nil {
		return nil, err
	} else if sql == "" {
		return nil, fault.Errorf(fault.Conflict, "answer %d has no query to run", id)
	}
	return workspace.Export(ctx, m.Query(sql), target)
}

// ExportShown writes the rows that are stored with an answer, as CSV.
func ExportShown(
	ctx context.Context, workspace *engine.Workspace, id int64, number int, target export.Target,
) (*export.Report, error) {
	m, err := agent.GetMessage(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	_, table, err := QueryOf(m, number)
	if err != nil {
		return nil, err
	} else if table == nil {
		return nil, fault.Errorf(fault.Conflict, "answer %d has no rows, or they have expired: refresh it", id)
	}
	columns := slices.Clone(table.Columns)
	rows := make([][]result.Cell, len(table.Rows))
	for r, row := range table.Rows {
		for i, value := range row {
			cell := result.CellOf(value)
			if !cell.Null && !json.Valid([]byte(cell.Text)) {
				// A remote agent can call any text a number, which must not turn off the formula guard.
				columns[i].Type = "VARCHAR"
			}
			rows[r] = append(rows[r], cell)
		}
	}
	sheet := export.Sheet{Columns: columns, Rows: export.RowsOf(rows, slices.Clone)}
	report, err := workspace.ExportJob(target).Write(sheet)
	if err == nil && table.Truncated {
		report.Notes = append(report.Notes, fmt.Sprintf("These are the first %d rows: a download has them all.", len(rows)))
	}
	return report, err
}

// Refresh reads an answer's rows again. They are stored, and managers may see them, so only the agent's tables are read.
func Refresh(ctx context.Context, workspace *engine.Workspace, id int64) error {
	m, err := conversations.GetListed(ctx, workspace, id)
	if err != nil {
		return err
	}
	return agent.Refresh(rights.Of(ctx).ForEditors(ctx, m.Agent), workspace, id)
}
