package plan

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
)

// firstRows is how much of a table shows what its columns are like. Keys, joins and NULLs are checked on all of it.
const firstRows = 50_000

// Data is some tables, with what an agent says about them.
type Data struct {
	Catalog, Dialect string
	Settings         engine.QuerySettings
	Tables           []engine.Table
	Joins            []Declared
	Terms            []Term // with only their Name, SQL and the SQL of Only
}

// Declared is a join of two tables, whose condition calls them by their names.
type Declared struct{ Left, Right, Condition string }

type learner struct {
	*Model
	workspace *engine.Workspace
	data      Data
}

// Learn makes a model of some data. Its queries pass the sandbox, so it knows only what the context may read.
func Learn(ctx context.Context, workspace *engine.Workspace, data Data) (*Model, error) {
	dialect, err := spellingOf(data.Dialect)
	if err != nil {
		return nil, err
	}
	l := learner{&Model{catalog: data.Catalog, dialect: dialect}, workspace, data}
	names := naming.WithoutPrefix(lists.Map(data.Tables, func(t engine.Table) string { return t.Name }))
	for i, source := range data.Tables {
		if err := l.addTable(ctx, newTable(source, names[i])); err != nil {
			return nil, err
		}
	}
	steps := []func(context.Context) error{l.declareJoins, l.findJoins, l.findPairedJoins, l.addTerms, l.findFiscal}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return l.Model, nil
}

func (l learner) note(format string, args ...any) {
	l.Notes = append(l.Notes, fmt.Sprintf(format, args...))
}

// IsQueryFault reports whether an error is that of one query, after which others may well work.
func IsQueryFault(err error) bool {
	return slices.Contains([]fault.Code{fault.Query, fault.Unsupported, fault.Limit, fault.Timeout}, fault.CodeOf(err))
}

// row returns the one row of a query in DuckDB's SQL.
func (l learner) row(ctx context.Context, format string, args ...any) ([]result.Cell, error) {
	query := engine.Query{SQL: fmt.Sprintf(format, args...), Catalog: l.data.Catalog, QuerySettings: l.data.Settings}
	table, err := l.workspace.Query(ctx, query)
	if err != nil {
		return nil, err
	}
	return table.Rows[0], nil
}

func newTable(source engine.Table, name string) *Table {
	t := &Table{Source: source}
	t.Noun, t.Plural = naming.Nouns(name)
	if !naming.IsClear(t.Noun) && isLabel(source.Comment) {
		t.Noun, t.Plural = naming.Nouns(source.Comment)
	}
	for i, name := range naming.WithoutPrefix(source.ColumnNames()) {
		c := &Column{Column: source.Columns[i], Table: t, Words: naming.Words(name)}
		if comment := source.ColumnComments[c.Name]; !naming.IsClear(c.Words) && !isKeyName(c.Words) && isLabel(comment) {
			c.Words = strings.TrimPrefix(naming.Words(comment), "the ")
		}
		t.Columns = append(t.Columns, c)
	}
	return t
}

// isLabel reports whether a comment is short enough to stand for a name.
func isLabel(comment string) bool {
	return comment != "" && len(strings.Fields(comment)) <= 5 && !strings.ContainsAny(comment, ",;:(=")
}

func (l learner) addTable(ctx context.Context, t *Table) error {
	if t.IsMetricView() && !l.dialect.hasMeasure {
		l.note("Metric view %s is left out, as this dialect has no MEASURE().", t.Source.Name)
		return nil
	}
	switch err := l.profile(ctx, t); {
	case err != nil && t.Source.Problem == "" && !IsQueryFault(err):
		return err
	case err != nil: // its reason can name what lies behind a view
		l.note("%s is left out, as it cannot be read.", t.Source.Name)
	case t.Rows == 0:
		l.note("%s is left out, as it has no rows.", t.Source.Name)
	default:
		l.Tables = append(l.Tables, t)
	}
	return nil
}

// stored returns the columns that have values, which the measures of a metric view do not.
func (t *Table) stored() []*Column {
	return lists.Filter(t.Columns, func(c *Column) bool { return !slices.Contains(t.Source.Measures, c.Name) })
}

// relation is the table for FROM. That of a metric view has each combination of its dimensions.
func (t *Table) relation() string {
	name := sqltext.QuoteName(t.Source.Catalog, t.Source.Schema, t.Source.Name)
	if !t.IsMetricView() {
		return name
	}
	return fmt.Sprintf("(SELECT %s FROM %s GROUP BY ALL)", cmp.Or(quoted(t.stored()...), "1"), name)
}

func quoted(columns ...*Column) string {
	return sqltext.QuoteNames(lists.Map(columns, func(c *Column) string { return c.Name }))
}

func (l learner) profile(ctx context.Context, t *Table) error {
	columns := t.stored()
	whole, first := "count(*)", "count(*)"
	for _, c := range columns {
		whole += fmt.Sprintf(", count(%s)", quoted(c))
		first += fmt.Sprintf(", count(DISTINCT %s), %s", quoted(c), c.probes())
	}
	ofAll, err := l.row(ctx, "SELECT %s FROM %s", whole, t.relation())
	if err != nil {
		return err
	}
	ofFirst, err := l.row(ctx, "SELECT %s FROM (SELECT * FROM %s LIMIT %d)", first, t.relation(), firstRows)
	if err != nil {
		return err
	}
	t.Rows = integer(ofAll[0])
	for i, c := range columns {
		c.HasNulls = integer(ofAll[i+1]) < t.Rows
		c.Distinct, c.Spread, c.Values = integer(ofFirst[3*i+1]), texts(ofFirst[3*i+2]), texts(ofFirst[3*i+3])
		c.Unique = c.Distinct == t.Rows
		if c.Distinct == firstRows && !c.HasNulls && (isKeyName(c.Words) || strings.HasSuffix(c.Words, "name")) {
			if c.Unique, err = l.areUnique(ctx, c); err != nil {
				return err
			}
		}
	}
	for _, c := range t.Columns {
		c.Role = roleOf(c)
	}
	t.Key = keyOf(t)
	if t.Key != nil && strings.HasSuffix(t.Noun, " record") && naming.IsClear(t.Key.stem()) && t.Key.Role == Text {
		t.Noun, t.Plural = naming.Nouns(t.Key.stem()) // its key says better what a row is
	}
	return nil
}

// probes returns SQL for a column's Spread and its Values. Text has a spread if it spells dates, as in SQLite.
func (c *Column) probes() string {
	const (
		quartiles = "quantile_disc(%s, [0, 0.25, 0.5, 0.75, 1])::VARCHAR[]"
		ifDates   = `if(bool_and(regexp_matches($::VARCHAR, '^\d{4}-\d\d-\d\d( |T|\z)')), %s, NULL)`
		ifFew     = "if(count(DISTINCT $) <= %d, list_sort(list(DISTINCT $::VARCHAR) FILTER ($ IS NOT NULL)), NULL)"
	)
	spread, values := "NULL", "NULL"
	switch kind := c.Kind(); {
	case kind == result.Date || kind == result.Timestamp:
		spread = fmt.Sprintf(quartiles, "$::DATE")
	case kind.IsNumber():
		spread = fmt.Sprintf(quartiles, "$")
	case kind == result.Text:
		spread = fmt.Sprintf(ifDates, fmt.Sprintf(quartiles, "left($::VARCHAR, 10)"))
		values = fmt.Sprintf(ifFew, mostGroups)
	}
	return strings.ReplaceAll(spread+", "+values, "$", quoted(c))
}

// areUnique reports whether no two rows share their values of some columns.
func (l learner) areUnique(ctx context.Context, columns ...*Column) (bool, error) {
	const query = "SELECT count(*) FROM (SELECT 1 FROM %s GROUP BY %s HAVING count(*) > 1)"
	repeated, err := l.row(ctx, query, columns[0].Table.relation(), quoted(columns...))
	return err == nil && integer(repeated[0]) == 0, err
}

func integer(cell result.Cell) int64 {
	n, _ := strconv.ParseInt(cell.Text, 10, 64)
	return n
}

func texts(list result.Cell) (items []string) {
	_ = json.Unmarshal([]byte(list.Text), &items) // NULL has none
	return items
}
