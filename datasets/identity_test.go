package datasets_test

import (
	"strings"
	"testing"
	"time"

	"github.com/assay-eval/assay/datasets"
)

func TestWordingKeepsWhatChangesTheMeaning(t *testing.T) {
	t.Parallel()
	for pair, same := range map[[2]string]bool{
		{"What is revenue?", " what  is REVENUE"}:            true,
		{"Café “Nord”, in 2024.", "cafe\u0301 nord in 2024"}: true,
		{"Above .5", "Above 5"}:                              false,
		{"Above -5", "Above 5"}:                              false,
		{"Above 5%", "Above 5"}:                              false,
		{"cost / units", "cost * units"}:                     false,
	} {
		if got := datasets.Wording(pair[0]) == datasets.Wording(pair[1]); got != same {
			t.Errorf("%q are the same: %v", pair, got)
		}
	}
}

// A field with the wrong role is one that phrasings do not share, or by which a regrade cannot tell two truths apart.
func TestEveryFieldHasItsRole(t *testing.T) {
	t.Parallel()
	var naming []string
	for _, field := range datasets.FieldsIn(datasets.Naming) {
		naming = append(naming, field.Name)
	}
	known := datasets.FieldsIn(datasets.Naming, datasets.Circumstance, datasets.Truth, datasets.Answer)
	if strings.Join(naming, " ") != "id question group tags conversation" || len(known) != len(datasets.Fields) {
		t.Errorf("%q have no role, and %d of %d fields a known one", naming, len(known), len(datasets.Fields))
	}
}

func TestAFlagAndAFileReadTheSameInstants(t *testing.T) {
	t.Parallel()
	zone := time.FixedZone("", 2*60*60)
	for text, want := range map[string]string{
		"20.10.2025":                  "2025-10-20T00:00:00+02:00",
		"20251020":                    "2025-10-20T00:00:00+02:00",
		"2025-10-20 14:30":            "2025-10-20T14:30:00+02:00",
		"20 Oct 2025":                 "2025-10-20T00:00:00+02:00",
		"2025-10-20T12:30:00.123456Z": "2025-10-20T14:30:00.123456+02:00",
		"2025-10-20 14:30:00-03:30":   "2025-10-20T20:00:00+02:00",
		"03/04/2025":                  "may be",
		"2025-02-30":                  "not a date",
	} {
		instant, err := datasets.Instant(text, zone)
		if got := instant.Format(time.RFC3339Nano); got != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s gave %s, %v", text, got, err)
		}
	}
}
