package spec

import (
	"slices"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/sqltext"
)

// Settings returns some settings, with the agent's own where they have none.
func (d Definition) Settings(chosen engine.QuerySettings) engine.QuerySettings {
	if chosen.IgnoreCase == nil && d.IgnoreCase {
		chosen.IgnoreCase = new(true)
	}
	return chosen
}

// Query returns SQL to run as the agent's own would.
func (d Definition) Query(sql string, chosen engine.QuerySettings) engine.Query {
	return engine.Query{SQL: sql, Catalog: d.Catalog, Dialect: d.Dialect, QuerySettings: d.Settings(chosen)}
}

// Unfenced returns the definition with only the query of each example and ground truth that was pasted in a fence.
// Its questions lose any recorded answers.
func Unfenced(d Definition) Definition {
	d.Examples, d.Benchmark = slices.Clone(d.Examples), slices.Clone(d.Benchmark)
	for i, example := range d.Examples {
		d.Examples[i].SQL = engine.QueryIn(example.SQL)
	}
	for i, question := range d.Benchmark {
		d.Benchmark[i].ExpectedSQL = engine.QueryIn(question.ExpectedSQL)
		d.Benchmark[i].ClearAnswer()
	}
	return d
}

// WithValues writes SQL in place of each :name and @name that values has.
func WithValues(sql string, syntax sqltext.Syntax, values map[string]string) string {
	var edits []sqltext.Edit
	tokens := syntax.Lex(sql)
	for i := 2; i < len(tokens); i++ {
		before, mark, name := tokens[i-2], tokens[i-1], tokens[i]
		if !mark.Is(":", "@") || before.End() == mark.Start && (before.IsName() || before.Is(")", "]")) {
			continue // in details:region, the colon starts a path into JSON
		}
		value, known := values[name.Name()]
		if known {
			edits = append(edits, sqltext.Edit{Start: mark.Start, End: name.End(), Text: value})
		}
	}
	return sqltext.Apply(sql, edits)
}
