package agent_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/assay-eval/assay/engine/agent"
)

// An agent's file or a Genie space is refused, or is exported as YAML that reads back the same.
func FuzzAgentFiles(f *testing.F) {
	f.Add("name: a\ntables: [t, {name: u, synonyms: v, columns: [{name: c}]}]\n" +
		"instructions: &i \" no: x\"\nbenchmark:\n- {question: *i, ordered: yes, tags: [a]}\n")
	f.Add(`{"version": 2, "data_sources": {"tables": [{"identifier": "c.s.t", "description": ["a\n", "b"]}]},
		"instructions": {"example_question_sqls": [{"question": ["q"], "sql": ["SELECT :n"]}]},
		"benchmarks": {"questions": [{"id": "1", "question": ["q"], "answer": [{"format": "SQL", "content": ["SELECT 1"]}]}]}}`)
	path := filepath.Join(f.TempDir(), "agent.yaml")
	f.Fuzz(func(t *testing.T, text string) {
		export := func(file []byte) ([]byte, error) {
			if err := os.WriteFile(path, file, 0o600); err != nil {
				t.Fatal(err)
			}
			definition, _, err := agent.ReadFile(path)
			if err != nil {
				return nil, err
			}
			return (&agent.Version{Definition: definition}).YAML()
		}
		first, err := export([]byte(text))
		if err != nil {
			return
		}
		second, err := export(first)
		if err != nil || !bytes.Equal(first, second) {
			t.Errorf("%s\nwas read back as\n%s\n%v", first, second, err)
		}
	})
}
