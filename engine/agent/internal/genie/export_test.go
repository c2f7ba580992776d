package genie

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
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
		{"id": "1", "question": ["Why?"], "answer": [{"format": "SQL", "content": []}], "evaluation_note": ["Name a cause."]}]}}`

func TestAnImportedSpaceIsExportedInGeniesForm(t *testing.T) {
	t.Parallel()
	d, notes, err := Import([]byte(space))
	if err != nil || d.Benchmark[0].Note != "Name a cause." || len(notes) != 1 || !strings.Contains(notes[0], "no table") {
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
