package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/conversations"
)

// storeHistory gives the first user a past: four messages to a conversation, one every five minutes.
func (t tpch) storeHistory() {
	ctx := context.Background()
	workspace := must(engine.Open(t.workspace, engine.Options{}))
	defer workspace.Close()
	_, _, err := agent.Import(ctx, workspace, agent.Definition{Name: "orders"})
	check(err)
	check(conversations.SetSettings(ctx, workspace, conversations.Settings{Reviewable: true}))
	check(state.Atomically(ctx, workspace, func(ctx context.Context) error {
		question := conversations.Question{Version: 1, Stage: agent.Sandbox, Mode: "chat", Catalog: "tpch", Dialect: "duckdb"}
		for i := range storedMessages {
			question.Text = fmt.Sprintf("What was shipped in week %d?", i+1)
			question.CreatedAt = time.Now().Add(-5 * time.Minute * time.Duration(storedMessages-i))
			if i%4 == 0 {
				opened := conversations.New{Agent: 1, User: 1, CreatedAt: question.CreatedAt}
				question.Conversation = must(conversations.Open(ctx, workspace, opened))
			}
			storeAnswer(ctx, workspace, must(conversations.AddQuestion(ctx, workspace, question)))
		}
		return nil
	}))
}

// storeAnswer gives a message four steps and 20 rows. One in nine is rated as wrong.
func storeAnswer(ctx context.Context, workspace *engine.Workspace, id int64) {
	text := strings.Repeat(rand.Text(), 12)
	for number := 1; number <= 4; number++ {
		check(conversations.AddStep(ctx, workspace, id, number, agent.Step{Kind: "write", Input: text}))
	}
	words := agent.Answer{Status: agent.Answered, Text: text, SQL: text}
	whole := words
	whole.Table = &result.Document{Columns: []result.Column{{Name: "n", Type: "BIGINT"}}}
	for n := range 20 {
		whole.Table.Rows = append(whole.Table.Rows, []any{n})
	}
	answer := conversations.Answer{Status: agent.Answered, WithoutRows: words, WithRows: whole}
	check(conversations.StoreAnswer(ctx, workspace, id, answer))
	if id%9 == 0 {
		check(conversations.Rate(ctx, workspace, id, "fix", "", ""))
	}
}
