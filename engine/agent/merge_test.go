package agent_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/enginetest"
)

func definitionOf(text string) agent.Definition { return must(spec.Decode([]byte(text))) }

var madeUpIDs = regexp.MustCompile(`,"instruction_ids":\{.*?\}|"id":"[ie]\w{10}",`)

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
		withoutIDs := func(value any) string { return madeUpIDs.ReplaceAllString(asJSON(value), "") }
		if err != nil || withoutIDs(merged) != asJSON(definitionOf(test.want)) ||
			withoutIDs(conflicts) != "["+test.conflicts+"]" {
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

// saved stores two definitions, as files give them, and returns their versions.
func saved(t *testing.T, first, edited agent.Definition) (base, theirs *agent.Version) {
	t.Helper()
	workspace := enginetest.Workspace(t)
	first.Name, edited.Name = "bot", "bot"
	base, _, err := agent.Import(t.Context(), workspace, first)
	if err == nil {
		theirs, _, err = agent.Import(t.Context(), workspace, edited)
	}
	if err != nil {
		t.Fatal(err)
	}
	return base, theirs
}

func told(instructions ...string) agent.Definition {
	return agent.Definition{Instructions: instructions}
}

func TestInstructionsMergeByWhatTheyAre(t *testing.T) {
	t.Parallel()
	const dollars, year, later = "Amounts are in dollars.", "The year starts in April.", "The year starts in May."
	for _, test := range []struct {
		mine, theirs agent.Definition
		want         string
	}{
		{told(year), told(later), "[" + later + "] 0"},
		{told(later), told(year), "[" + later + "] 0"},
		{told(year), told("Use fiscal years."), "[Use fiscal years.] 0"},
		{told(later, dollars), told(year, "Amounts are in euros."), "[" + later + " Amounts are in euros.] 0"},
		{told(dollars, later), told("The year starts in June."), "[" + later + "] 1"},
		{told(dollars, "No fiscal years."), told(dollars, "Use calendar quarters."), "[" + dollars + " No fiscal years.] 1"},
		{told(dollars), told(dollars, later), "[" + dollars + "] 1"},
	} {
		base, theirs := saved(t, told(dollars, year), test.theirs)
		merged, conflicts, err := theirs.Merge(base.Definition, test.mine)
		if got := fmt.Sprint(merged.Instructions, " ", len(conflicts)); got != test.want || err != nil {
			t.Errorf("%q and %q gave %s, %v", test.mine.Instructions, test.theirs.Instructions, got, err)
		}
	}
}

// With ids, no edit is too deep to be recognised.
func TestRandomEditsWithIDsLoseNothing(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 0))
	base, _ := saved(t, told("a", "b", "c", "d"), told())
	edit := func(mark string) (d agent.Definition, texts map[string]string) {
		d.InstructionIDs, texts = map[string]string{}, map[string]string{}
		for _, at := range random.Perm(4) {
			text := base.Definition.Instructions[at]
			id := base.Definition.InstructionIDs[text]
			if texts[id] = []string{text, text, mark + text, ""}[random.IntN(4)]; texts[id] != "" {
				d.Instructions, d.InstructionIDs[texts[id]] = append(d.Instructions, texts[id]), id
			}
		}
		return d, texts
	}
	for range 300 {
		mine, my := edit("my")
		theirs, their := edit("their")
		var want []string
		collisions := 0
		for text, id := range base.Definition.InstructionIDs {
			if my[id] != text && their[id] != text && my[id] != their[id] {
				collisions++
			}
			if kept := map[bool]string{true: their[id], false: my[id]}[my[id] == text]; kept != "" {
				want = append(want, kept)
			}
		}
		merged, conflicts, err := (&agent.Version{Definition: theirs}).Merge(base.Definition, mine)
		slices.Sort(want)
		if got := slices.Sorted(slices.Values(merged.Instructions)); !slices.Equal(got, want) || len(conflicts) != collisions {
			t.Fatalf("%q and %q gave %q, %d conflicts, %v", mine.Instructions, theirs.Instructions, got, len(conflicts), err)
		}
	}
}

func TestAnExampleMergesByField(t *testing.T) {
	t.Parallel()
	with := func(question, sql, guidance string) agent.Definition {
		return agent.Definition{Examples: []agent.Example{{Question: question, SQL: sql, Guidance: guidance}}}
	}
	base, theirs := saved(t, with("How many ships?", "FROM ships", ""), with("How many ships are there?", "FROM ships", "Count."))
	id := base.Definition.Examples[0].ID
	merged, conflicts, _ := theirs.Merge(base.Definition, with("How many ships?", "FROM fleet", ""))
	want := agent.Example{ID: id, Question: "How many ships are there?", SQL: "FROM fleet", Guidance: "Count."}
	if !reflect.DeepEqual(merged.Examples, []agent.Example{want}) || len(conflicts) > 0 {
		t.Errorf("got %+v and %s", merged.Examples, conflicts)
	}
	_, conflicts, _ = theirs.Merge(base.Definition, with("How many ships?", "FROM fleet", "Sum."))
	theirSide := `{"id":"` + id + `","question":"How many ships are there?","sql":"FROM fleet","guidance":"Count."}`
	if len(conflicts) != 1 || string(conflicts[0].Theirs) != theirSide {
		t.Errorf("the conflicts are %s", conflicts)
	}
}
