// Package stats has the tests and quantiles that runs report.
package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// Wilson returns the 95% score interval of a share that was seen in n draws.
func Wilson(share, n float64) (low, high float64) {
	z := distuv.UnitNormal.Quantile(0.975)
	centre, spread, scale := share+z*z/(2*n), z*math.Sqrt(share*(1-share)/n+z*z/(4*n*n)), 1+z*z/n
	return min(share, max(0, (centre-spread)/scale)), max(share, min(1, (centre+spread)/scale))
}

// Draws is how many independent draws some clusters are worth, if each moves as one: Kish's effective size.
// It is their number when all have one size, and less when a few outweigh the rest.
func Draws(sizes []int) float64 {
	var sum, squares float64
	for _, size := range sizes {
		sum, squares = sum+float64(size), squares+float64(size*size)
	}
	return sum * sum / squares
}

// McNemar returns the exact, two-sided p-value of so many changes one way and the other.
func McNemar(one, other int) float64 {
	if one == other {
		return 1
	}
	// The binomial distribution's lower tail, in the form that keeps its digits when it is tiny.
	return min(1, 2*mathext.RegIncBeta(float64(max(one, other)), float64(min(one, other)+1), 0.5))
}

// Median returns the middle of some sorted values, or the mean of the two in the middle.
func Median(sorted []float64) float64 {
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// Percentile returns the least of some sorted values that so many percent of them do not exceed.
func Percentile(sorted []float64, percent int) float64 {
	rank := (percent*len(sorted) + 99) / 100
	return sorted[max(rank, 1)-1]
}
