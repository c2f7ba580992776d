package questions_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/enginetest"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/questions"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// bot is an agent in a workspace of its own.
type bot struct {
	*testing.T
	workspace *engine.Workspace
	name      string
}

func newBot(t *testing.T) bot {
	t.Helper()
	return bot{t, enginetest.Workspace(t), ""}.another("bot")
}

func (b bot) another(name string) bot {
	b.name = name
	if _, _, err := agent.Import(b.Context(), b.workspace, agent.Definition{Name: name}); err != nil {
		b.Fatal(err)
	}
	return b
}

func (b bot) latest() *agent.Version {
	return must(agent.Get(b.Context(), b.workspace, b.name, agent.Sandbox, 0))
}

func (b bot) question(id string) datasets.Question {
	all := b.latest().Definition.Benchmark
	return all[datasets.Places(all)[id]]
}

func (b bot) read(sheet string) *datasets.Benchmark {
	path := filepath.Join(b.TempDir(), "sheet.csv")
	must(0, os.WriteFile(path, []byte(sheet), 0o600))
	return must(datasets.ReadBenchmark(path, datasets.Options{}))
}

func (b bot) importing(sheet string, options questions.ImportOptions, guard questions.Guard) (*questions.Outcome, error) {
	return questions.Import(b.Context(), b.workspace, b.name, b.read(sheet), options, guard)
}

func (b bot) imports(sheet string) *questions.Outcome {
	return must(b.importing(sheet, questions.ImportOptions{}, questions.Guard{}))
}

// edits changes a question as the latest version has it.
func (b bot) edits(id string, change func(*questions.Draft)) (*questions.Outcome, error) {
	draft := questions.Draft{Question: b.question(id)}
	change(&draft)
	return questions.Replace(b.Context(), b.workspace, b.name, id, draft, questions.Guard{})
}

// holds checks each question's words, query, group and conversation.
func (b bot) holds(want ...string) {
	b.Helper()
	var got []string
	for _, q := range b.latest().Definition.Benchmark {
		got = append(got, strings.Join([]string{q.Question, q.ExpectedSQL, q.Group, q.Conversation}, "|"))
	}
	if !slices.Equal(got, want) {
		b.Errorf("the benchmark has\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func (b bot) refuses(code fault.Code, words string) func(*questions.Outcome, error) {
	return func(_ *questions.Outcome, err error) {
		b.Helper()
		if fault.CodeOf(err) != code || !strings.Contains(err.Error(), words) {
			b.Errorf("got %v, want %s: %s", err, code, words)
		}
	}
}
