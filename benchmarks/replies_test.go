package benchmarks_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/model/modeltest"
	"github.com/assay-eval/assay/engine/state"
)

func TestTheJudgesRepliesGoWithTheLastRunThatUsesThem(t *testing.T) {
	t.Parallel()
	const quote = "It says Zq7."
	var asked atomic.Int32
	ctx, _ := modeltest.Serve(t, func(string) modeltest.Reply {
		asked.Add(1)
		return modeltest.Reply{Content: `{"reason": "` + quote + `", "verdict": "no"}`}
	})
	workspace := newWorkspace(t, engine.Options{})
	grade := func() int64 {
		grading := must(benchmarks.Start(ctx, workspace, evenOnesRight(1), inWords))
		check(grading.Finish(ctx))
		return grading.ID
	}
	erase := func(id int64) {
		check(state.Erase(ctx, workspace, func(ctx context.Context) error { return benchmarks.Delete(ctx, workspace, id) }))
	}
	first := grade()
	once := asked.Load()
	second := grade()
	erase(first)
	third := grade()
	if once == 0 || asked.Load() != once {
		t.Errorf("the model was asked %d times, and then %d", once, asked.Load())
	}
	erase(second)
	erase(third)
	for _, path := range must(filepath.Glob(filepath.Join(workspace.TempDir(), "..", "state.sqlite*"))) {
		if bytes.Contains(must(os.ReadFile(path)), []byte(quote)) {
			t.Errorf("%s still has the reply", path)
		}
	}
}
