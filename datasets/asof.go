package datasets

import (
	"fmt"
	"regexp"
	"time"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/datasets/tables"
)

// daySerial is how a spreadsheet shows a recent date once its cell has lost its format.
var daySerial = regexp.MustCompile(`^\d{5}([.,]\d+)?$`)

// parseAsOf returns a date or time in ISO 8601.
func parseAsOf(text string) (string, error) {
	text = phrase.OneLine(text)
	if text == "" {
		return "", nil
	}
	if daySerial.MatchString(text) {
		return "", fmt.Errorf("%s looks like a spreadsheet's count of days: format the cell as a date, or write 2025-10-20", text)
	}
	day, err := time.Parse("20060102", text)
	if err == nil {
		return day.Format(time.DateOnly), nil
	}
	return tables.ISODate(text)
}

// Instant reads an as_of, of a file or a flag. One with no offset is in the zone, and a date is its midnight.
func Instant(asOf string, zone *time.Location) (instant time.Time, err error) {
	iso, err := parseAsOf(asOf)
	if err != nil {
		return instant, err
	}
	for _, layout := range []string{time.RFC3339, time.DateOnly, "2006-01-02T15:04:05"} {
		if instant, err = time.ParseInLocation(layout, iso, zone); err == nil {
			return instant.In(zone), nil
		}
	}
	return instant, fmt.Errorf("%s is not a date: write it as 2025-10-20 or 2025-10-20T14:30:00", grid.Excerpt(asOf))
}
