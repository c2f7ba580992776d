package audit

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
)

// What can come of an answer.
const (
	gaveRows  = "rows"
	empty     = "empty"
	failed    = "failed"
	cannotRun = "cannot_run" // here, which says nothing against the agent
	noSQL     = "no_sql"
)

// trial is what came of running an answer's query.
type trial struct {
	outcome, cause string
	reads          []source
	rowCount       int64

	// These are only for a contested answer.
	fingerprint string          // the same for the same rows in any order
	columns     []result.Column // of cells
	cells       string          // the rows as JSON lists of text, or empty if there are too many
}

// source is a table or a view.
type source struct{ catalog, name, kind string }

// try runs an answer's query. An error is the machine's or the caller's, never the query's.
func (a *auditor) try(ctx context.Context, answer *answer) error {
	answer.trial = trial{outcome: noSQL}
	if answer.sql == "" {
		return nil
	}
	err := a.run(ctx, answer)
	switch code := fault.CodeOf(err); {
	case err == nil:
		return nil
	case errors.Is(err, engine.ErrNoSQL):
		answer.outcome = noSQL
		return nil
	case code == fault.Unsupported, code == fault.NotFound && answer.catalog != "":
		answer.outcome = cannotRun
	case code != fault.Query && code != fault.Timeout:
		return err
	case answer.loggedRows != "": // it ran where it was logged
		answer.outcome = cannotRun
	default:
		answer.outcome = failed
	}
	answer.cause = causeOf(err)
	return nil
}

func (a *auditor) run(ctx context.Context, answer *answer) error {
	session, err := a.workspace.Session(ctx, cmp.Or(answer.catalog, a.Catalog), a.QuerySettings)
	if err != nil {
		return err
	}
	defer session.Close()
	statement, err := session.Prepare(ctx, answer.sql, a.Dialect)
	if err != nil {
		return err
	}
	tables, _ := session.TablesOf(statement)
	for _, table := range slices.Concat(statement.Views, tables) {
		name := strings.TrimPrefix(table.Schema+"."+table.Name, "main.")
		answer.reads = append(answer.reads, source{table.Catalog, name, cmp.Or(table.Kind, "table")})
	}
	measured, err := session.Trusted(ctx, measureSQL(statement, answer.isContested || answer.needsTodaysRows()))
	if err != nil {
		return err
	}
	count, filled, fingerprint, cells := measured[0][0], measured[0][1], measured[0][2], measured[0][3]
	answer.rowCount, _ = strconv.ParseInt(count.Text, 10, 64) // it is a count
	answer.fingerprint = count.Text + " " + fingerprint.Text
	if answer.isContested && !cells.Null && a.keptBytes.Add(int64(len(cells.Text))) <= mostInAllResults {
		answer.columns, answer.cells = statement.Columns, cells.Text
	}
	if filled.Text != "0" {
		answer.outcome = gaveRows
		if answer.needsTodaysRows() {
			answer.checkToday(ctx, rowsOf(statement.Columns, cells.Text))
		}
		return nil
	}
	answer.outcome = empty
	answer.cause, err = session.StaleData(ctx, statement)
	return err
}

// measureSQL reads every cell of a query in one pass, and stores none. It selects the number of rows, the number that
// are not all NULL, and with keep, their fingerprint and, if they are few, the rows.
func measureSQL(statement *engine.Statement, keep bool) string {
	const mostRows, longestRow = 2000, 16_000
	names := lists.Times(len(statement.Columns), func(i int) string { return fmt.Sprint("c", i) })
	isFilled := strings.Join(names, " IS NOT NULL OR ") + " IS NOT NULL"
	if !keep {
		return fmt.Sprintf("SELECT count(*), count(*) FILTER (%s), max(hash(%s))::VARCHAR, NULL::VARCHAR FROM %s",
			isFilled, strings.Join(names, ", "), statement.Relation())
	}
	return fmt.Sprintf(`
		SELECT count(*), count(*) FILTER (filled), sum(md5_number_lower(cells))::VARCHAR,
			CASE WHEN count(*) = 0 THEN '[]'
			WHEN count(*) <= %[1]d AND max(strlen(cells)) <= %[2]d AND sum(strlen(cells)) <= %[3]d
			THEN '[' || array_to_string(min(left(cells, %[2]d), %[1]d), ',') || ']' END
		FROM (SELECT %[4]s AS filled, to_json([%[5]s])::VARCHAR AS cells FROM %[6]s)`,
		mostRows, longestRow, mostInOneResult, isFilled, result.SelectList(statement.Columns), statement.Relation())
}

// keptRows returns the rows that the query gave, or nil if they were not kept.
func (t *trial) keptRows() *datasets.Rows { return rowsOf(t.columns, t.cells) }

func rowsOf(columns []result.Column, cells string) *datasets.Rows {
	var texts [][]*string
	if json.Unmarshal([]byte(cells), &texts) != nil {
		return nil
	}
	table := result.Table{Columns: columns}
	for _, row := range texts {
		table.Rows = append(table.Rows, lists.Map(row, func(text *string) result.Cell {
			return result.Cell{Text: *cmp.Or(text, new("")), Null: text == nil}
		}))
	}
	return table.Document().AsRows()
}

// hints differ between queries that have the same fault.
var hints = regexp.MustCompile(`(?s)[!.]?\s*(\n|Did you mean|Candidate ).*`)

// causeOf shortens an error to what it has in common with others of its kind.
func causeOf(err error) string {
	const longest = 240
	return phrase.Cut(strings.TrimRight(hints.ReplaceAllString(err.Error(), ""), ".! "), longest)
}
