package benchmarks_test

import (
	"strings"
	"testing"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/model/modeltest"
)

func TestARunSumsUpItsAnswersTimesAndTokens(t *testing.T) {
	t.Parallel()
	workspace, benchmark := withBuiltInAgent(t, engine.Options{})
	ask := func(tokens int) *benchmarks.Run {
		ctx, _ := modeltest.Serve(t, func(string) modeltest.Reply {
			return modeltest.Reply{Content: rightReply, Fields: map[string]any{"prompt_eval_count": tokens, "eval_count": 10}}
		})
		grading := must(benchmarks.Start(ctx, workspace, benchmark, benchmarks.Settings{Agent: "bot", Repeat: 3}))
		check(grading.Finish(ctx))
		return storedRun(t, workspace, grading.ID)
	}
	before, after := ask(1000), ask(1500)

	slowest := 0.0
	for _, result := range before.Results {
		slowest = max(slowest, must(agent.GetMessage(t.Context(), workspace, result.Message)).Seconds)
	}
	if timing := before.Timing; timing.Answers != 3 || timing.P95 != slowest || timing.Median > slowest {
		t.Errorf("got %+v, and the slowest answer took %g s", timing, slowest)
	}
	if _, page := exported(t, workspace, before.ID, "r.html"); !strings.Contains(page, "3,000 in, 30 out, 1,010 an answer") {
		t.Errorf("the report lacks the tokens: %+v", before.Timing.Tokens)
	}
	path, _ := exported(t, workspace, before.ID, "before.json")
	fromFile := must(must(benchmarks.ReadBaseline(path)).Diff(t.Context(), workspace, after.ID))
	for _, diff := range []*benchmarks.RunDiff{fromFile, must(benchmarks.Diff(t.Context(), workspace, before.ID, after.ID))} {
		if diff.Timing.TokensUsed() != "1,010 → 1,510 an answer" || diff.Timing.Before.P95 != slowest {
			t.Errorf("against %s: %+v", diff.BeforeName(), diff.Timing)
		}
	}
	recorded := gradedRun(t, workspace, "recorded", evenOnesRight(1).Questions...)
	if timing := storedRun(t, workspace, recorded).Timing; timing != nil {
		t.Errorf("recorded answers have the timing %+v", timing)
	}
}
