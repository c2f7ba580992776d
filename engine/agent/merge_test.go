package agent_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
)

func definitionOf(text string) agent.Definition { return must(spec.Decode([]byte(text))) }

func TestMergingTwoEdits(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ base, mine, theirs, want, conflicts string }{
		"each adds one": {
			"instructions: [a]", "instructions: [a, mine]", "instructions: [a, theirs]", "instructions: [a, theirs, mine]", "",
		},
		"each adds the first": {"{}", "instructions: [mine]", "instructions: [theirs]", "instructions: [theirs, mine]", ""},
		"both add the same":   {"{}", "instructions: [a, b]", "instructions: [a]", "instructions: [a, b]", ""},
		"each rewords another": {
			"instructions: [a, b]", "instructions: [A, b]", "instructions: [a, B]", "instructions: [A, B]", "",
		},
		"each removes another": {"instructions: [a, b]", "instructions: [b]", "instructions: [a]", "{}", ""},
		"other parts": {
			"description: old", "description: new", "{description: old, dialect: postgres, connection: {command: [cat]}}",
			"{description: new, dialect: postgres, connection: {command: [cat]}}", "",
		},
		"ids were filled in meanwhile": {
			"benchmark: [{question: q}]", "{benchmark: [{question: q}], ignore_case: true}", "benchmark: [{id: x, question: q}]",
			"{benchmark: [{id: x, question: q}], ignore_case: true}", "",
		},
		"both reword one": {
			"instructions: [a, b]", "instructions: [mine, b, c]", "instructions: [theirs, b]", "instructions: [mine, b, c]",
			`{"part":"instructions","mine":"mine","theirs":"theirs"}`,
		},
		"one rewords what the other removes": {
			"instructions: [a, b]", "instructions: [A, b]", "instructions: [b]", "instructions: [b, A]",
			`{"part":"instructions","mine":"A"}`,
		},
		"both add an example for one question": {
			"{}", "examples: [{question: Q, sql: m}]", "examples: [{question: q, sql: t}]", "examples: [{question: Q, sql: m}]",
			`{"part":"examples","mine":{"question":"Q","sql":"m"},"theirs":{"question":"q","sql":"t"}}`,
		},
		"one clears a setting that the other changes": {
			"description: old", "{}", "description: new", "{}", `{"part":"description","theirs":"new"}`,
		},
	} {
		theirs := &agent.Version{Definition: definitionOf(test.theirs)}
		merged, conflicts, err := theirs.Merge(definitionOf(test.base), definitionOf(test.mine))
		if err != nil || asJSON(merged) != asJSON(definitionOf(test.want)) || asJSON(conflicts) != "["+test.conflicts+"]" {
			t.Errorf("%s gave %s with %s, %v", name, asJSON(merged), asJSON(conflicts), err)
		}
	}
}

func TestAMergeLosesNoNewText(t *testing.T) {
	t.Parallel()
	texts := rapid.SliceOfDistinct(rapid.SampledFrom(strings.Fields("a b c d e f")), rapid.ID)
	rapid.Check(t, func(t *rapid.T) {
		base, mine, theirs := texts.Draw(t, "base"), texts.Draw(t, "mine"), texts.Draw(t, "theirs")
		latest := &agent.Version{Definition: agent.Definition{Instructions: theirs}}
		merged, conflicts, err := latest.Merge(agent.Definition{Instructions: base}, agent.Definition{Instructions: mine})
		if err != nil {
			t.Fatal(err)
		}
		shown := asJSON(merged.Instructions) + asJSON(conflicts)
		for _, text := range slices.Concat(mine, theirs) {
			if !slices.Contains(base, text) && !strings.Contains(shown, asJSON(text)) {
				t.Fatalf("%s is lost: %s", text, shown)
			}
		}
	})
}
