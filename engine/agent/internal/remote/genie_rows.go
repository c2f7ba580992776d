package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/result"
)

var duckTypes = map[string]string{
	"BYTE": "TINYINT", "SHORT": "SMALLINT", "INT": "INTEGER", "LONG": "BIGINT", "FLOAT": "FLOAT", "DOUBLE": "DOUBLE",
	"DECIMAL": "DECIMAL", "BOOLEAN": "BOOLEAN", "DATE": "DATE", "TIMESTAMP": "TIMESTAMP",
}

var errQuery = errors.New("its query failed")

type statement struct {
	ID     string `json:"statement_id"`
	Status struct {
		State string
		Error struct {
			Code    string `json:"error_code"`
			Message string
		}
	}
	Result   chunk
	Manifest struct {
		Truncated bool
		Rows      int `json:"total_row_count"`
		Schema    struct {
			Columns []struct {
				Name string
				Type string `json:"type_name"`
			}
		}
	}
}

type chunk struct {
	Rows [][]*string `json:"data_array"`
	Next int         `json:"next_chunk_index"` // 0 after the last
}

// rows reads a query's result, chunk by chunk, up to what an answer holds.
func (s space) rows(ctx context.Context, prompt spec.Prompt, attachment string, expired bool) (*result.Document, error) {
	done, err := s.statement(ctx, prompt, attachment, expired)
	if err != nil {
		return nil, err
	}
	rows := done.Result.Rows
	next := done.Result.Next
	last := 0
	if len(rows) == 0 && done.Manifest.Rows > 0 {
		next = 0
		last = -1 // the first chunk did not come with it
	}
	for next > last && len(rows) <= spec.MaxRows {
		var more chunk
		path := fmt.Sprintf("sql/statements/%s/result/chunks/%d", url.PathEscape(done.ID), next)
		if err := s.call(ctx, prompt, "GET", path, nil, &more); err != nil {
			return nil, err
		}
		rows = append(rows, more.Rows...)
		last = next
		next = more.Next
	}
	if len(rows) == 0 && done.Manifest.Rows > 0 {
		return nil, down("Genie counts %d rows and sends none", done.Manifest.Rows)
	}
	table := result.Table{Truncated: done.Manifest.Truncated || len(rows) > spec.MaxRows || len(rows) < done.Manifest.Rows}
	for _, column := range done.Manifest.Schema.Columns {
		table.Columns = append(table.Columns, result.Column{Name: column.Name, Type: cmp.Or(duckTypes[column.Type], "VARCHAR")})
	}
	for _, row := range rows[:min(len(rows), spec.MaxRows)] {
		cells := slices.Repeat([]result.Cell{{Null: true}}, len(table.Columns))
		for i, text := range row[:min(len(row), len(cells))] {
			if text != nil {
				cells[i] = result.Cell{Text: *text}
			}
		}
		table.Rows = append(table.Rows, cells)
	}
	return table.Document(), nil
}

// statement waits for a query's result, and runs an expired one again, once.
func (s space) statement(ctx context.Context, prompt spec.Prompt, attachment string, expired bool) (statement, error) {
	waits := polling()
	ranAgain := false
	for {
		method, path := "GET", "/query-result"
		if expired && !ranAgain {
			method = "POST"
			path = "/execute-query"
			ranAgain = true
		}
		var reply struct {
			Statement statement `json:"statement_response"`
		}
		err := s.call(ctx, prompt, method, attachment+path, nil, &reply)
		status := reply.Statement.Status
		switch {
		case err != nil, status.State == "SUCCEEDED":
			return reply.Statement, err
		case status.State == "CLOSED" && !ranAgain:
			expired = true
			continue
		case status.State == "FAILED" && status.Error.Code == "BAD_REQUEST": // any other code is the warehouse's fault
			return statement{}, fmt.Errorf("%w: %s", errQuery, phrase.Excerpt(status.Error.Message, 500))
		case status.State != "PENDING" && status.State != "RUNNING":
			problem := fmt.Sprintf("Genie's query is in state %q: %s", status.State, phrase.Excerpt(status.Error.Message, 500))
			return statement{}, down("%s", strings.TrimSuffix(problem, ": "))
		}
		if err := waits.Wait(ctx); err != nil {
			return statement{}, err
		}
	}
}
