package chat

import (
	"context"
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
	listed, total, err := conversations.Find(ctx, workspace, filter, page)
	return entriesOf(ctx, listed), total, err
}

// Export writes all that Monitor would list.
func Export(ctx context.Context, workspace *engine.Workspace, filter Filter, target export.Target) (*export.Report, error) {
	zone, err := zoneOf(workspace)
	if err != nil {
		return nil, err
	}
	messages, err := conversations.Stream(ctx, workspace, filter)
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
	sheet.Rows = func(yield func([]result.Cell, error) bool) {
		for m, err := range messages {
			e := entryOf(ctx, m)
			row := export.Row(e.ID, e.Conversation, e.CreatedAt.In(zone).Format(time.DateTime), e.Private,
				e.User, e.Stage, e.Mode, e.Question, e.Status, e.Text, e.SQL, e.Rating, e.Problem, e.Remark, e.Review)
			if !yield(row, err) {
				return
			}
		}
	}
	return workspace.ExportJob(target).Write(sheet)
}
