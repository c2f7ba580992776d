package judge_test

import (
	"context"
	"flag"
	"os"
	"runtime"
	"sync"
	"testing"

	"github.com/assay-eval/assay/engine"
)

// sharedDir holds sharedCafe, once a test has asked for it.
var sharedDir string

func TestMain(m *testing.M) {
	// The command line is parsed later, so -rapid.seed still gives another seed.
	for name, value := range map[string]string{"rapid.seed": "20261225", "rapid.checks": "25", "rapid.nofailfile": "true"} {
		_ = flag.Set(name, value)
	}
	m.Run()
	if sharedDir != "" {
		workspace, err := openShared()
		if err == nil {
			_ = workspace.Close()
		}
		_ = os.RemoveAll(sharedDir)
	}
}

var openShared = sync.OnceValues(func() (workspace *engine.Workspace, err error) {
	sharedDir, err = os.MkdirTemp("", "assay-judge-test")
	if err != nil {
		return nil, err
	}
	return loadCafe(sharedDir, engine.Options{Workers: runtime.GOMAXPROCS(0)})
})

func loadCafe(dir string, options engine.Options) (*engine.Workspace, error) {
	workspace, err := engine.Open(dir, options)
	if err != nil {
		return nil, err
	}
	_, err = workspace.Load(context.Background(), []string{"testdata/cafe"}, engine.LoadOptions{})
	return workspace, err
}

// sharedCafe has the tables of testdata/cafe. A test must not change its data.
func sharedCafe(t *testing.T) *engine.Workspace {
	t.Helper()
	workspace, err := openShared()
	if err != nil {
		t.Fatal(err)
	}
	return workspace
}

// openCafe returns a cafe of the test's own.
func openCafe(t *testing.T, options engine.Options) *engine.Workspace {
	t.Helper()
	workspace, err := loadCafe(t.TempDir(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = workspace.Close() })
	return workspace
}
