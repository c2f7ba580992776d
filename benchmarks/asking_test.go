package benchmarks_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/model/modeltest"
)

const rightReply = `{"sql": "SELECT n FROM t", "answer": "7"}`

func withBuiltInAgent(t *testing.T, options engine.Options) (*engine.Workspace, *datasets.Benchmark) {
	t.Helper()
	workspace, data := newWorkspace(t, options), filepath.Join(t.TempDir(), "t.csv")
	check(os.WriteFile(data, []byte("n\n7\n"), 0o600))
	must(workspace.Load(t.Context(), []string{data}, engine.LoadOptions{}))
	_, _, err := agent.Import(t.Context(), workspace, agent.Definition{Name: "bot"})
	check(err)
	question := datasets.Question{Question: "What is n, roughly?", ExpectedSQL: "SELECT 7"}
	return workspace, must(datasets.NewBenchmark("one", []datasets.Question{question}))
}

// wantNoVerdict finishes a run, which must end in a status with nothing graded good or bad.
func wantNoVerdict(t *testing.T, workspace *engine.Workspace, grading *benchmarks.Grading, status string) {
	t.Helper()
	err := grading.Finish(t.Context())
	run := storedRun(t, workspace, grading.ID)
	if run.Status != status || run.Summary.Good+run.Summary.Bad > 0 {
		t.Errorf("%s with %+v: %v", run.Status, run.Summary, err)
	}
}

func TestAFaultOfTheAgentsModelIsNeverAVerdict(t *testing.T) {
	t.Parallel()
	workspace, benchmark := withBuiltInAgent(t, engine.Options{AskTries: 1})
	const review, paused = benchmarks.NeedsReview, benchmarks.Paused
	rightWith := func(field string, value any) modeltest.Reply {
		return modeltest.Reply{Content: rightReply, Fields: map[string]any{field: value}}
	}
	for name, c := range map[string]struct {
		reply  modeltest.Reply
		status string
	}{
		"down":         {status: paused},
		"503":          {modeltest.Reply{Status: 503, Content: "busy"}, paused},
		"cut":          {rightWith("done_reason", "length"), review},
		"fenced":       {modeltest.Reply{Content: "```json\n" + rightReply + "\n```"}, review},
		"think":        {modeltest.Reply{Content: "<think>Hm.</think>" + rightReply}, review},
		"empty":        {modeltest.Reply{Content: "{}"}, review},
		"overflow":     {modeltest.Reply{Status: 400, Content: "the input exceeds the context length"}, review},
		"silently cut": {rightWith("prompt_eval_count", 4096), review},
		"cloud":        {rightWith("remote_host", "https://cloud.invalid"), benchmarks.Failed},
	} {
		for _, mode := range []string{benchmarks.ChatMode, benchmarks.AgentMode} {
			t.Run(name+" in "+mode, func(t *testing.T) {
				t.Parallel()
				ctx, server := modeltest.Serve(t, func(string) modeltest.Reply { return c.reply })
				settings := benchmarks.Settings{Agent: "bot", Patch: benchmarks.Patch{Mode: mode}}
				grading := must(benchmarks.Start(ctx, workspace, benchmark, settings))
				if name == "down" {
					server.Close()
				}
				wantNoVerdict(t, workspace, grading, c.status)
			})
		}
	}
	ctx, _ := modeltest.Serve(t, nil)
	_, err := benchmarks.Start(ctx, workspace, benchmark, benchmarks.Settings{Agent: "bot", AgentModel: "far"})
	if err == nil || !strings.Contains(err.Error(), "cloud") {
		t.Errorf("a cloud model gave %v", err)
	}
}

func TestASlowModelPausesARun(t *testing.T) {
	t.Parallel()
	workspace, benchmark := withBuiltInAgent(t, engine.Options{AskTries: 1, AskTimeout: time.Second})
	ctx, _ := modeltest.Serve(t, func(string) modeltest.Reply {
		<-t.Context().Done()
		return modeltest.Reply{Content: rightReply}
	})
	grading := must(benchmarks.Start(ctx, workspace, benchmark, benchmarks.Settings{Agent: "bot"}))
	wantNoVerdict(t, workspace, grading, benchmarks.Paused)
}

func TestAnAnswerIsAskedForOnceThoughItsJudgeGoesAway(t *testing.T) {
	t.Parallel()
	workspace, benchmark := withBuiltInAgent(t, engine.Options{})
	var requests atomic.Int32
	ctx, _ := modeltest.Serve(t, func(string) modeltest.Reply {
		switch requests.Add(1) {
		case 1, 4: // the agent's first try, and the judge's
			return modeltest.Reply{Status: 500, Content: "crashed"}
		case 2, 3:
			return modeltest.Reply{Content: `{"sql": "SELECT n FROM t", "answer": "It is some number or other."}`}
		}
		return modeltest.Reply{Content: "unusable"}
	})
	settings := benchmarks.Settings{Agent: "bot", Patch: benchmarks.Patch{Mode: benchmarks.AgentMode}}
	grading := must(benchmarks.Start(ctx, workspace, benchmark, settings))
	if err := grading.Finish(ctx); err == nil {
		t.Fatal("it finished with no judge")
	}
	check(must(benchmarks.Resume(ctx, workspace, grading.ID)).Finish(ctx))
	again := must(benchmarks.Regrade(ctx, workspace, storedRun(t, workspace, grading.ID).Header,
		benchmarks.Patch{Mode: benchmarks.ChatMode}, benchmarks.Starter{}))
	check(again.Finish(ctx))
	run := storedRun(t, workspace, again.ID)
	result := run.Results[0]
	keptTheAnswer := result.Message == 2 && result.ActualAnswer == "It is some number or other. [1]"
	if !keptTheAnswer || run.Summary.Good != 1 || run.AgentModelDigest != "f00d" {
		t.Errorf("got %+v", run)
	}
}
