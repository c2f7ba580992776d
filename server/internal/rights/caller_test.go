package rights_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/enginetest"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/server/internal/rights"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// office is a workspace with the agents bot and twin, neither of them published.
type office struct {
	t         *testing.T
	workspace *engine.Workspace
}

func newOffice(t *testing.T) office {
	o := office{t, enginetest.Workspace(t)}
	o.define("bot", "")
	o.define("twin", "")
	return o
}

// define stores the next version of an agent that gives one answer to everything.
func (o office) define(name, more string) {
	path := filepath.Join(o.t.TempDir(), name+".yaml")
	const connection = `connection: {command: [sh, -c, 'cat >/dev/null; echo "{\"answer\": \"Yes.\"}"']}`
	must(0, os.WriteFile(path, []byte(connection+"\n"+more), 0o600))
	definition, _, err := agent.ReadFile(path)
	must(0, err)
	_, _, err = agent.Import(o.t.Context(), o.workspace, definition)
	must(0, err)
}

// logIn adds a user with a right on bot. The one called admin is an admin.
func (o office) logIn(name string, level accounts.Level) context.Context {
	ctx := o.t.Context()
	issued := must(accounts.Add(ctx, o.workspace, name, name == "admin"))
	must(0, accounts.SetLevel(ctx, o.workspace, name, "bot", level))
	return must(rights.Identify(ctx, o.workspace, issued.Token, true))
}

// ask opens a private conversation with bot.
func (o office) ask(asker context.Context) *agent.Message {
	version := must(agent.Get(asker, o.workspace, "bot", agent.Sandbox, 0))
	client := must(agent.Connect(asker, o.workspace, version, ""))
	return must(client.Ask(asker, agent.Request{Question: "Well?", User: rights.Of(asker).ID}))
}

func (o office) run(author context.Context, agentName string) int64 {
	question := datasets.Question{Question: "One?"}
	if agentName == "" {
		question.ActualSQL = "SELECT 1"
	}
	benchmark := must(datasets.NewBenchmark("one", []datasets.Question{question}))
	settings := benchmarks.Settings{Agent: agentName, User: rights.Of(author).ID}
	grading := must(benchmarks.Start(author, o.workspace, benchmark, settings))
	must(0, grading.Finish(author))
	return grading.ID
}

const allowed fault.Code = ""

func codeOf(err error) fault.Code {
	if err == nil {
		return allowed
	}
	return fault.CodeOf(err)
}

func TestOnlyLoopbackWithNoUsersNeedsNoToken(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	solo := rights.Of(must(rights.Identify(t.Context(), o.workspace, "", true)))
	if !solo.Solo() || !solo.Admin {
		t.Errorf("with no users the caller is %+v", solo)
	}
	if _, err := rights.Identify(t.Context(), o.workspace, "", false); codeOf(err) != fault.NotLoggedIn {
		t.Errorf("another address gave %v", err)
	}
	viewer := rights.Of(o.logIn("viewer", accounts.View))
	if viewer.Solo() || viewer.Admin || viewer.Level("bot") != accounts.View || viewer.Level("twin") != accounts.None {
		t.Errorf("a viewer is %+v", viewer)
	}
	// An empty list must not be nil, which stands for every agent.
	edited := viewer.Agents(accounts.Edit)
	if edited == nil || len(edited) > 0 || !slices.Equal(viewer.Agents(accounts.View), []string{"bot"}) {
		t.Errorf("a viewer edits %#v and views %v", edited, viewer.Agents(accounts.View))
	}
	for _, token := range []string{"", "assay_WRONG"} {
		if _, err := rights.Identify(t.Context(), o.workspace, token, true); codeOf(err) != fault.NotLoggedIn {
			t.Errorf("the token %q gave %v", token, err)
		}
	}
}

func TestWhatIsNoneOfACallersBusinessDoesNotExist(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	admin := o.logIn("admin", accounts.None)
	manager := o.logIn("manager", accounts.Manage)
	editor := o.logIn("editor", accounts.Edit)
	asker := o.logIn("asker", accounts.View)
	stranger := o.logIn("stranger", accounts.None)
	commandLine := rights.AsOwner(t.Context(), o.workspace)

	m, other := o.ask(asker), o.ask(asker)
	answer, thread := rights.Target{Message: m.ID}, rights.Target{Conversation: m.Conversation}
	underTwin := rights.Target{Agent: "twin", Conversation: m.Conversation}
	underOtherThread := rights.Target{Conversation: other.Conversation, Message: m.ID}
	botsRun, askersFile := rights.Target{Run: o.run(editor, "bot")}, rights.Target{Run: o.run(asker, "")}
	runUnderTwin := rights.Target{Agent: "twin", Run: botsRun.Run}

	for name, test := range map[string]struct {
		caller context.Context
		rule   rights.Rule
		target rights.Target
		want   fault.Code
	}{
		"her own answer":                   {asker, rights.AnswerReader, answer, allowed},
		"a private answer, to an editor":   {editor, rights.AnswerReader, answer, fault.NotFound},
		"a private answer, to a manager":   {manager, rights.AnswerReader, answer, fault.Forbidden},
		"a private answer, to an admin":    {admin, rights.AnswerReader, answer, fault.Forbidden},
		"a private answer, in a terminal":  {commandLine, rights.AnswerReader, answer, fault.Forbidden},
		"following up, in a terminal":      {commandLine, rights.Asker, thread, fault.Forbidden},
		"a private thread, to a manager":   {manager, rights.ThreadReader, thread, allowed},
		"an answer that is not there":      {admin, rights.AnswerReader, rights.Target{Message: 99}, fault.NotFound},
		"a thread under another agent":     {admin, rights.ThreadReader, underTwin, fault.NotFound},
		"an answer under another thread":   {asker, rights.AnswerReader, underOtherThread, fault.NotFound},
		"an agent, in another case":        {editor, rights.Editor, rights.Target{Agent: "BOT"}, allowed},
		"an agent, with too small a right": {editor, rights.Manager, rights.Target{Agent: "bot"}, fault.Forbidden},
		"an agent, with no right":          {stranger, rights.Viewer, rights.Target{Agent: "bot"}, fault.NotFound},
		"a new agent, to an admin":         {admin, rights.Editor, rights.Target{Agent: "new"}, allowed},
		"a new agent, to a manager":        {manager, rights.Editor, rights.Target{Agent: "new"}, fault.NotFound},
		"an agent's run, to a manager":     {manager, rights.Editor, botsRun, allowed},
		"an agent's run, to a viewer":      {asker, rights.Editor, botsRun, fault.Forbidden},
		"an agent's run, to a stranger":    {stranger, rights.Editor, botsRun, fault.NotFound},
		"a run under another agent":        {admin, rights.Editor, runUnderTwin, fault.NotFound},
		"a file's run, to its author":      {asker, rights.Editor, askersFile, allowed},
		"a file's run, to a manager":       {manager, rights.Editor, askersFile, fault.NotFound},
		"herself":                          {asker, rights.SelfOrAdmin, rights.Target{User: "asker"}, allowed},
		"another user":                     {manager, rights.SelfOrAdmin, rights.Target{User: "asker"}, fault.Forbidden},
	} {
		err := rights.Of(test.caller).Check(test.caller, test.rule, test.target)
		if codeOf(err) != test.want {
			t.Errorf("%s gave %v, want %q", name, err, test.want)
		}
	}
}

func TestOnlyAnEditorReachesTheSandboxStage(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	editor, viewer := o.logIn("editor", accounts.Edit), o.logIn("viewer", accounts.View)
	wantVersion := func(caller context.Context, stage string, number int, code fault.Code) {
		t.Helper()
		version, err := rights.Of(caller).Version(caller, "bot", stage)
		if codeOf(err) != code || err == nil && version.Number != number {
			t.Errorf("%s at %q got %+v, %v", rights.Of(caller).Name, stage, version, err)
		}
	}
	wantVersion(editor, "", 1, allowed)
	wantVersion(viewer, "", 0, fault.NotFound)

	must(agent.Publish(t.Context(), o.workspace, "bot", 0))
	o.define("bot", "description: Newer.")
	wantVersion(editor, "", 1, allowed)
	wantVersion(editor, agent.Sandbox, 2, allowed)
	wantVersion(viewer, "", 1, allowed)
	wantVersion(viewer, agent.Sandbox, 0, fault.Forbidden)
}
