package dialect

import (
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine/sqltext"
)

func TestTablesNameOnlyWhatExists(t *testing.T) {
	t.Parallel()
	for _, d := range registry[1:] {
		name := d.name
		table := readTable(name)
		for function, overloads := range table.functions {
			for _, o := range overloads {
				for _, missing := range missingNames(table, o) {
					t.Errorf("%s: %s uses %s, which does not exist", name, function, missing)
				}
			}
		}
	}
}

func missingNames(table *table, o *overload) (missing []string) {
	for _, token := range sqltext.DuckDB.Lex(o.body) {
		own, isHelper := strings.CutPrefix(token.Text, "_")
		if isHelper && primitives[token.Text] == nil && table.functions[token.Text] == nil && table.functions[own] == nil {
			missing = append(missing, token.Text)
		}
	}
	for _, p := range o.params {
		if p.kind != "" && p.kind != "same" && kindTypes[p.kind] == "" && table.functions["_as_"+p.kind] == nil {
			missing = append(missing, "the kind "+p.kind)
		}
	}
	return missing
}
