package genie

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/server/internal/chat"
	"github.com/assay-eval/assay/server/internal/rights"
	"github.com/assay-eval/assay/server/internal/web"
)

// Statement is a result as Databricks' statement API gives it: one chunk, with each cell as text.
type Statement struct {
	ID     string `json:"statement_id,omitempty"`
	Status struct {
		State string `json:"state"`
		Error *Error `json:"error,omitempty"`
	} `json:"status"`
	Manifest struct {
		Format string `json:"format"`
		Schema struct {
			Count   int      `json:"column_count"`
			Columns []Column `json:"columns"`
		} `json:"schema"`
		Chunks    int  `json:"total_chunk_count"`
		Rows      int  `json:"total_row_count"`
		Truncated bool `json:"truncated"`
	} `json:"manifest"`
	Result struct {
		Chunk  int         `json:"chunk_index"`
		Offset int         `json:"row_offset"`
		Rows   int         `json:"row_count"`
		Data   [][]*string `json:"data_array"`
	} `json:"result"`
}

// Column is a column of one.
type Column struct {
	Name      string `json:"name"`
	Position  int    `json:"position"`
	TypeName  string `json:"type_name"`
	TypeText  string `json:"type_text"`
	Precision int    `json:"type_precision,omitempty"`
	Scale     int    `json:"type_scale,omitempty"`
}

var types = map[result.Kind]string{
	result.Boolean: "BOOLEAN", result.Integer: "LONG", result.Decimal: "DECIMAL",
	result.Float: "DOUBLE", result.Date: "DATE", result.Timestamp: "TIMESTAMP",
}

func columnOf(position int, column result.Column) Column {
	g := Column{Name: column.Name, Position: position, TypeName: cmp.Or(types[column.Kind()], "STRING")}
	g.TypeText = strings.Replace(g.TypeName, "LONG", "BIGINT", 1)
	if column.Kind() == result.Decimal {
		g.TypeText = column.Type
		g.Precision, g.Scale = column.Digits()
	}
	return g
}

// statementOf marks a nil table as CLOSED, as Databricks does a result that has expired.
func statementOf(table *result.Document) *Statement {
	g := &Statement{}
	g.Status.State = "SUCCEEDED"
	if table == nil {
		g.Status.State = "CLOSED"
		table = &result.Document{}
	}
	m := &g.Manifest
	m.Format = "JSON_ARRAY"
	m.Chunks = 1
	m.Rows = len(table.Rows)
	m.Truncated = table.Truncated
	m.Schema.Count = len(table.Columns)
	for i, column := range table.Columns {
		m.Schema.Columns = append(m.Schema.Columns, columnOf(i, column))
	}
	g.Result.Rows = len(table.Rows)
	g.Result.Data = lists.Map(table.Rows, func(row []any) []*string {
		return lists.Map(row, func(value any) *string {
			if value == nil {
				return nil
			}
			return new(result.CellOf(value).Text)
		})
	})
	return g
}

// Rows is a query's stored rows.
type Rows struct {
	Statement *Statement `json:"statement_response"`
}

type attachmentPath struct {
	MessagePath
	Attachment string `path:"attachment"`
}

func (s *server) attachmentRows(ctx context.Context, in *attachmentPath) (*web.Body[Rows], error) {
	m, err := agent.GetMessage(ctx, s.workspace, in.Message)
	if err != nil {
		return nil, err
	}
	number, notNumber := strconv.Atoi(in.Attachment)
	sql, table, err := chat.QueryOf(m, number)
	if err != nil || notNumber != nil || sql == "" && table == nil {
		return nil, fault.Errorf(fault.NotFound, "message %d has no query attachment %q", m.ID, in.Attachment)
	}
	// An outside agent can send its SQL without rows, and a client expects them.
	if table == nil && m.Status == agent.Answered {
		found, err := s.workspace.Query(ctx, m.Query(sql))
		if err != nil {
			return nil, err
		}
		table = found.Document()
	}
	statement := statementOf(table)
	statement.ID = fmt.Sprint(m.ID, "-", number)
	if table == nil && m.Status == agent.Failed {
		statement.Status.State = "FAILED"
		statement.Status.Error = &Error{codes[fault.Query], m.Error}
	}
	return web.Reply(Rows{statement}, nil)
}

func (s *server) rows(ctx context.Context, in *MessagePath) (*web.Body[Rows], error) {
	return s.attachmentRows(ctx, &attachmentPath{*in, "0"})
}

func (s *server) executeAttachment(ctx context.Context, in *attachmentPath) (*web.Body[Rows], error) {
	if err := rights.Of(ctx).Check(ctx, rights.AnswerReader, rights.Target{Message: in.Message}); err != nil {
		return nil, err
	}
	if err := chat.Refresh(ctx, s.workspace, in.Message); err != nil {
		return nil, err
	}
	return s.attachmentRows(ctx, in)
}

func (s *server) execute(ctx context.Context, in *MessagePath) (*web.Body[Rows], error) {
	return s.executeAttachment(ctx, &attachmentPath{*in, "0"})
}
