package claims

import (
	"math"
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
)

// inUnitOf returns a reading's value in each way that a figure could write it.
func inUnitOf(f *figures.Figure, r reading) []float64 {
	switch {
	case f.IsPercent() && r.kind <= weighted && r.operation <= difference && r.of.isFraction:
		return []float64{r.percent(), r.value}
	case f.IsPercent():
		return []float64{r.percent()}
	case r.of != nil && r.of.scale != 1 && r.operation <= difference:
		return []float64{r.value * r.of.scale, r.value}
	}
	return []float64{r.value}
}

func (c *candidates) matches(r reading) bool {
	// A word gives the direction of a difference, and is checked by itself.
	isSigned := c.figure.Signed && !c.figure.EitherSign ||
		!c.figure.EitherSign && r.operation == level && r.kind <= weighted && !r.of.isChange() && !r.of.isNegative
	return slices.ContainsFunc(inUnitOf(c.figure, r), func(value float64) bool { return writes(c.figure, value, isSigned) })
}

// writes reports whether a figure is a value, at the precision with which it is written.
func writes(f *figures.Figure, value float64, isSigned bool) bool {
	return slices.ContainsFunc(f.Numbers, func(n figures.Number) bool {
		written, value := n.Value*f.Scale, value
		if !isSigned {
			written, value = math.Abs(written), math.Abs(value)
		}
		if f.Bound != 0 && (value-written)*float64(f.Bound) >= 0 {
			return true
		}
		gap := math.Abs(value - written)
		isClose := gap < 0.05*math.Abs(value) || f.Unit == figures.Times
		isCutOff := math.Abs(value) > math.Abs(written) && gap < n.Place*f.Scale*(1-1e-9) && isClose
		return gap <= tolerance(f, n)*(1+1e-9) || isCutOff
	})
}

// tolerance is half of the last digit that counts. The zeros of 58,000 and of "about 60" do not.
func tolerance(f *figures.Figure, n figures.Number) float64 {
	const roundFrom, roughest, rough = 1000, 0.15, 0.02
	size, half := math.Abs(n.Value*f.Scale), n.Place*f.Scale/2
	switch {
	case f.Hedged && f.Bound == 0:
		return max(half, min(n.Zeros*f.Scale/2, roughest*size), min(rough*size, 2*n.Zeros*f.Scale))
	case size >= roundFrom && f.Unit == figures.None:
		return max(half, min(n.Zeros*f.Scale/2, rough*size))
	}
	return half
}

// chanceOf is about the chance that a number of the figure's size is as close to it by accident as a reading is.
func (c *candidates) chanceOf(r reading) float64 {
	size := math.Abs(c.figure.Value())
	gap := math.Abs(math.Abs(inUnitOf(c.figure, r)[0]) - size)
	return min(tolerance(c.figure, c.figure.Numbers[0]), max(gap, c.figure.Numbers[0].Place*c.figure.Scale/2)) / max(size, 1e-9)
}
