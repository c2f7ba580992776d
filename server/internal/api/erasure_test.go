package api_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/model/modeltest"
	"github.com/assay-eval/assay/engine/state/inputs"
)

func TestRunsLeaveNoFilesBehind(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.editor.run(`{"agent": "bot"}`)
	tm.editor.finished(tm.editor.do(`POST /runs/1/regrade {}`).ID)
	tm.editor.play([]scenario{{"DELETE /runs/1", 204, ""}, {"DELETE /runs/2", 204, ""}})
	if left := must(filepath.Glob(filepath.Join(tm.admin.workspace.TempDir(), "*.lock"))); left != nil {
		t.Errorf("these are left: %v", left)
	}
}

func TestOfEarlierRepliesOnlyBareVerdictsStay(t *testing.T) {
	t.Parallel()
	const replies = `INSERT INTO judge_replies VALUES ('a', 'Yes.', 0.9),
		('b', '{"reason": "It names Zq7.", "verdict": "no"}', 0.9)`
	c, _ := serveRecorded(t, format4(t, replies))
	c.play([]scenario{{"GET /runs/1", 200, ""}})
	if c.onDisk("It names Zq7.") {
		t.Error("a reply that quotes an answer is still on the disk")
	}
	if n := countIn(filepath.Dir(c.workspace.TempDir()), "SELECT count(*) FROM judge_replies WHERE key = 'a'"); n != 1 {
		t.Errorf("%d verdicts stayed", n)
	}
}

func TestJSONCannotSteerATerminal(t *testing.T) {
	t.Parallel()
	serve(t).play([]scenario{{`POST /sql {"sql": "SELECT chr(155) || chr(8238)"}`, 200, `"\u009b\u202e"`}})
}

func TestTheFileOfAnEarlierRunCountsAsAnInput(t *testing.T) {
	t.Parallel()
	older, newer := filepath.Join(t.TempDir(), "q.csv"), filepath.Join(t.TempDir(), "q.xlsx")
	for path, changed := range map[string]time.Duration{older: -time.Hour, newer: time.Hour} {
		must(0, os.WriteFile(path, nil, 0o600))
		must(0, os.Chtimes(path, time.Time{}, time.Now().Add(changed)))
	}
	workspace := must(engine.Open(format4(t, "UPDATE runs SET name = 'q'"), engine.Options{}))
	defer workspace.Close()
	if inputs.CheckOutput(t.Context(), workspace, older) == nil {
		t.Error("the run's file may be overwritten")
	}
	must(0, inputs.CheckOutput(t.Context(), workspace, newer))
}

func TestTheJudgesRepliesGoWithAnAgent(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	const forEveryRequest = `{"questions": ["All?"], "sql": "FROM t", "answer": "Some rows.", "verdict": "yes"}`
	tm.model.alwaysReply(modeltest.Reply{Content: forEveryRequest})
	tm.admin.run(`{"agent": "bot", "mode": "agent", "questions": [{"question": "What is in t?", "note": "Any."}]}`)
	dir := filepath.Dir(tm.admin.workspace.TempDir())
	const count = "SELECT count(*) FROM judge_replies"
	if countIn(dir, count) == 0 {
		t.Fatal("the judge was not asked")
	}
	// Only a run's conversations are judged, and they go only with it.
	tm.admin.play([]scenario{{"DELETE /conversations/1", 403, "outside a run"}, {"DELETE /agents/bot", 204, ""}})
	if n := countIn(dir, count); n != 0 {
		t.Errorf("%d replies outlived the agent", n)
	}
}
