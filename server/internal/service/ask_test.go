package service_test

import (
	"context"
	"testing"

	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/enginetest"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/engine/state/conversations"
	"github.com/assay-eval/assay/server/internal/rights"
	"github.com/assay-eval/assay/server/internal/service"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAConversationIsOnlyForItsAsker(t *testing.T) {
	t.Parallel()
	workspace := enginetest.Workspace(t)
	d, _, err := agent.ReadFile("testdata/echo.yaml")
	must(0, err)
	_, _, err = agent.Import(t.Context(), workspace, d)
	must(0, err)
	must(agent.Publish(t.Context(), workspace, "echo", 0))
	token := must(accounts.Add(t.Context(), workspace, "user", true)).Token
	user := must(rights.Identify(t.Context(), workspace, token, true))
	commandLine := rights.AsOwner(t.Context(), workspace)
	s := &service.Service{Workspace: workspace, MaxAsking: 1}
	ask := func(ctx context.Context, q service.Question) *agent.Message {
		return must(must(s.Ask(ctx, q)).Answer())
	}

	hers := ask(user, service.Question{Agent: "echo", Text: "First?"})
	_, err = s.Ask(commandLine, service.Question{Agent: "echo", Conversation: hers.Conversation, Text: "Mine?"})
	if fault.CodeOf(err) != fault.Forbidden {
		t.Errorf("the command line asked in a user's conversation: %v", err)
	}
	if n := must(conversations.Get(user, workspace, hers.Conversation)).Total; n != 1 {
		t.Errorf("her conversation has %d messages", n)
	}

	own := ask(commandLine, service.Question{Agent: "echo", Stage: agent.Production, Text: "First?"})
	next := ask(commandLine, service.Question{Agent: "ECHO", Conversation: own.Conversation, Text: "And then?"})
	if next.Stage != agent.Production || next.Conversation != own.Conversation {
		t.Errorf("the follow-up went to the %s, in conversation %d", next.Stage, next.Conversation)
	}
	_, err = s.Ask(commandLine, service.Question{Agent: "other", Conversation: own.Conversation, Text: "And you?"})
	if fault.CodeOf(err) != fault.NotFound {
		t.Errorf("another agent was asked in it: %v", err)
	}
}
