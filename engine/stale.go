package engine

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/sqltext"
	"github.com/assay-eval/assay/engine/internal/sqltree"
	"github.com/assay-eval/assay/engine/result"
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
	tables := s.Reading(statement).Tables
	for _, columns := range s.clockFilters(statement.tree) {
		last, column, err := s.lastDate(ctx, tables, columns)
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

// clockFilters returns the names of the columns in each comparison that reads the clock.
func (s *Session) clockFilters(query sqltree.Node) (filters [][]string) {
	aliases := map[string][]sqltree.Node{}
	query.Walk(func(node sqltree.Node) bool {
		alias := strings.ToLower(node.Text("alias"))
		if alias != "" && node.Text("class") != "" {
			aliases[alias] = append(aliases[alias], node)
		}
		return true
	})
	query.Walk(func(node sqltree.Node) bool {
		matches := slices.Contains(patternFunctions, node.Text("function_name"))
		if !matches && !strings.HasPrefix(node.Text("type"), "COMPARE_") {
			return true
		}
		var columns []string
		clock := s.trace(node, aliases, &columns)
		if clock {
			filters = append(filters, columns)
		}
		return !clock // the comparisons inside it are a part of it
	})
	return filters
}

// trace adds the columns of an expression, also those behind its aliases, and reports whether it reads the clock.
func (s *Session) trace(expression sqltree.Node, aliases map[string][]sqltree.Node, columns *[]string) (clock bool) {
	expression.Walk(func(node sqltree.Node) bool {
		clock = clock || s.isClock(node)
		path := node.Texts("column_names")
		if len(path) == 0 {
			return true
		}
		name := strings.ToLower(path[len(path)-1])
		if slices.Contains(*columns, name) {
			return true
		}
		*columns = append(*columns, name)
		for _, aliased := range aliases[name] {
			clock = s.trace(aliased, aliases, columns) || clock
		}
		return true
	})
	return clock
}

// isClock goes by the tree and not by words, as a column may be called age or today.
func (s *Session) isClock(node sqltree.Node) bool {
	path := node.Texts("column_names")
	if len(path) == 1 {
		return slices.Contains(changingKeywords, strings.ToLower(path[0]))
	}
	function := strings.ToLower(node.Text("function_name"))
	if function == "age" {
		return len(node.Nodes("arguments")) == 1
	}
	return slices.Contains(clockWords, function) || s.scope.Macros[function]
}

// lastDate returns the latest date in the columns with those names, and the column that has it, or "" if none has dates.
func (s *Session) lastDate(ctx context.Context, tables []Table, names []string) (last time.Time, where string, err error) {
	for _, table := range tables {
		for _, column := range table.Columns {
			name := strings.ToLower(column.Name)
			date := dateIn(column)
			if date == "" || !slices.Contains(names, name) || birthDate.MatchString(name) {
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
			if err == nil && latest.After(last) {
				last, where = latest, table.Name+"."+column.Name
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
