package dialect

import (
	"maps"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltree"
)

// column is a column of a table or of a query's result.
type column struct {
	name   string
	value  *expr  // gives its type and tag
	table  string // the name that qualifies it; "" for the shared column of a USING join
	origin node   // the select item that made it, untranslated
}

// source is one table of a FROM clause.
type source struct {
	name    string
	columns []*column
	open    bool // its columns are not known
	stored  node // the table itself, if it is a loaded one
	scalar  bool // it is a function's one column, for which its name can stand
}

// aliasRule says whether a clause sees the aliases of the select list.
type aliasRule int

const (
	noAliases aliasRule = iota
	columnsFirst
	aliasesFirst
)

// scope is what a name can mean at one place in the query.
type scope struct {
	parent    *scope
	ctes      map[string]*source
	sources   []*source
	variables map[string]*expr // of lambdas

	items   []node // the select items, untranslated
	visible int    // how many of them lend their alias
	rule    aliasRule
	lateral bool // the place is the select list itself

	grouped map[*column]bool
	keys    map[int]bool      // the select items that GROUP BY names by position or alias
	bare    func(*expr) *expr // picks a value for a column that is neither grouped nor aggregated
	used    map[*source]bool
}

func (s scope) seeing(rule aliasRule, visible int) *scope {
	s.rule = rule
	s.visible = visible
	return &s
}

func (s scope) withBare(bare func(*expr) *expr) *scope {
	s.bare = bare
	return &s
}

func (s *scope) inAggregate() *scope {
	inside := s.inWindow().withBare(nil)
	inside.rule = min(inside.rule, columnsFirst)
	return inside
}

func (s *scope) inWindow() *scope {
	if s.lateral {
		return s.seeing(noAliases, 0)
	}
	return s
}

func (s scope) withVariables(names []string, values []*expr) *scope {
	variables := map[string]*expr{}
	maps.Copy(variables, s.variables)
	for i, name := range names {
		variables[strings.ToLower(name)] = values[i]
	}
	s.variables = variables
	return &s
}

func (s *scope) cte(name string) *source {
	for ; s != nil; s = s.parent {
		if found := s.ctes[strings.ToLower(name)]; found != nil {
			return found
		}
	}
	return nil
}

func isNamed(name string) func(*source) bool {
	return func(from *source) bool { return strings.EqualFold(from.name, name) }
}

func (s *scope) sourceNamed(name string) *source {
	for ; s != nil; s = s.parent {
		if at := slices.IndexFunc(s.sources, isNamed(name)); at >= 0 {
			return s.sources[at]
		}
	}
	return nil
}

func namesOf(columns []*column) []string {
	return lists.Map(columns, func(c *column) string { return c.name })
}

func columnNamed(columns []*column, name string) int {
	return slices.IndexFunc(columns, func(c *column) bool { return strings.EqualFold(c.name, name) })
}

// find returns the column that names begins with, and how many of the names that takes.
func (s *scope) find(names []string) (*column, int) {
	for taken := min(len(names), 4); taken > 0; taken-- {
		for _, from := range s.sources {
			if taken > 1 && !strings.EqualFold(from.name, names[taken-2]) {
				continue
			}
			if i := columnNamed(from.columns, names[taken-1]); i >= 0 {
				if s.used != nil {
					s.used[from] = true
				}
				return from.columns[i], taken
			}
		}
	}
	return nil, 0
}

func aliasIndex(items []node, name string) int {
	return slices.IndexFunc(items, func(item node) bool { return name != "" && strings.EqualFold(item.Alias(), name) })
}

// column translates a name, which may go on into the fields of a struct.
func (t *translator) column(n node, s *scope) *expr {
	names := n.ColumnPath()
	open := false
	for at := s; at != nil; at = at.parent {
		if e, taken := t.resolve(names, at); e != nil {
			for _, field := range names[taken:] {
				e = t.apply("_field", e, t.string(field))
			}
			return e
		}
		open = open || slices.ContainsFunc(at.sources, func(from *source) bool { return from.open })
	}
	if open {
		return reference(unknown(), names...)
	}
	return t.unresolved(n, names, s)
}

// namesPerStep makes a search of the names in scope cost steps, so that a huge query hits the budget instead of taking minutes.
const namesPerStep = 32

func (t *translator) resolve(names []string, s *scope) (*expr, int) {
	if variable := s.variables[strings.ToLower(names[0])]; variable != nil {
		return variable, 1
	}
	width := s.visible
	for _, from := range s.sources {
		width += 1 + len(from.columns)
	}
	t.steps += width / namesPerStep
	found, taken := s.find(names)
	item := aliasIndex(s.items[:s.visible], names[0])
	if item >= 0 && s.rule != noAliases && (found == nil || s.rule == aliasesFirst && taken == 1 && !s.grouped[found]) {
		return t.expr(s.items[item], t.itemScope(s, item)), 1
	}
	if found == nil {
		return nil, 0
	}
	path := names[:taken]
	if taken > 2 && !s.repeats(found.table) {
		path = path[taken-2:] // the schema may go by another name here
	}
	return t.columnValue(found, path, s), taken
}

func (s *scope) repeats(table string) bool {
	first := slices.IndexFunc(s.sources, isNamed(table))
	return slices.ContainsFunc(s.sources[first+1:], isNamed(table))
}

func (t *translator) columnValue(c *column, path []string, s *scope) *expr {
	e := t.applyIfAny("_column", reference(c.value, path...))
	if s.bare != nil && !s.grouped[c] {
		return t.applyIfAny("_column", s.bare(e).like(e))
	}
	return e
}

// itemScope is the scope of the select item at an index.
func (t *translator) itemScope(s *scope, index int) *scope {
	item := s.seeing(t.aliasesIn.items, index)
	item.lateral = true
	if s.keys[index] {
		item.bare = nil
	}
	return item
}

// unresolved translates a name that is no column.
func (t *translator) unresolved(n node, names []string, s *scope) *expr {
	name := strings.Join(names, ".")
	switch {
	case len(names) == 1 && t.isDoubleQuoted(n):
		return t.string(name)
	case t.table.entries["constants"][strings.ToLower(name)] != "":
		return t.apply(t.table.entries["constants"][strings.ToLower(name)])
	case t.tablesAreValues && s.sourceNamed(name) != nil:
		return t.wholeRow(s.sourceNamed(name), s)
	case aliasIndex(s.items, name) >= 0:
		return t.wrong("there is no column %s: %s does not let this part of a query use an alias from its select list",
			name, t.title)
	case t.itemsNamedByText && mayNameItem(name, s):
		return t.untranslatable("%s may be the name that it makes up for an item of a select list", name)
	case slices.ContainsFunc(s.sources, isNamed(name)):
		return t.wrong("there is no column %s, only a table of that name", name)
	}
	t.noteMissing("column", name)
	return reference(unknown(), names...) // DuckDB's own complaint lists the likely columns
}

// wholeRow translates a table's name where a value should stand.
func (t *translator) wholeRow(from *source, s *scope) *expr {
	if !from.scalar {
		return t.unsupported("the whole row of %s as a value", from.name)
	}
	return t.column(sqltree.Column(from.name, from.columns[0].name), s)
}
