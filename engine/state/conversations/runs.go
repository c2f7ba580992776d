package conversations

import (
	"context"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state"
)

// AnswerInRun returns the first message that answered a question of a run, however poorly, or 0.
func AnswerInRun(ctx context.Context, w *engine.Workspace, run int64, position int) (int64, error) {
	return state.Value[int64](ctx, w, `
		SELECT coalesce(min(m.id), 0) FROM conversations c JOIN messages m ON conversation_id = c.id
		WHERE run_id = ? AND position = ? AND `+hasAnswer, run, position)
}

// TriesInRun counts, by position, how often a run has asked each question.
func TriesInRun(ctx context.Context, w *engine.Workspace, run int64) (map[int]int, error) {
	positions, err := state.Values[int](ctx, w, "SELECT position FROM conversations WHERE run_id = ?", run)
	tries := map[int]int{}
	for _, position := range positions {
		tries[position]++
	}
	return tries, err
}

// MessagesInRun returns the ids of the messages that would go with a run.
func MessagesInRun(ctx context.Context, w *engine.Workspace, run int64) ([]int64, error) {
	const query = "SELECT m.id FROM conversations c JOIN messages m ON conversation_id = c.id WHERE run_id = ?"
	return state.Values[int64](ctx, w, query, run)
}

// MoveToRun hands one run's conversations to another, so that they outlive the first.
func MoveToRun(ctx context.Context, w *engine.Workspace, from, to int64) error {
	return state.Exec(ctx, w, "UPDATE conversations SET run_id = ? WHERE run_id = ?", to, from)
}

// Cost is what an answer took.
type Cost struct {
	Seconds       float64
	HasTokens     bool
	Input, Output int64
}

// Costs returns those of some messages, in no order.
func Costs(ctx context.Context, w *engine.Workspace, messages []int64) ([]Cost, error) {
	fields := func(c *Cost) []any { return []any{&c.Seconds, &c.HasTokens, &c.Input, &c.Output} }
	return state.All(ctx, w, fields, `
		SELECT millis / 1000.0, answer -> 'tokens' IS NOT NULL,
			coalesce(answer ->> '$.tokens.input', 0), coalesce(answer ->> '$.tokens.output', 0)
		FROM messages WHERE id IN (SELECT value FROM json_each(?)) AND `+hasAnswer, state.JSON(messages))
}
