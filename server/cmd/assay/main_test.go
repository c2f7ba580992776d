package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/assay-eval/assay/engine/model/modeltest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"assay": main}) }

// The scripts in testdata use the command line as a person does.
func TestScripts(t *testing.T) {
	runScripts(t, "testdata", "127.0.0.1:0", "") // nothing can listen there
}

func TestScriptsWithARealModel(t *testing.T) {
	runScripts(t, "testdata/real-model", os.Getenv("OLLAMA_HOST"), modeltest.RealModel(t))
}

func runScripts(t *testing.T, folder, ollamaHost, model string) {
	_, agreeable := modeltest.Serve(t, func(string) modeltest.Reply { return modeltest.Reply{Content: `{"verdict": "yes"}`} })
	testscript.Run(t, testscript.Params{
		Dir: folder,
		Setup: func(env *testscript.Env) error {
			env.Setenv("OLLAMA_HOST", ollamaHost)
			env.Setenv("AGREEABLE_OLLAMA", agreeable.URL)
			env.Setenv("MODEL", model)
			env.Setenv("LLAMA_CPP", os.Getenv("ASSAY_TEST_MODEL_URL"))
			env.Setenv("POSTGRES", os.Getenv("ASSAY_TEST_POSTGRES"))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Condition: func(name string) (bool, error) {
			variables := map[string]string{"postgres": "ASSAY_TEST_POSTGRES", "llamacpp": "ASSAY_TEST_MODEL_URL"}
			return os.Getenv(variables[name]) != "", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs a command that must end with the given status.
func exits(script *testscript.TestScript, _ bool, args []string) {
	status := 0
	if exit, ok := errors.AsType[*exec.ExitError](script.Exec(args[1], args[2:]...)); ok {
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		script.Fatalf("exit status %d, want %s", status, args[0])
	}
}
