package view

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/dialect"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
)

// Metric views are Databricks' own, and so always in its dialect.
const databricks = "databricks"

var syntax, _ = dialect.Syntax(databricks)

func quote(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

// bracket keeps a comment at the end of an expression from hiding what follows.
func bracket(sql string) string { return "(" + sql + "\n)" }

// Join is a join of a metric view, with queries in Databricks' dialect that count the rows before and after it.
type Join struct{ Name, Before, After string }

// sources are the source of a metric view and the tables that are joined to it.
//
// Expressions call a column customer.nation.name, which SQL cannot give as a table's alias. So each column
// gets one long name, which expressions are rewritten to use. The first table that has a column also lends its bare name.
type sources struct {
	prepare   Prepare
	mentioned map[string]bool // every name in the view's expressions, so that no other column is carried along
	tables    []source
	longNames []string
	owners    map[string]string // the long name behind each bare one, in lower case
	from      string            // the FROM clause so far
	joins     []Join
}

type source struct {
	spellings [][]string // what may stand before its columns; the first is its full path
	columns   []string
}

func (s source) longName(column string) string {
	return "_" + strings.Join(s.spellings[0], ".") + "." + column
}

func readSources(ctx context.Context, prepare Prepare, doc document) (*sources, error) {
	s := &sources{prepare: prepare, mentioned: map[string]bool{}, owners: map[string]string{}}
	s.mention(doc.Filter)
	for _, f := range doc.fields() {
		s.mention(f.Expr)
	}
	s.mentionJoins(doc.Joins)
	spellings := [][]string{{"source"}}
	if path := tableName(doc.Source); path != nil {
		spellings = append(spellings, path[len(path)-1:])
	}
	var err error
	if s.from, err = s.add(ctx, doc.Source, spellings); err != nil {
		return nil, err
	}
	return s, s.join(ctx, doc.Joins, s.tables[0], nil)
}

func (s *sources) mention(expression string) {
	for _, token := range syntax.Lex(expression) {
		s.mentioned[strings.ToLower(token.Name())] = true
	}
}

func (s *sources) mentionJoins(joins []joinEntry) {
	for _, j := range joins {
		s.mention(j.On)
		for _, column := range j.Using {
			s.mention(quote(strings.Trim(column, "`")))
		}
		s.mentionJoins(j.Joins)
	}
}

// tableName returns the parts of a source that is a name, and nil for a query.
func tableName(source string) []string {
	tokens := syntax.Lex(source)
	if path := sqltext.DottedName(tokens); 2*len(path)-1 == len(tokens) {
		return path
	}
	return nil
}

// add returns a table or query as an item for FROM, with its columns under their long names.
func (s *sources) add(ctx context.Context, written string, spellings [][]string) (string, error) {
	relation := written + "\n"
	if tableName(written) == nil {
		relation = bracket(sqltext.Reader{SQL: written, Rest: sqltext.TrimSemicolons(syntax.Lex(written))}.Text())
	}
	all, err := s.prepare(ctx, "SELECT * FROM "+relation, databricks)
	if err != nil {
		return "", err
	}
	table := source{spellings: spellings}
	items := []string{"1 AS " + quote(table.longName(""))} // as no column need be mentioned
	for _, column := range result.Names(all.Columns) {
		lower := strings.ToLower(column)
		if !s.mentioned[lower] {
			continue
		}
		table.columns = append(table.columns, column)
		s.longNames = append(s.longNames, table.longName(column))
		items = append(items, quote(column)+" AS "+quote(table.longName(column)))
		if s.owners[lower] == "" {
			s.owners[lower] = table.longName(column)
			items = append(items, quote(column))
		}
	}
	s.tables = append(s.tables, table)
	return fmt.Sprintf("(SELECT %s FROM %s) AS _table%d", strings.Join(items, ", "), relation, len(s.tables)), nil
}

func (s *sources) join(ctx context.Context, joins []joinEntry, parent source, above []string) error {
	for _, j := range joins {
		if err := j.check(); err != nil {
			return fmt.Errorf("join %s: %w", j.Name, err)
		}
		path := append(slices.Clip(above), j.Name)
		relation, err := s.add(ctx, j.Source, [][]string{path, {j.Name}})
		if err != nil {
			return fmt.Errorf("join %s: %w", j.Name, err)
		}
		table := s.tables[len(s.tables)-1]
		condition, err := s.condition(j, parent, table)
		if err != nil {
			return fmt.Errorf("join %s: %w", j.Name, err)
		}
		before := s.from
		s.from += " LEFT JOIN " + relation + " ON " + condition
		s.joins = append(s.joins, Join{j.Name, "SELECT count(*) FROM " + before, "SELECT count(*) FROM " + s.from})
		if err := s.join(ctx, j.Joins, table, path); err != nil {
			return err
		}
	}
	return nil
}

func (j joinEntry) check() error {
	switch {
	case j.Name == "" || j.Source == "" || (j.On == "") == (len(j.Using) == 0):
		return fault.Errorf(fault.Query, "it needs a name, a source, and either on or using")
	case !strings.EqualFold(cmp.Or(j.Cardinality, "many_to_one"), "many_to_one"):
		return fault.Errorf(fault.Unsupported, "assay cannot follow the cardinality %s", j.Cardinality)
	}
	return unknownKey(j.Other, "rely", "comment")
}

func (s *sources) condition(j joinEntry, parent, table source) (string, error) {
	if j.On != "" {
		// Here a bare name means the joined table's column first, and a short name the nearest table.
		nearest := slices.Concat([]source{table, parent}, s.tables)
		return bracket(rewrite(j.On, nearest, &table)), nil
	}
	var tests []string
	for _, column := range j.Using {
		column = strings.Trim(column, "`")
		if !contains(parent.columns, column) || !contains(table.columns, column) {
			return "", fault.Errorf(fault.Query, "using needs a column %s on both sides", column)
		}
		tests = append(tests, quote(parent.longName(column))+" = "+quote(table.longName(column)))
	}
	return strings.Join(tests, " AND "), nil
}

// rewrite gives an expression's qualified columns their long names, and also the bare ones of bare, which may be nil.
func rewrite(expression string, tables []source, bare *source) string {
	tokens := syntax.Lex(expression)
	var edits []sqltext.Edit
	for at := 0; at < len(tokens); at++ {
		path := sqltext.DottedName(tokens[at:])
		if path == nil {
			continue
		}
		name, parts := longNameOf(path, tables)
		isCall := at+1 < len(tokens) && tokens[at+1].Is("(")
		if parts == 0 && bare != nil && !isCall && contains(bare.columns, path[0]) {
			name, parts = bare.longName(path[0]), 1
		}
		if parts > 0 && !subqueryReads(tokens, path[0]) {
			edits = append(edits, sqltext.Replace(tokens[at], tokens[at+2*parts-2], quote(name)))
		}
		at += 2*len(path) - 2
	}
	return sqltext.Apply(expression, edits)
}

// longNameOf returns the column that a path starts with, and how many parts of the path that takes.
// A table's full path goes before the other spellings of any.
func longNameOf(path []string, tables []source) (string, int) {
	for spelling := range 2 {
		for _, table := range tables {
			prefix := table.spellings[min(spelling, len(table.spellings)-1)]
			n := len(prefix)
			if len(path) > n && slices.EqualFunc(path[:n], prefix, strings.EqualFold) && contains(table.columns, path[n]) {
				return table.longName(path[n]), n + 1
			}
		}
	}
	return "", 0
}

// subqueryReads reports whether an expression has a subquery that may have a table of that name, which then hides ours.
func subqueryReads(tokens []sqltext.Token, name string) bool {
	if !sqltext.Has(tokens, "SELECT") {
		return false
	}
	for at, token := range tokens {
		if token.Names(name) && (at+1 == len(tokens) || !tokens[at+1].Is(".")) {
			return true
		}
	}
	return false
}
