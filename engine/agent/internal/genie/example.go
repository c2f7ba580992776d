package genie

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
)

var (
	numberType = regexp.MustCompile(`(?i)int|long|decimal|double|float|num`)
	numberText = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?$`)
)

func (im *importer) readExample(source object) {
	example := spec.Example{Question: source.text("question"), SQL: source.text("sql"), Guidance: source.text("usage_guidance")}
	defaults := map[string]any{}
	for _, p := range source.children("parameters") {
		name, kind, about := p.text("name"), p.text("type_hint"), p.text("description")
		// A space that assay exported has this advice already.
		advice := fmt.Sprintf("Put a value in place of :%s (", name)
		if !strings.Contains(example.Guidance, advice) {
			example.Guidance = joinLines([]string{example.Guidance, advice + kind + "). " + about})
		}
		values := lists.Map(p.child("default_value").texts("values"), func(text string) any { return defaultValue(text, kind) })
		if len(values) == 1 {
			defaults[name] = values[0]
		} else if len(values) > 1 {
			defaults[name] = values
		}
	}
	if len(defaults) > 0 {
		document, _ := json.Marshal(defaults) // texts, valid numbers and booleans
		if err := json.Unmarshal(document, &example.Parameters); err != nil {
			im.note("Left out the default values of the example %q: %s.", example.Question, err)
			example.Parameters = nil
		}
	}
	im.Examples = append(im.Examples, example)
}

// defaultValue gives a type to a value, which Genie always writes as text.
func defaultValue(text, kind string) any {
	truth, err := strconv.ParseBool(text)
	switch {
	case strings.EqualFold(kind, "BOOLEAN") && err == nil:
		return truth
	case numberType.MatchString(kind) && numberText.MatchString(text):
		return json.Number(text)
	}
	return text
}

// parameterSpecs is the reverse of what readExample does with default values. Genie has none for NULL.
func parameterSpecs(defaults datasets.Parameters) []object {
	return each(slices.Sorted(maps.Keys(defaults)), func(name string) object {
		values, isList := defaults[name].([]any)
		if !isList {
			values = []any{defaults[name]}
		}
		kind := "STRING"
		texts := []string{}
		for _, value := range values {
			switch value.(type) {
			case nil:
				continue
			case json.Number:
				kind = "DECIMAL"
			case bool:
				kind = "BOOLEAN"
			}
			texts = append(texts, fmt.Sprint(value))
		}
		return object{"id": nil, "name": name, "type_hint": kind, "default_value": object{"values": texts}}
	})
}
