package datasets_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/assay-eval/assay/datasets"
)

// TestQuestionFiles runs testdata/questions.txtar, whose first lines say how to write a case.
func TestQuestionFiles(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/questions.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var inputs []txtar.File
	for _, file := range archive.Files {
		name, isWant := strings.CutPrefix(file.Name, "want: ")
		if !isWant {
			inputs = append(inputs, file)
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir()) // so that messages have the files' bare names
			for _, input := range inputs {
				write(t, input.Name, string(input.Data))
			}
			b, err := datasets.ReadBenchmark(inputs[0].Name, datasets.Options{})
			if err == nil && len(inputs) > 1 {
				err = b.AddAnswers(inputs[1].Name, datasets.Options{})
			}
			if got := describe(b, err); got != string(file.Data) {
				t.Errorf("got\n%swant\n%s", got, file.Data)
			}
		})
		inputs = nil
	}
}

func describe(b *datasets.Benchmark, err error) string {
	if err != nil {
		return fmt.Sprintf("error: %v\n", err)
	}
	var out strings.Builder
	for _, q := range b.Questions {
		if len(q.ID) > 10 {
			q.ID = "" // a default id
		}
		line, _ := json.Marshal(q)
		fmt.Fprintf(&out, "%s\n", line)
	}
	if b.Answered {
		out.WriteString("answered\n")
	}
	for _, note := range b.Notes {
		fmt.Fprintf(&out, "note: %s\n", note)
	}
	return out.String()
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, name, text string, opts datasets.Options) (*datasets.Benchmark, error) {
	t.Helper()
	return datasets.ReadBenchmark(write(t, filepath.Join(t.TempDir(), name), text), opts)
}
