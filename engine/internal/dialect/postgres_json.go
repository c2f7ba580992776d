package dialect

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/assay-eval/assay/engine/sqltree"
)

// jsonContains is _json_contains(json, constant), PostgreSQL's @>. DuckDB's own would look at every depth.
func jsonContains(t *translator, args []*expr) *expr {
	part := args[1]
	for part.node.Is(sqltree.Cast) {
		part = t.finish(part.node.HeldChild())
	}
	text, constant := part.literal()
	var wanted any
	if !constant || json.Unmarshal([]byte(text), &wanted) != nil {
		return t.untranslatable("it can look in JSON only for a valid constant")
	}
	found := t.containsJSON(args[0], wanted)
	switch wanted.(type) {
	case map[string]any, []any:
	default: // at the top only, an array contains its plain values
		found = t.fill("a OR b", found, t.containsJSON(args[0], []any{wanted}))
	}
	return t.fill("CASE WHEN a IS NOT NULL THEN coalesce(b, false) END", args[0], found)
}

func (t *translator) containsJSON(value *expr, wanted any) *expr {
	var tests []*expr
	switch wanted := wanted.(type) {
	case map[string]any:
		tests = append(tests, t.fill("json_type(a) = 'OBJECT'", value))
		for _, key := range slices.Sorted(maps.Keys(wanted)) {
			tests = append(tests, t.containsJSON(t.apply("_member", value, t.string(key)), wanted[key]))
		}
	case []any:
		tests = append(tests, t.fill("json_type(a) = 'ARRAY'", value))
		for _, element := range wanted {
			matches := &expr{arity: 1, call: func(args []*expr) *expr { return t.containsJSON(args[0], element) }}
			tests = append(tests, t.fill("len(list_filter(json_extract(a, '$[*]'), lambda x: b(x))) > 0", value, matches))
		}
	default:
		text, _ := json.Marshal(wanted) // it was just read from JSON
		return t.apply("_same_json", value, t.fill("CAST(a AS JSON)", t.string(string(text))))
	}
	return t.conjunction(sqltree.And, tests)
}
