package judge

import (
	"maps"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge/internal/match"
)

// Options say how an answer is graded. They come in layers: the defaults, an agent's, a run's and a question's.
// A layer leaves empty what it does not choose, so an option is a pointer if false or 0 is a choice.
//
// A field here is a flag, a field of the HTTP API, and a line in a run's report and in a comparison of two.
type Options struct {
	Catalog string `json:"catalog,omitempty" doc:"The catalog to query (default the only one, else local)"`
	Dialect string `json:"dialect,omitempty" doc:"The SQL dialect"`
	engine.QuerySettings

	Rules        string `json:"rules,omitempty" doc:"The grading rules: standard, literal, genie, spider or bird"`
	Digits       int    `json:"digits,omitempty" minimum:"0" maximum:"15" doc:"Significant digits to which fractions must agree"`
	ExtraColumns string `json:"extra_columns,omitempty" doc:"For columns beyond those asked for: bad, review or allow"`
	Variants     *int   `json:"variants,omitempty" doc:"Data variants to try for lucky passes (default 8 under standard rules)"`
	SkipFixes    *bool  `json:"skip_fixes,omitempty" doc:"Do not look for the edits that would make a bad answer good"`
}

// Edition counts the changes of the standard rules that move scores. The first edition lives on as the literal rules.
const Edition = 2

// Defaults are the lowest layer. The catalog and the clock depend on the workspace, and the variants on the rules,
// so those are left empty.
func Defaults() Options {
	return Options{
		Dialect: "duckdb", QuerySettings: engine.QuerySettings{IgnoreCase: new(false)},
		Rules: "standard", Digits: match.DefaultDigits, ExtraColumns: "bad",
	}
}

const usualVariants = 8

// WithDefaults fills in what no layer has chosen. Only the standard rules look for lucky passes unasked.
func (o Options) WithDefaults() Options {
	o = o.Over(Defaults())
	if o.Rules == "standard" {
		return o.Over(Options{Variants: new(usualVariants)})
	}
	return o.Over(Options{Variants: new(0)})
}

// Over returns the options with those of a lower layer where they are empty. Parameters are taken one by one.
func (o Options) Over(lower Options) Options {
	if len(o.Parameters) > 0 && len(lower.Parameters) > 0 {
		own := o.Parameters
		o.Parameters = maps.Clone(lower.Parameters)
		maps.Copy(o.Parameters, own)
	}
	inherited := lower.All()
	for i, option := range o.All() {
		if option.value.IsZero() {
			option.value.Set(inherited[i].value)
		}
	}
	return o
}

// For returns the options of one question, whose own come first.
func (o Options) For(q datasets.Question) Options {
	own := Options{Catalog: q.Catalog, Digits: q.Digits, ExtraColumns: q.ExtraColumns}
	own.AsOf = q.AsOf
	own.Parameters = q.Parameters
	return own.Over(o)
}

// Query returns SQL to run under the options.
func (o Options) Query(sql string) engine.Query {
	return engine.Query{SQL: sql, Catalog: o.Catalog, Dialect: o.Dialect, QuerySettings: o.QuerySettings}
}

// Check refuses an option that is out of range. It is for options that have their defaults.
func (o Options) Check() error {
	const mostDigits, mostVariants = 15, 100 // a double holds 15 digits
	refuse := func(flag, format string, args ...any) error {
		return fault.Errorf(fault.Invalid, "%s is "+format, append([]any{fault.Option(flag)}, args...)...)
	}
	switch _, isRuleSet := ruleSets[o.Rules]; {
	case !isRuleSet:
		return refuse("rules", "standard, literal, genie, spider or bird: there is no rule set %q", o.Rules)
	case o.Digits < 1 || o.Digits > mostDigits:
		return refuse("digits", "a number from 1 to %d, such as 9", mostDigits)
	case *o.Variants < 0 || *o.Variants > mostVariants:
		return refuse("variants", "a number from 0 to %d, such as 8", mostVariants)
	case !slices.Contains(datasets.ExtraColumnRules, o.ExtraColumns):
		return refuse("extra-columns", "bad, review or allow, not %q", o.ExtraColumns)
	}
	return engine.CheckDialect(o.Dialect)
}
