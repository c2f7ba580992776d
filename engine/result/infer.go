package result

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

// spelling is a type, and how its values are written.
type spelling struct {
	duckType string
	fits     func(text string) bool
}

func matches(pattern string) func(string) bool { return regexp.MustCompile(pattern).MatchString }

var isoTime = regexp.MustCompile(`^\d{4}-\d\d-\d\d` +
	`([ T]([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,9})?(Z|[+-][01]\d(:?[0-5]\d)?)?)?)?$`)

func isDate(text string) bool {
	_, err := time.Parse(time.DateOnly, text)
	return err == nil
}

func isTime(text string) bool { return isoTime.MatchString(text) && isDate(text[:len(time.DateOnly)]) }

func isLocalTime(text string) bool {
	return isTime(text) && !strings.ContainsAny(text[len(time.DateOnly):], "Z+-")
}

// spellings go from the narrowest. A number with a leading zero is a code, and one too long for any integer an id.
var spellings = []spelling{
	{"BOOLEAN", matches(`^(?i:true|false)$`)},
	{"BIGINT", matches(`^-?(0|[1-9]\d{0,17})$`)},
	{"HUGEINT", matches(`^-?(0|[1-9]\d{0,37})$`)},
	{"DOUBLE", matches(`^-?((0|[1-9]\d{0,37})(\.\d+)?([eE][+-]?\d{1,2}|[eE][+-][12]\d\d)?|nan|NaN|inf|Infinity)$`)},
	{"DATE", isDate},
	{"TIMESTAMP", isLocalTime},
	{"TIMESTAMPTZ", isTime},
}

// TypeOf returns the DuckDB type of a column of JSON values. It goes by their spelling,
// as warehouses send numbers and dates as text. A column of only NULL is text.
func TypeOf(rows [][]any, column int) string {
	left := slices.Clone(spellings)
	seen := false
	for _, row := range rows {
		if cell := CellOf(row[column]); !cell.Null {
			seen = true
			left = slices.DeleteFunc(left, func(s spelling) bool { return !s.fits(cell.Text) })
		}
	}
	if !seen || len(left) == 0 {
		return "VARCHAR"
	}
	return left[0].duckType
}
