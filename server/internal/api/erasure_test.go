package api_test

import (
	"path/filepath"
	"testing"

	"github.com/assay-eval/assay/engine"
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
