package remote

import (
	"cmp"

	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/internal/dialect"
)

// parameter is a value that Genie gave a trusted query.
type parameter struct {
	Keyword string
	Value   *string // absent for NULL
	Type    string  `json:"sql_type"`
}

// withValues fills in a query's :parameters, without which it could not be graded.
func withValues(sql string, parameters []parameter) string {
	syntax, _ := dialect.Syntax("databricks") // there is such a dialect
	values := map[string]string{}
	for _, p := range parameters {
		value := "NULL"
		if p.Value != nil {
			value = syntax.Quote(*p.Value)
		}
		values[p.Keyword] = "CAST(" + value + " AS " + cmp.Or(p.Type, "STRING") + ")"
	}
	return spec.WithValues(sql, syntax, values)
}
