package engine

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// staleAfter is a month: a copy that is any older has lost a part of "last month".
const staleAfter = 31 * 24 * time.Hour

// lastDateSQL gives no row for a column without dates, and a real date in place of infinity.
const lastDateSQL = "SELECT least(max(%s), DATE '9999-12-31')::VARCHAR FROM %s HAVING count(%[1]s) > 0"

// birthDate names a column that ends long ago even in fresh data.
var birthDate = regexp.MustCompile(`birth|(^|[_ ])(dob|born)($|[_ ])`)

// StaleData returns a note if a query filters by the clock on dates that end long before it, else "".
func (s *Session) StaleData(ctx context.Context, statement *Statement) (string, error) {
	if !*s.clockStopped {
		return "", nil
	}
	instant, err := s.workspace.Instant(s.settings.AsOf)
	if err != nil {
		return "", err
	}
	tables, _ := s.TablesOf(statement)
	for _, columns := range s.clockFilters(statement) {
		isFiltered := func(table Table, name string) bool {
			return slices.ContainsFunc(columns, func(c sqltree.Node) bool {
				return sqltree.SameName(c.ColumnName(), name) && s.mayBeOf(statement.Tree, c, table)
			})
		}
		last, column, err := s.lastDate(ctx, tables, isFiltered)
		if code := fault.CodeOf(err); code == fault.Query || code == fault.Timeout {
			return "", nil // a note is not worth failing the query for
		}
		if err != nil {
			return "", err
		}
		if column != "" && instant.Sub(last) > staleAfter {
			return fmt.Sprintf("The data ends on %s (%s), but the clock that filters it says %s: give --as-of %[1]s.",
				last.Format(time.DateOnly), column, instant.Format(time.DateOnly)), nil
		}
	}
	return "", nil
}

// mayBeOf reports whether a query's column can be one of a table, as others may have a column of the same name.
func (s *Session) mayBeOf(tree, column sqltree.Node, table Table) bool {
	path := column.ColumnPath()
	var sources []sqltree.Node
	for _, query := range tree.Find(sqltree.OfKind(sqltree.SelectQuery)) {
		if query.FindOwn(column.Same) == nil {
			continue
		}
		for from := range query.From().Above(sqltree.SelectQuery) {
			isMeant := len(path) == 1 || sqltree.SameName(path[len(path)-2], cmp.Or(from.Alias(), from.TableName()))
			if isMeant && from.Is(sqltree.BaseTable, sqltree.DerivedTable) {
				sources = append(sources, from)
			}
		}
	}
	if sources == nil { // it is of a query around its own
		return true
	}
	followed := map[string]bool{}
	for i := 0; i < len(sources); i++ {
		for _, read := range sources[i].Find(sqltree.OfKind(sqltree.BaseTable)) {
			name := strings.ToLower(read.TableName())
			if found, err := s.scope.Table(read.Path()); err == nil && found.Is(table) {
				return true
			} else if !followed[name] {
				followed[name] = true
				sources = append(sources, tree.Find(func(n sqltree.Node) bool { return sqltree.SameName(n.CTEName(), name) })...)
			}
		}
	}
	return false
}

// lastDate returns the latest date in some columns, and the column that has it, or "" if none has dates.
func (s *Session) lastDate(
	ctx context.Context, tables []Table, picks func(table Table, column string) bool,
) (last time.Time, where string, err error) {
	for _, table := range tables {
		for _, column := range table.Columns {
			name := strings.ToLower(column.Name)
			date := dateIn(column)
			if date == "" || !picks(table, name) || birthDate.MatchString(name) {
				continue
			}
			from, _ := s.scope.Locate(table)
			rows, err := s.Trusted(ctx, fmt.Sprintf(lastDateSQL, date, from))
			if err != nil {
				return time.Time{}, "", err
			}
			if len(rows) == 0 {
				continue
			}
			latest, err := time.Parse(time.DateOnly, rows[0][0].Text)
			if err == nil && latest.After(last) && s.scope.Reaches(table) {
				last = latest
				where = table.Name + "." + column.Name
			}
		}
	}
	return last, where, nil
}

// dateIn returns SQL for the date in a column, or "" if its type holds none. SQLite keeps dates as ISO text.
func dateIn(column result.Column) string {
	name := sqltext.QuoteName(column.Name)
	switch column.Kind() {
	case result.Date, result.Timestamp:
		return name + "::DATE"
	case result.Text:
		return fmt.Sprintf("CASE WHEN %s::VARCHAR LIKE '____-__-__%%' THEN TRY_CAST(left(%[1]s::VARCHAR, 10) AS DATE) END", name)
	}
	return ""
}
