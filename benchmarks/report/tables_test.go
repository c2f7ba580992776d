package report

import (
	"encoding/json"
	"testing"
)

func TestNumbersAreShownWithoutNoise(t *testing.T) {
	for value, want := range map[any]string{
		10801.010000000002: "10801.01", json.Number("0.30000000000000004"): "0.3", 1e-9 / 3: "0.000000000333333333333",
		123456789012345.25: "123456789012345.25", 19.999999999999996: "20", 1200.0: "1200",
		"1.50000000000000001": "1.50000000000000001",
	} {
		if got := shown(value); got != want {
			t.Errorf("%v is shown as %s, want %s", value, got, want)
		}
	}
}

func TestAGapIsSaidInPlainWords(t *testing.T) {
	for figures, want := range map[[2]float64]string{
		{100, 146}: "46% too high", {100, 300}: "3 times too high", {200, 199}: "0.5% too low", {0, 4}: "too high",
		{-100, -150}: "50% too low", {5, -5}: "too low",
	} {
		if got := offBy(figures[0], figures[1]); got != want {
			t.Errorf("%v: got %s, want %s", figures, got, want)
		}
	}
}
