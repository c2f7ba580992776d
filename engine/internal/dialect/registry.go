package dialect

import (
	"cmp"

	"github.com/dustin/go-humanize/english"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltext"
)

// registry is the one list of dialects. Flags, the API's description, the page and prompts derive theirs from it.
var registry = []*dialect{duckdb, databricks, tsql, sqlite, postgres}

var duckdb = &dialect{name: "duckdb", title: "DuckDB", native: true, syntax: sqltext.DuckDB}

// Info names a dialect.
type Info struct {
	Name  string `json:"name" doc:"As --dialect takes it"`
	Title string `json:"title" doc:"As people call it"`
}

// All lists the dialects, the default first.
func All() []Info {
	return lists.Map(registry, func(d *dialect) Info { return Info{d.name, d.title} })
}

// Choices lists the names for a sentence, as in "duckdb, tsql or sqlite".
func Choices() string {
	return english.WordSeries(lists.Map(registry, func(d *dialect) string { return d.name }), "or")
}

// named returns a dialect, or nil. "" is the default.
func named(name string) *dialect {
	return lists.Find(registry, func(d *dialect) bool { return d.name == cmp.Or(name, duckdb.name) })
}

// Syntax returns how the named dialect is split into tokens.
func Syntax(name string) (sqltext.Syntax, error) {
	d := named(name)
	if d == nil {
		return sqltext.Syntax{}, fault.Errorf(fault.Invalid, "there is no dialect %q: use %s", name, Choices())
	}
	return d.syntax, nil
}

// Constant returns a number, true, false or null as the named dialect spells it.
func Constant(name, constant string) string {
	return cmp.Or(named(name).spellings[constant], constant)
}
