package agent_test

import (
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
)

func TestAnEditKeepsTheConnection(t *testing.T) {
	workspace := newWorkspace(t, engine.Options{})
	d := must(importText(t, workspace, "connection: {command: [cat]}")).Definition
	for _, edit := range []agent.Definition{{Name: "BOT", Description: "Without it"}, d} {
		if version, changed, err := agent.Edit(t.Context(), workspace, edit, 0); err != nil || !changed || asJSON(version.Definition.Connection) != `{"command":["cat"]}` {
			t.Errorf("%+v gave %+v, %v", edit, version, err)
		}
	}
	d.Connection.Dir = "elsewhere"
	if _, _, err := agent.Edit(t.Context(), workspace, d, 0); err == nil {
		t.Error("an edit changed the connection")
	}
}
