package postgres

import (
	"context"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/engine/internal/duck"
)

// shape is what only the values of a column tell, as its declared type leaves it open.
type shape struct {
	fewestDimensions, mostDimensions int // of arrays; 0 for one that is not numbered from 1
	wholeDigits, scale               int // of numerics, at most
	notFinite                        bool
	padded                           bool
}

// survey finds the shapes of all columns in one reading of the staged rows.
func survey(ctx context.Context, db *duck.DB, columns []Column, staged string) ([]shape, error) {
	shapes := make([]shape, len(columns))
	var measures []string
	var fields []any
	measure := func(sql string, field any) {
		measures = append(measures, sql)
		fields = append(fields, field)
	}
	for i, c := range columns {
		s, text := &shapes[i], StagedName(i)
		if c.isArray {
			dimensions := fmt.Sprintf("(length(%[1]s) - length(ltrim(%[1]s, '['))) FILTER (%[1]s <> '[]')", text)
			measure("coalesce(min"+dimensions+", 1)", &s.fewestDimensions)
			measure("coalesce(max"+dimensions+", 1)", &s.mostDimensions)
		}
		if c.isNumeric() {
			measure(c.largest(text, "length(ltrim(split_part(%s, '.', 1), '-0'))"), &s.wholeDigits)
			measure(c.largest(text, "length(split_part(%s, '.', 2))"), &s.scale)
			measure(c.largest(text, "%s IN ('NaN', 'Infinity', '-Infinity')"), &s.notFinite)
		}
		if c.base == "bpchar" {
			measure(c.largest(text, "ends_with(%s, ' ')"), &s.padded)
		}
	}
	if len(measures) == 0 {
		return shapes, nil
	}
	rows, err := db.Query(ctx, "SELECT "+strings.Join(measures, ", ")+" FROM "+staged)
	if err != nil {
		return nil, err
	}
	for i, field := range fields {
		_, _ = fmt.Sscan(rows[0][i].Text, field) // a column with no values gives NULL, which leaves it zero
	}
	return shapes, nil
}

// largest is SQL for the largest measure of any value in a column, or of any item of its arrays.
func (c Column) largest(text, measure string) string {
	if !c.isArray {
		return "max(" + fmt.Sprintf(measure, text) + ")"
	}
	items := "regexp_extract_all(" + text + `, '"([^"]*)"', 1)`
	return "max(list_max(list_transform(" + items + ", lambda item: " + fmt.Sprintf(measure, "item") + ")))"
}
