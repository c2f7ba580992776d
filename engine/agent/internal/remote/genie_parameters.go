package remote

import (
	"cmp"
	"strings"

	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/sqltext"
)

// parameter is a value that Genie gave a trusted query.
type parameter struct {
	Keyword string
	Value   *string // absent for NULL
	Type    string  `json:"sql_type"`
}

func (p parameter) sql() string {
	value := "NULL"
	if p.Value != nil {
		// Databricks escapes with a backslash, and reads a doubled quote as two texts.
		value = "'" + strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(*p.Value) + "'"
	}
	return "CAST(" + value + " AS " + cmp.Or(p.Type, "STRING") + ")"
}

// withValues fills in a query's :parameters, without which it could not be graded.
func withValues(sql string, parameters []parameter) string {
	values := map[string]string{}
	for _, p := range parameters {
		values[p.Keyword] = p.sql()
	}
	return spec.WithValues(sql, sqltext.Syntax{BackslashEscapes: true, DoubleQuotedStrings: true}, values)
}
