package outcome

import (
	"context"
	"fmt"

	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/judge/internal/match"
)

// guideRows is how many rows of a result steer a pick.
const guideRows = 50_000

// valuesIn is SQL for the text of each value in a struct, at any depth.
const valuesIn = "json_extract_string(to_json(%s), '$..*')"

// guideSQL keeps a result's values as an ENUM, which looks one up at once and sorts them as they came.
const guideSQL = `CREATE TEMP TYPE %s AS ENUM (
	SELECT value FROM (
		SELECT pos, unnest(parts) AS value, generate_subscripts(parts, 1) AS place
		FROM (SELECT pos, %s AS cells, %s AS parts FROM (FROM %s LIMIT %d)))
	WHERE value IS NOT NULL GROUP BY value ORDER BY min(row(pos, place)))`

// towards returns a key that favours the rows with most of a result's values, in the result's order,
// and then goes by another key. It need not be exact: whatever a key favours, the pick is a valid one.
func (s *Search) towards(ctx context.Context, aim match.Rows, then string) (string, error) {
	parts := "cells"
	for _, separator := range s.Choices.Separators {
		parts += " || flatten(list_transform(cells, lambda v: string_split(v, " + sqltext.QuoteValue(separator) + ")))"
	}
	guide := s.NewTable()
	cells := fmt.Sprintf(valuesIn, "row("+aim.Names()+")")
	if _, err := s.Query(ctx, guideSQL, guide, cells, parts, aim.From, guideRows); err != nil {
		return "", err
	}
	// The first value is no part of the row.
	found := fmt.Sprintf("list_transform("+valuesIn+"[2:], lambda v: enum_code(TRY_CAST(v AS %s))::BIGINT)", "tied", guide)
	return fmt.Sprintf("row(-list_count(%[1]s), list_max(%[1]s), %[2]s)", found, then), nil
}
