package builtin

import (
	"fmt"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/internal/dialect"
	"github.com/assay-eval/assay/engine/sqltext"
)

// withDefaults fills in the parameters that the model copied from an example, unless the question has values for them.
// They go into the text, as the query is later graded and kept without its example.
func (t *task) withDefaults(sql string, defaults datasets.Parameters) string {
	syntax, _ := dialect.Syntax(t.Dialect) // checked before the question was asked
	values := map[string]string{}
	for name, value := range defaults {
		values[name] = literal(value, syntax)
	}
	for name := range t.Settings.Parameters {
		delete(values, name)
	}
	filled := spec.WithValues(sql, syntax, values)
	if filled != sql {
		t.Record(spec.Step{Kind: "mend", Input: sql, Output: filled})
	}
	return filled
}

func literal(value any, syntax sqltext.Syntax) string {
	switch v := value.(type) {
	case nil:
		return "NULL"
	case string:
		return syntax.Quote(v)
	case []any:
		items := lists.Map(v, func(item any) string { return literal(item, syntax) })
		return strings.Join(items, ", ")
	}
	text := fmt.Sprint(value)
	if strings.HasPrefix(text, "-") {
		return "(" + text + ")" // after a minus it would start a comment
	}
	return text
}
