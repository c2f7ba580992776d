package tables

import (
	"math"
	"strconv"

	"github.com/assay-eval/assay/datasets/grid"
)

// addsUp reports whether a row is the total of others: one of its figures is the sum of its column, and each of the
// rest is a sum or an average. The decimal mark is not yet known, so either will do.
func addsUp(total grid.Row, rows grid.Rows) (bool, error) {
	var columns []int
	for i, cell := range total.Cells {
		if isValue(cell) {
			columns = append(columns, i)
		}
	}
	sums := make([][2]sum, len(columns))
	err := rows(func(row grid.Row) error {
		for i, column := range columns {
			sums[i][point].add(row.At(column), point)
			sums[i][comma].add(row.At(column), comma)
		}
		return nil
	})
	for _, mark := range []int{point, comma} {
		someSum, allFit := false, true
		for i, column := range columns {
			s := sums[i][mark]
			stated, ok := figureOf(total.Cells[column], mark)
			isSum := ok && stated.isNear(s.value, s.count)
			someSum = someSum || isSum && stated.value != 0
			allFit = allFit && (isSum || ok && stated.isNear(s.value/s.count, 0))
		}
		if someSum && allFit {
			return true, err
		}
	}
	return false, err
}

type sum struct{ value, count float64 }

func (s *sum) add(cell grid.Cell, mark int) {
	if f, ok := figureOf(cell, mark); ok {
		s.value += f.value
		s.count++
	}
}

// figure is a number that may have been rounded.
type figure struct {
	value    float64
	decimals int
}

func figureOf(cell grid.Cell, mark int) (figure, bool) {
	if cell.Kind == grid.Number {
		mark = point
	}
	n, ok := parseNumber(cell.Text, mark)
	if !ok {
		return figure{}, false
	}
	value, err := strconv.ParseFloat(n.String(), 64)
	return figure{value, len(n.fraction) - n.exponent}, err == nil
}

// isNear allows for the rounding of the figure, and of each term of a sum as far as that stays a small share of it.
func (f figure) isNear(value, terms float64) bool {
	const floatNoise, mostFromTerms = 1e-11, 1e-4
	rounding := math.Pow10(-f.decimals) / 2
	size := math.Abs(value)
	allowed := rounding + floatNoise*size + min(terms*rounding, mostFromTerms*size)
	return math.Abs(f.value-value) <= allowed && !math.IsInf(value, 0)
}
