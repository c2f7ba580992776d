package stats

import (
	"math"
	"testing"
)

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9*math.Abs(b)+1e-300 || b < 1e-15 && a == 0 }

// The values are those of statsmodels 0.15.0: proportion_confint(good, n, method="wilson").
func TestWilson(t *testing.T) {
	for _, c := range [][4]float64{
		{0, 1, 0.0, 0.7934506856227627},
		{1, 1, 0.2065493143772374, 1.0},
		{0, 10, 0.0, 0.27753279986288926},
		{10, 10, 0.7224672001371106, 1.0},
		{21, 30, 0.5212421254128503, 0.833352517317562},
		{1, 3, 0.06149194472039626, 0.7923403991979523},
		{776, 1034, 0.7232130169850467, 0.7758998249596244},
		{99999, 100000, 0.9999433529034099, 0.9999982347522698},
		{4.5, 6, 0.36482256073733854, 0.9400102953115788},
	} {
		if low, high := Wilson(c[0]/c[1], c[1]); !near(low, c[2]) || !near(high, c[3]) {
			t.Errorf("%v gave %v, %v", c, low, high)
		}
	}
}

// The values are those of statsmodels' mcnemar([[0, one], [other, 0]], exact=True).
func TestMcNemar(t *testing.T) {
	for _, c := range [][3]float64{
		{0, 0, 1.0},
		{1, 0, 1.0},
		{3, 3, 1.0},
		{5, 0, 0.0625},
		{6, 0, 0.03125},
		{2, 9, 0.0654296875},
		{21, 6, 0.005924612283706665},
		{500, 430, 0.023608839292547163},
		{300, 2, 1.1230533120561609e-86},
	} {
		if p := McNemar(int(c[0]), int(c[1])); !near(p, c[2]) || p == 0 {
			t.Errorf("%v gave %v", c, p)
		}
	}
}

func TestDraws(t *testing.T) {
	if even, uneven := Draws([]int{3, 3, 3, 3}), Draws([]int{1, 1, 4}); even != 4 || uneven != 2 {
		t.Errorf("they are worth %v and %v draws", even, uneven)
	}
}

func TestQuantiles(t *testing.T) {
	for count, want := range map[int][2]float64{1: {1, 1}, 2: {1.5, 2}, 19: {10, 19}, 20: {10.5, 19}, 101: {51, 96}} {
		values := make([]float64, count)
		for i := range values {
			values[i] = float64(i + 1)
		}
		if got := [2]float64{Median(values), Percentile(values, 95)}; got != want {
			t.Errorf("of 1 to %d: got %v, want %v", count, got, want)
		}
	}
}
