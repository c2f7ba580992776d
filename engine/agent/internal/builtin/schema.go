package builtin

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/planner"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/sqltext"
)

// Schema is an agent's definition set against the loaded data.
type Schema struct {
	*spec.Sources
	Warnings []string // what the definition names but cannot have; the agent works without it

	definition spec.Definition
	tables     []*table
	joins      []join
	planner    *planner.Planner // once it is loaded

	// These leave out what would tell the model of a hidden column.
	expressions []spec.Expression
	examples    []spec.Example
}

type table struct {
	engine.Table
	written string // the shortest name by which a query finds it
	about   spec.AgentTable
	columns []*column
	words   words
}

type column struct {
	name, kind string
	isMeasure  bool // of a metric view
	about      spec.AgentColumn
	values     []string // of a text column, from a sample of the rows
	phrases    []string // the stems of each value
	words      words
}

// Describe joins what a definition says of its tables to those that it may read.
func Describe(d spec.Definition, sources *spec.Sources) *Schema {
	s := &Schema{Sources: sources, Warnings: slices.Concat(sources.Missing, sources.Problems), definition: d}
	for _, loaded := range sources.Tables {
		var about spec.AgentTable
		if at := slices.IndexFunc(d.Tables, func(t spec.AgentTable) bool { return loaded.IsNamed(t.Name) }); at >= 0 {
			about = d.Tables[at]
		}
		s.add(loaded, about)
	}
	s.declareJoins(d.Joins)
	for _, e := range d.Expressions {
		if s.UsesHidden(e.SQL + "\n" + e.Filter) {
			s.warn("it is not told the term %s, as that uses a hidden column", e.Name)
		} else {
			s.expressions = append(s.expressions, e)
		}
	}
	s.examples = slices.DeleteFunc(slices.Clone(d.Examples), func(e spec.Example) bool { return s.UsesHidden(e.SQL) })
	return s
}

// IsEmpty reports whether the agent has no table to write a query on.
func (s *Schema) IsEmpty() bool { return s.tables == nil }

// query returns SQL that reads only what the agent may.
func (s *Schema) query(sql, dialect string) engine.Query {
	within := func() (*engine.Access, error) { return &s.Access, nil }
	return engine.Query{SQL: sql, Catalog: s.Catalog, Dialect: dialect, Within: within}
}

func (s *Schema) warn(format string, args ...any) {
	s.Warnings = append(s.Warnings, fmt.Sprintf(format, args...))
}

func (s *Schema) add(loaded engine.Table, about spec.AgentTable) {
	about.Description = cmp.Or(about.Description, loaded.Comment)
	t := &table{Table: loaded, written: written(loaded.Name), about: about}
	if t.Problem != "" {
		return
	}
	if t.isMetricView() && !canMeasure(s.definition.Dialect) {
		s.warn("metric view %s needs the dialect databricks or duckdb", t.Name)
		return
	}
	t.words = wordsOf(append([]string{loaded.Name}, about.Synonyms...)...)
	if loaded.Catalog != s.Catalog || loaded.HasNamesake {
		t.written = written(t.Catalog) + "." + written(t.Schema) + "." + t.written
	}
	for _, c := range loaded.Columns {
		t.columns = append(t.columns, &column{
			name: c.Name, kind: c.Type, isMeasure: slices.Contains(loaded.Measures, c.Name),
			about: spec.AgentColumn{Description: loaded.ColumnComments[c.Name]}, words: wordsOf(c.Name),
		})
	}
	for _, described := range about.Columns {
		if c := t.column(described.Name); c != nil {
			described.Description = cmp.Or(described.Description, c.about.Description)
			c.about = described
			c.words = wordsOf(append([]string{c.name}, described.Synonyms...)...)
		}
	}
	s.tables = append(s.tables, t)
}

func (s *Schema) table(name string) *table {
	return first(s.tables, func(t *table) bool { return t.IsNamed(name) })
}

func (t *table) column(name string) *column {
	return first(t.columns, func(c *column) bool { return strings.EqualFold(c.name, name) })
}

func first[T any](items []*T, wanted func(*T) bool) *T {
	if i := slices.IndexFunc(items, wanted); i >= 0 {
		return items[i]
	}
	return nil
}

var (
	plainName = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	keywords  = strings.Fields(`all and as asc by case check column default desc end from group having in is join left limit
		not null on or order right select table to union user using when where with`)
)

// written quotes a name only where it must, in the backticks that need no escape inside JSON.
func written(name string) string {
	switch {
	case plainName.MatchString(name) && !slices.Contains(keywords, strings.ToLower(name)):
		return name
	case strings.Contains(name, "`"):
		return sqltext.QuoteName(name)
	}
	return "`" + name + "`"
}

func (t *table) spell(c *column) string { return written(t.Name) + "." + written(c.name) }
