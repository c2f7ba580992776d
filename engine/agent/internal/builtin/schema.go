package builtin

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/sqltext"
)

// Schema is an agent's definition set against the loaded data.
type Schema struct {
	Catalog  string
	Access   engine.Access
	Warnings []string // what the definition names but the data lacks; the agent works without it

	dialect string
	tables  []*table
	joins   []join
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

// Resolve finds the agent's tables and functions. A table that is not loaded is an error.
func Resolve(ctx context.Context, workspace *engine.Workspace, d spec.Definition, catalog string) (*Schema, error) {
	catalog, _, err := workspace.DataVersion(ctx, catalog)
	if err != nil {
		return nil, err
	}
	if catalog == "" {
		return nil, fault.Errorf(fault.NotFound, "it has no data: use assay load, and set catalog in its file")
	}
	loaded, err := workspace.Tables(ctx, catalog)
	if err != nil {
		return nil, err
	}
	s := &Schema{Catalog: catalog, dialect: d.Dialect}
	if len(d.Tables) == 0 {
		for _, t := range loaded {
			s.add(t, spec.AgentTable{}, loaded)
		}
	}
	for _, about := range d.Tables {
		among := loaded
		parts := strings.Split(about.Name, ".")
		if len(parts) == 3 && !strings.EqualFold(parts[0], catalog) {
			among, err = workspace.Tables(ctx, parts[0])
			if err != nil {
				return nil, err
			}
		}
		found := slices.DeleteFunc(slices.Clone(among), func(t engine.Table) bool { return !t.IsNamed(about.Name) })
		if len(found) == 0 && about.MetricView {
			s.warn("metric view %s is not in catalog %s: use assay view add FILE.yaml --name %[1]s", about.Name, catalog)
			continue
		}
		if len(found) == 0 {
			return nil, fault.Errorf(fault.NotFound,
				"its table %s is not in catalog %s: use assay load, or correct the name", about.Name, catalog)
		}
		if len(found) > 1 {
			return nil, fault.Errorf(fault.Invalid,
				"its table %s is in several schemas: write it as %s.%s", about.Name, found[0].Schema, found[0].Name)
		}
		s.add(found[0], about, loaded)
	}
	if s.tables == nil && s.Warnings != nil {
		return nil, fault.Errorf(fault.NotFound, "it has nothing to read, as %s", s.Warnings[0])
	}
	s.findJoins(d.Joins)
	return s, s.findFunctions(ctx, workspace, d.Functions)
}

func (s *Schema) warn(format string, args ...any) {
	s.Warnings = append(s.Warnings, fmt.Sprintf(format, args...))
}

func (s *Schema) add(loaded engine.Table, about spec.AgentTable, neighbours []engine.Table) {
	s.Access.Tables = append(s.Access.Tables, loaded)
	about.Description = cmp.Or(about.Description, loaded.Comment)
	t := &table{Table: loaded, written: written(loaded.Name), about: about}
	if t.Problem != "" {
		s.warn("%s", t.Problem)
		return
	}
	if t.isMetricView() && !canMeasure(s.dialect) {
		s.warn("metric view %s needs the dialect databricks or duckdb", t.Name)
		return
	}
	t.words = wordsOf(append([]string{loaded.Name}, about.Synonyms...)...)
	hasNamesake := slices.ContainsFunc(neighbours, func(other engine.Table) bool {
		return strings.EqualFold(other.Name, t.Name) && other.Schema != t.Schema
	})
	if loaded.Catalog != s.Catalog || hasNamesake {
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
		} else {
			s.warn("table %s has no column %s", t.Name, described.Name)
		}
	}
	s.tables = append(s.tables, t)
}

func (s *Schema) findFunctions(ctx context.Context, workspace *engine.Workspace, names []string) error {
	saved, err := workspace.Functions(ctx, s.Catalog)
	for _, name := range names {
		i := slices.IndexFunc(saved, func(f engine.Function) bool { return strings.EqualFold(f.Name, name) })
		if i >= 0 {
			s.Access.Functions = append(s.Access.Functions, saved[i])
		} else {
			s.warn("function %s is not saved in catalog %s", name, s.Catalog)
		}
	}
	return err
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
