package engine

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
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
