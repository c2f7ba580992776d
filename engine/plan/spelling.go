package plan

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
)

// spelling is what a dialect writes in its own way.
type spelling struct {
	syntax      sqltext.Syntax
	quotes      string          // around a name
	date        string          // a format for a date's text
	year, month string          // formats for a date
	starts      map[Part]string // formats for the day on which a date's month, week or day begins, if not the usual

	hasMeasure, hasBooleans bool
	hasTop                  bool // in place of LIMIT
	foldsNames              bool // a bare name is read in lower case
	roundsAverage           bool // that of integers is an integer
	marksUnicode            bool // N'text'
	mixesTypes              bool // text equals the number that it spells
	datesAreText            bool
	lacksSchemas            bool
}

var spellings = map[string]spelling{
	"duckdb": {
		quotes: `""`, date: "DATE '%s'", year: "YEAR(%s)", month: "MONTH(%s)",
		hasMeasure: true, hasBooleans: true, mixesTypes: true,
	},
	"databricks": {quotes: "``", date: "DATE '%s'", year: "YEAR(%s)", month: "MONTH(%s)", hasMeasure: true, hasBooleans: true},
	"tsql": {
		quotes: "[]", date: "'%s'", year: "YEAR(%s)", month: "MONTH(%s)", hasTop: true, roundsAverage: true, marksUnicode: true,
		starts: map[Part]string{
			Month: "CAST(DATETRUNC(month, %s) AS DATE)", Week: "CAST(DATETRUNC(iso_week, %s) AS DATE)",
		},
	},
	"postgres": {
		quotes: `""`, date: "DATE '%s'", year: "EXTRACT(YEAR FROM %s)", month: "EXTRACT(MONTH FROM %s)",
		hasBooleans: true, foldsNames: true,
	},
	"sqlite": {
		quotes: `""`, date: "'%s'", lacksSchemas: true, datesAreText: true, mixesTypes: true,
		year: "CAST(strftime('%%Y', %s) AS INTEGER)", month: "CAST(strftime('%%m', %s) AS INTEGER)",
		starts: map[Part]string{Month: "DATE(%s, 'start of month')", Week: "DATE(%s, 'weekday 0', '-6 days')", Day: "DATE(%s)"},
	},
}

func spellingOf(dialect string) (s spelling, err error) {
	s = spellings[strings.ToLower(cmp.Or(dialect, engine.Dialects()[0].Name))]
	s.syntax, err = engine.SyntaxOf(dialect)
	return s, err
}

var (
	plainName = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	number    = regexp.MustCompile(`^-?\d*\.?\d+$`)
	// reserved has the words that any of the dialects refuses as a bare name.
	reserved = strings.Fields(`add all alter analyse analyze and anti any array as asc asof at authorization backup begin between
		binary both break browse bulk by cascade case cast check close clustered collate collation column commit compute
		constraint contains continue convert create cross current current_date current_time current_timestamp current_user
		cursor database declare default deferrable delete deny desc describe disk distinct distributed do double drop dump else
		end escape except exec execute exists exit external false fetch file filter for foreign freeze from full function glob
		goto grant group having identity if ilike in index initially inner insert intersect into is isnull join key kill lambda
		lateral leading left like limit load merge minus national natural not nothing notnull null of off offset on only open
		option or order outer over overlaps percent pivot placing plan positional precision primary print proc procedure
		public qualify read references restore restrict return returning revert revoke right rollback rowcount rule save schema
		select semi session_user set show similar some statistics summarize symmetric system_user table tablesample then time to
		top trailing tran transaction trigger true truncate union unique unpivot update use user using values variadic varying
		verbose view when where while window with within`)
)

// name quotes a name only where it must.
func (s spelling) name(name string) string {
	lower := strings.ToLower(name)
	if plainName.MatchString(name) && !slices.Contains(reserved, lower) && (name == lower || !s.foldsNames) {
		return name
	}
	opening, closing := s.quotes[:1], s.quotes[1:]
	return opening + strings.ReplaceAll(name, closing, closing+closing) + closing
}

// value writes a constant for a column of some kind. What is not plainly a number or a flag is text.
func (s spelling) value(kind result.Kind, text string) string {
	switch {
	case kind.IsNumber() && number.MatchString(text):
		return text
	case kind == result.Boolean && s.hasBooleans:
		return map[bool]string{true: "TRUE", false: "FALSE"}[text == "true"]
	case kind == result.Boolean:
		return map[bool]string{true: "1", false: "0"}[text == "true"]
	case s.marksUnicode && utf8.RuneCountInString(text) < len(text):
		return "N" + s.syntax.Quote(text)
	}
	return s.syntax.Quote(text)
}

// tableName has as few parts as the table's own engine needs.
func (m *Model) tableName(t *Table) string {
	source, s := t.Source, m.dialect
	isUsual := s.lacksSchemas || slices.Contains([]string{"main", "public", "dbo"}, source.Schema)
	switch {
	case !strings.EqualFold(source.Catalog, m.catalog):
		return s.name(source.Catalog) + "." + s.name(source.Schema) + "." + s.name(source.Name)
	case source.HasNamesake || !isUsual:
		return s.name(source.Schema) + "." + s.name(source.Name)
	}
	return s.name(source.Name)
}
