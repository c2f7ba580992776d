package genie

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
)

const space = `{"version": 2,
	"config": {"sample_questions": [
		{"question": ["E?"]}, {"question": ["D?"]}, {"question": ["C?"]}, {"question": ["B?"]}, {"question": ["A?"]}]},
	"instructions": {"join_specs": [{"left": {"identifier": "a"}, "right": {"identifier": "b"}, "comment": ["Owners."],
		"sql": ["a.b = b.id", "--rt=FROM_RELATIONSHIP_TYPE_MANY_TO_ONE--"]}],
		"example_question_sqls": [{"question": ["Trips?"], "sql": ["SELECT :ship, :zip"], "parameters": [
			{"name": "ship", "type_hint": "INTEGER", "default_value": {"values": ["7"]}},
			{"name": "zip", "type_hint": "STRING", "default_value": {"values": ["1234"]}}]}]},
	"benchmarks": {"questions": [
		{"id": "0123456789abcdef0123456789abcdef", "question": ["Why?"],
			"answer": [{"format": "SQL", "content": []}], "evaluation_note": ["Name a cause."]}]}}`

func TestAnImportedSpaceIsExportedInGeniesForm(t *testing.T) {
	t.Parallel()
	d, notes, err := Import([]byte(space))
	if err != nil || d.Benchmark[0].Note != "Name a cause." || len(notes) != 0 || d.Tables == nil {
		t.Fatalf("got %+v, %q, %v", d, notes, err)
	}
	if got := d.Examples[0].Parameters.String(); got != `ship=7; zip="1234"` {
		t.Errorf("the example's defaults are %s", got)
	}
	text, err := Export(d)
	want := `"sql":["a.b = b.id","--rt=FROM_RELATIONSHIP_TYPE_MANY_TO_ONE--"]`
	if err != nil || !strings.Contains(string(text), want) {
		t.Fatalf("%s lacks %s: %v", text, want, err)
	}
	if again, _, err := Import(text); err != nil || !reflect.DeepEqual(again, d) {
		t.Errorf("it came back as %+v, %v", again, err)
	}
	var exported object
	if err := json.Unmarshal(text, &exported); err != nil {
		t.Fatal(err)
	}
	var ids []string
	for _, question := range exported.child("config").children("sample_questions") {
		ids = append(ids, question.text("id"))
	}
	if !slices.IsSorted(ids) || len(strings.Join(ids, "")) != 5*32 {
		t.Errorf("the ids are %s", ids)
	}
}

func TestAnyAgentIsExportedByGeniesRulesAndComesBack(t *testing.T) {
	t.Parallel()
	d := spec.Definition{
		Dialect:      "databricks",
		Tables:       []spec.AgentTable{{Name: "trips"}, {Name: "ships"}},
		Instructions: spec.Texts{strings.Repeat("Be brief, é.\n", 3000) + "Please.", "Use knots."},
		Joins:        []spec.Join{{Left: "trips", Right: "ships", Condition: "trips.ship = ships.id"}},
		Expressions:  []spec.Expression{{Name: "Net tons", SQL: "sum(tons)"}},
		Benchmark:    []datasets.Question{{ID: "a", Question: "A?", ExpectedSQL: "SELECT 1"}, {ID: "b", Question: "B?"}},
	}
	text, err := Export(d)
	var space object
	if err != nil || json.Unmarshal(text, &space) != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`"tables":[{"identifier":"ships"},{"identifier":"trips"}]`, `"alias":"net_tons"`,
		`"sql":["trips.ship = ships.id","--rt=FROM_RELATIONSHIP_TYPE_MANY_TO_MANY--"]`, `[{"content":[],"format":"SQL"}]`,
	} {
		if !strings.Contains(string(text), want) {
			t.Errorf("the space lacks %s", want)
		}
	}
	instructions := space.child("instructions").children("text_instructions")
	if pieces := instructions[0].texts("content"); len(instructions) != 1 || len(pieces) != 2 || len(pieces[0]) > 25_000 {
		t.Errorf("there are %d instructions, the first in %d pieces", len(instructions), len(pieces))
	}
	questions := space.child("benchmarks").children("questions")
	if first, second := questions[0].text("id"), questions[1].text("id"); first >= second || !hexID.MatchString(first) {
		t.Errorf("the ids are %s and %s", first, second)
	}
	again, _, err := Import(text)
	Restore(&again, d)
	if err != nil || !reflect.DeepEqual(again, d) {
		t.Errorf("it came back as %.60v, %v", again, err)
	}
}
