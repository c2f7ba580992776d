package agent_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
)

const secret = "s3cret/value+1"

// TestMain sets the variables that the agents' files name, as a test that sets its own cannot run in parallel.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{
		"BOT_PASS": secret, "BOT_TOKEN": secret, "UNNAMED": "s3cret too", "HUNTER_TOKEN": "hunter2-hunter2",
	} {
		must(0, os.Setenv(name, value))
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newWorkspace(t *testing.T, options engine.Options) *engine.Workspace {
	t.Helper()
	workspace := must(engine.Open(t.TempDir(), options))
	t.Cleanup(func() { _ = workspace.Close() })
	return workspace
}

func fileWith(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func importText(t *testing.T, workspace *engine.Workspace, text string) (*agent.Version, error) {
	t.Helper()
	definition, _, err := agent.ReadFile(fileWith(t, "bot.yaml", text))
	if err != nil {
		return nil, err
	}
	version, _, err := agent.Import(t.Context(), workspace, definition)
	return version, err
}

// connect imports an agent from outside assay.
func connect(t *testing.T, workspace *engine.Workspace, text string) *agent.Client {
	t.Helper()
	return must(agent.Connect(t.Context(), workspace, must(importText(t, workspace, text)), ""))
}

func asJSON(value any) string { return string(must(json.Marshal(value))) }

func wantIn(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("%s\nis not in\n%.3000s", want, got)
		}
	}
}

func TestAnyTextSurvivesExportAndImport(t *testing.T) {
	t.Parallel()
	pieces := rapid.SampledFrom([]string{
		" ", "\n", "\t", "\r", "a", "é", "#", ": ", "- ", "null", "~", "1e3", "no", "<<", "'", `"`, `\`, "|", "---",
		"\u0085", "\u2028", "\x00", "😀", "2024-01-01",
	})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 6).Draw(t, "text"), "")
		d := agent.Definition{
			Name: "bot", Description: text, Instructions: []string{text},
			Tables:    []spec.AgentTable{{Name: text, Synonyms: []string{text}}},
			Benchmark: []datasets.Question{{Question: text, Ordered: new(true)}},
		}
		exported := must((&agent.Version{Definition: d}).YAML())
		if back, err := spec.Decode(exported); err != nil || !reflect.DeepEqual(back, d) {
			t.Fatalf("%s\ncame back as %+v, %v", exported, back, err)
		}
	})
}

func TestFilesThatAreRefused(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	const web = "connection: {url: 'http://bot.invalid', "
	aliasBomb := "description: &a " + strings.Repeat("x", 1e5) + "\ninstructions: [" + strings.Repeat("*a, ", 1000) + "]"
	for text, want := range map[string]string{
		aliasBomb:                      "limit of 64 MB",
		"":                             "no agent in it",
		"name: a\n---\nname: b":        "more than one document",
		"name: a b":                    "needs a name",
		"name: a\ninstrucions: x":      `line 2: unknown key "instrucions"`,
		"tables:\n- name: t\n  x: 1":   `line 3: unknown key "x"`,
		"examples: [{question: Hi}]":   "item 1 of examples needs question and sql",
		"dialect: oracle":              "no dialect",
		"connection: {}":               "either command",
		"connection: {url: 'ftp://x'}": "starts with https://",
		"benchmark: [{id: a, question: A}, {id: a, question: B}]":      "same id",
		"connection: {command: bot --key hunter2}":                     "line 1: a list belongs here",
		"connection: {command: [bot, --api-key, hunter2]}":             "passes a secret",
		"connection: {command: [bot, --password=hunter2]}":             "passes a secret",
		"connection: {url: 'http://me:hunter2@bot.invalid'}":           "environment variable",
		"connection: {url: 'http://bot.invalid?api_key=hunter2'}":      "environment variable",
		web + "token: hunter2}":                                        "environment variable",
		web + "token_env: hunter2}":                                    "never its value",
		web + "headers: {X-Api-Key: hunter2}}":                         "environment variable",
		web + "token_env: HUNTER_TOKEN}\ndescription: hunter2-hunter2": "holds a token",
	} {
		_, err := importText(t, workspace, text)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter") {
			t.Errorf("%.80q gave %v, want %s", text, err, want)
		}
	}
	if stored := must(agent.List(t.Context(), workspace)); len(stored) > 0 {
		t.Errorf("stored %v", stored)
	}
}

func TestGenieExports(t *testing.T) {
	t.Parallel()
	space := string(must(os.ReadFile("testdata/space.json")))
	for name, text := range map[string]string{
		"Ferry trips.json": space,
		"reply.json":       asJSON(map[string]string{"space_id": "1", "title": "Ferry Trips", "serialized_space": space}),
	} {
		definition, notes, err := agent.ReadFile(fileWith(t, name, text))
		if err != nil {
			t.Fatal(err)
		}
		got := string(must((&agent.Version{Definition: definition}).YAML()))
		if got != string(must(os.ReadFile("testdata/space.yaml"))) {
			t.Errorf("%s became\n%s", name, got)
		}
		wantIn(t, strings.Join(notes, "\n"),
			"view add FILE.yaml --name sea.ops.load", "function sea.ops.knots", "config.theme (1)")
	}
}

func TestAGenieBundle(t *testing.T) {
	t.Parallel()
	definition, notes, err := agent.ReadFile(fileWith(t, "genie.yml", `
variables: {catalog: {default: sea}, schema: {description: Where}}
resources:
  genie_spaces:
    ferries:
      title: Ferry Trips
      warehouse_id: ${var.warehouse_id}
      serialized_space:
        version: 2
        data_sources:
          tables:
            - identifier: ${var.catalog}.${var.schema}.trips`))
	if err != nil || len(notes) != 1 {
		t.Fatal(notes, err)
	}
	wantIn(t, asJSON(definition)+notes[0], `"ferry-trips"`, `"sea.${var.schema}.trips"`, "no default for ${var.schema}")
}
