package chat

import (
	"context"
	"iter"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/state/conversations"
)

// Filter picks among the messages that people sent to an agent.
type Filter = conversations.Filter

// Monitor lists messages, the newest first.
func Monitor(ctx context.Context, workspace *engine.Workspace, filter Filter, page Page) (found []Entry, total int, err error) {
	if err := agent.EndAbandoned(ctx, workspace); err != nil {
		return nil, 0, err
	}
	if !filter.Contradicts {
		listed, total, err := conversations.Find(ctx, workspace, filter, page)
		return entriesOf(ctx, listed), total, err
	}
	entries, err := stream(ctx, workspace, filter)
	if err != nil {
		return nil, 0, err
	}
	found = []Entry{}
	for e, err := range entries {
		if err != nil {
			return nil, 0, err
		}
		if total++; total > page.Offset && (page.Limit == 0 || len(found) < page.Limit) {
			found = append(found, e)
		}
	}
	return found, total, nil
}

// stream yields the messages that a filter picks by what the caller may know of them.
// That an answer contradicts its rows is a part of the answer, and the store cannot tell who may read that.
func stream(ctx context.Context, workspace *engine.Workspace, filter Filter) (iter.Seq2[Entry, error], error) {
	messages, err := conversations.Stream(ctx, workspace, filter)
	return func(yield func(Entry, error) bool) {
		for m, err := range messages {
			e := entryOf(ctx, m)
			if isPicked := e.Contradicts || !filter.Contradicts; (isPicked || err != nil) && !yield(e, err) {
				return
			}
		}
	}, err
}

// Export writes all that Monitor would list.
func Export(ctx context.Context, workspace *engine.Workspace, filter Filter, target export.Target) (*export.Report, error) {
	zone, err := zoneOf(workspace)
	if err != nil {
		return nil, err
	}
	entries, err := stream(ctx, workspace, filter)
	if err != nil {
		return nil, err
	}
	sheet := export.Sheet{Name: "Messages", Columns: []result.Column{
		{Name: "id", Type: "BIGINT"}, {Name: "conversation_id", Type: "BIGINT"},
		{Name: "time", Type: "TIMESTAMP"}, {Name: "private", Type: "BOOLEAN"},
	}}
	for name := range strings.FieldsSeq("user stage mode question status answer sql rating problem remark review") {
		sheet.Columns = append(sheet.Columns, result.Column{Name: name, Type: "VARCHAR"})
	}
	sheet.Columns = append(sheet.Columns, result.Column{Name: "contradicts_rows", Type: "BOOLEAN"})
	sheet.Rows = func(yield func([]result.Cell, error) bool) {
		for e, err := range entries {
			row := export.Row(e.ID, e.Conversation, e.CreatedAt.In(zone).Format(time.DateTime), e.Private, e.User, e.Stage,
				e.Mode, e.Question, e.Status, e.Text, e.SQL, e.Rating, e.Problem, e.Remark, e.Review, e.Contradicts)
			if !yield(row, err) {
				return
			}
		}
	}
	return workspace.ExportJob(target).Write(sheet)
}
