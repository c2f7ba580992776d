package figures

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Check is an expected figure, and whether an answer has it.
type Check struct {
	Text  string `json:"text"`
	Found bool   `json:"found"`
}

// maxExpected bounds the work, which is the product of the two texts' figures.
const maxExpected = 1000

var scaleWord = regexp.MustCompile(`(?i)thousand|million|billion`)

// Find looks for each figure of expected in answer. Those that only repeat the
// question, such as its year, are left out unless there are no others.
func Find(question, expected, answer string) []Check { return FindTo(0, question, expected, answer) }

// FindTo is Find for an answer that may not round a figure to fewer than so many significant digits.
func FindTo(digits int, question, expected, answer string) []Check {
	asked := scaleAskedFor(question)
	wanted := read(expected)
	given := read(question)
	offered := append(read(answer), readWords(answer)...)
	if !OnlyFigures(expected) {
		wanted = slices.DeleteFunc(wanted, func(f Figure) bool {
			return slices.ContainsFunc(given, func(g Figure) bool { return g.states(f, 1) && f.states(g, 1) })
		})
		for i, f := range wanted {
			// Among words, brackets may only be an aside.
			if strings.HasPrefix(f.Text, "(") {
				wanted[i].value = math.Abs(f.value)
			}
		}
	}
	var checks []Check
	for i, want := range wanted {
		want.digits = digits
		found := i < maxExpected && slices.ContainsFunc(offered, func(f Figure) bool { return f.states(want, asked) })
		check := (Check{want.Text, found})
		if i <= maxExpected && !slices.Contains(checks, check) {
			checks = append(checks, check)
		}
	}
	return checks
}

// scaleAskedFor is 1e6 for a question "in millions", where 1577 and 1.577 billion are the same.
func scaleAskedFor(question string) float64 {
	return max(1, scales[strings.ToLower(scaleWord.FindString(question))])
}

// Without returns text with a space in place of each figure.
func Without(text string) string {
	var rest strings.Builder
	done := 0
	for _, figure := range read(text) {
		rest.WriteString(text[done:max(done, figure.start)] + " ")
		done = max(done, figure.end)
	}
	return rest.String() + text[done:]
}

// OnlyFigures reports whether text has no word beside its figures.
func OnlyFigures(text string) bool { return !strings.ContainsFunc(Without(text), unicode.IsLetter) }

// Same reports whether two texts are each one figure and nothing else, of exactly the same value.
func Same(a, b string) bool {
	x, y := read(a), read(b)
	isBare := func(text string) bool { return strings.Trim(Without(text), " .") == "" }
	if len(x) != 1 || len(y) != 1 || !isBare(a) || !isBare(b) || currencyClash(a, b) {
		return false
	}
	if x[0].dates != nil || y[0].dates != nil {
		return len(x[0].dates) == 1 && slices.Equal(x[0].dates, y[0].dates)
	}
	// A double cannot tell longer ids apart.
	return x[0].percent == y[0].percent && x[0].value*x[0].scale == y[0].value*y[0].scale && math.Abs(x[0].value) < 1<<53
}

func currencyClash(a, b string) bool {
	const signs = "$€£¥"
	i, j := strings.IndexAny(a, signs), strings.IndexAny(b, signs)
	return i >= 0 && j >= 0 && []rune(a[i:])[0] != []rune(b[j:])[0]
}

// states reports whether f, in an answer, is a fair way to write want.
func (f Figure) states(want Figure, askedScale float64) bool {
	if want.dates != nil {
		return slices.ContainsFunc(f.dates, func(date string) bool {
			return slices.ContainsFunc(want.dates, func(wanted string) bool { return strings.HasPrefix(date, wanted) })
		})
	}
	if f.dates != nil {
		return f.dates[0][:4] == strconv.FormatFloat(want.value, 'f', -1, 64)
	}
	if f.value*want.value < 0 && !f.eitherSign && !(want.eitherSign && want.value > 0) || currencyClash(f.Text, want.Text) {
		return false
	}
	if math.Abs(want.value) >= 1<<53 {
		return plainDigits(f.Text) == plainDigits(want.Text)
	}
	for _, ours := range f.multipliers(want, askedScale) {
		for _, theirs := range want.multipliers(f, askedScale) {
			if rounds(math.Abs(f.value)*ours, f.unit*ours, math.Abs(want.value)*theirs, want.unit*theirs, want.digits) {
				return true
			}
		}
	}
	return false
}

// multipliers lists what f can be multiplied by to be in the terms of other.
func (f Figure) multipliers(other Figure, askedScale float64) []float64 {
	switch {
	case f.percent && !other.percent:
		return []float64{1, 0.01}
	case f.scale == 1 && !f.percent:
		return []float64{1, askedScale}
	}
	return []float64{f.scale}
}

// rounds reports whether the coarser of two numbers is the other rounded, and still tells its size.
// Unless digits is 0, a must have that many of b's, or all that b has.
func rounds(a, aUnit, b, bUnit float64, digits int) bool {
	gap := math.Abs(a - b)
	if digits > 0 {
		aUnit = min(aUnit, math.Pow(10, math.Floor(math.Log10(b))+1-float64(digits)))
	}
	unit := max(aUnit, bUnit)
	twoDigits := min(a, b) >= 9.5*unit
	return gap <= 1e-12*b || gap <= unit/2*(1+1e-9) && (twoDigits || gap <= 0.02*b)
}
