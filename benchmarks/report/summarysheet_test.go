package report

import "testing"

func TestAPercentageIsWholeOnlyIfItsShareIs(t *testing.T) {
	for share, want := range map[float64]float64{0: 0, 1: 100, 2.0 / 3: 66.7, 0.9996: 99.96, 0.99999: 99.999, 0.00001: 0.001} {
		if got := percent(share); got != want {
			t.Errorf("%g is %g%%, not %g%%", share, got, want)
		}
	}
}
