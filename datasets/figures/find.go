package figures

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// Check is an expected figure, and whether an answer has it.
type Check struct {
	Text  string `json:"text"`
	Found bool   `json:"found"`
}

// maxExpected bounds the work, which is the product of the two texts' figures.
const maxExpected = 1000

// read returns the figures that a text writes in digits.
func read(text string) []Figure {
	return lists.Filter(ReaderOf(text, "").Read(text), func(f Figure) bool { return strings.ContainsAny(f.Text, "0123456789") })
}

// Find looks for each figure of expected in answer. Those that only repeat the
// question, such as its year, are left out unless there are no others.
func Find(question, expected, answer string) []Check { return FindTo(0, question, expected, answer) }

// FindTo is Find for an answer that may not round a figure to fewer than so many significant digits.
func FindTo(digits int, question, expected, answer string) []Check {
	reader := ReaderOf(answer, question)
	asked := ScaleIn(question)
	wanted := read(expected)
	given := read(question)
	offered := reader.Read(answer)
	if slices.ContainsFunc(Atoms(answer), func(a Atom) bool { return reader.Language.Meaning(a.Text).Has(language.None) }) {
		offered = append(offered, Figure{Numbers: []Number{{}}, Scale: 1})
	}
	if !OnlyFigures(expected) {
		wanted = slices.DeleteFunc(wanted, func(f Figure) bool { return slices.ContainsFunc(given, f.Repeats) })
		for _, f := range wanted {
			// Among words, brackets may only be an aside.
			if strings.HasPrefix(f.Text, "(") {
				f.negate()
			}
		}
	}
	var checks []Check
	for i, want := range wanted {
		found := i < maxExpected && slices.ContainsFunc(offered, func(f Figure) bool { return f.states(want, asked, digits) })
		check := (Check{want.Text, found})
		if i <= maxExpected && !slices.Contains(checks, check) {
			checks = append(checks, check)
		}
	}
	return checks
}

// Repeats reports whether two figures say the same.
func (f Figure) Repeats(other Figure) bool { return f.states(other, 1, 0) && other.states(f, 1, 0) }

// Tells reports whether f, in an answer, gives another figure. A period may leave its year to be understood.
func (f Figure) Tells(want Figure) bool {
	isUnderstood := func(p Period) bool {
		return p[Year] == 0 && slices.ContainsFunc(want.Periods, func(wanted Period) bool {
			return wanted.With(p) == wanted && p.Grain() == wanted.Grain()
		})
	}
	return f.states(want, 1, 0) || slices.ContainsFunc(f.Periods, isUnderstood)
}

// ScaleIn is 1e6 for a question "in millions" or a column revenue_mn, where 1577 and 1.577 billion are the same.
func ScaleIn(text string) float64 {
	for _, word := range strings.Fields(string(language.Words(text))) {
		for _, l := range language.All() {
			if scale := l.Meaning(word).Number(language.Magnitude); scale > 0 && (len(word) > 1 || word == "k") {
				return scale
			}
		}
	}
	return 1
}

// Without returns text with a space in place of each figure.
func Without(text string) string {
	var rest strings.Builder
	done := 0
	for _, figure := range read(text) {
		rest.WriteString(text[done:max(done, figure.Start)] + " ")
		done = max(done, figure.End)
	}
	return rest.String() + text[done:]
}

// OnlyFigures reports whether text has no word beside its figures.
func OnlyFigures(text string) bool { return !strings.ContainsFunc(Without(text), unicode.IsLetter) }

// Same reports whether two texts are each one figure and nothing else, of exactly the same value.
func Same(a, b string) bool {
	isBare := func(text string) bool { return strings.Trim(Without(text), " .") == "" }
	ofA, ofB := read(a), read(b)
	if len(ofA) != 1 || len(ofB) != 1 || !isBare(a) || !isBare(b) || ofA[0].clashesWith(ofB[0]) {
		return false
	}
	x, y := ofA[0], ofB[0]
	if x.Periods != nil || y.Periods != nil {
		return len(x.Periods) == 1 && slices.Equal(x.Periods, y.Periods)
	}
	// A double cannot tell longer ids apart.
	return x.Unit == y.Unit && x.Value() == y.Value() && math.Abs(x.Value()) < 1<<53
}

// Value returns the likeliest value of a number, with its scale.
func (f Figure) Value() float64 { return f.Numbers[0].Value * f.Scale }

// IsPercent reports whether a figure is in per cent, or in points of that.
func (f Figure) IsPercent() bool { return f.Unit == Percent || f.Unit == Points }

func (f Figure) clashesWith(other Figure) bool {
	return f.Currency != "" && other.Currency != "" && f.Currency != other.Currency
}

// states reports whether f, in an answer, is a fair way to write want. Unless digits is 0, it must keep that many.
func (f Figure) states(want Figure, askedScale float64, digits int) bool {
	switch {
	case want.Periods != nil:
		return slices.ContainsFunc(want.Periods, func(wanted Period) bool {
			return slices.ContainsFunc(f.Periods, wanted.Holds) || f.IsYear() && wanted == Period{Year: int(f.Value())}
		})
	case f.Periods != nil:
		period := f.Periods[0]
		return want.Value() != 0 && (float64(period[Year]) == want.Value() || period.Grain() != Day && want.Unit == None &&
			float64(period[period.Grain()]) == want.Value())
	case f.Value()*want.Value() < 0 && !f.EitherSign && (!want.EitherSign || want.Value() < 0), f.clashesWith(want):
		return false
	case math.Abs(want.Value()) >= 1<<53 && want.Scale == 1:
		return plainDigits(f.Text) == plainDigits(want.Text)
	}
	for _, ours := range f.readings(want, askedScale) {
		for _, theirs := range want.readings(f, askedScale) {
			if rounds(math.Abs(ours.Value), ours.Place, math.Abs(theirs.Value), theirs.Place, digits) {
				return true
			}
		}
	}
	return false
}

// readings lists what f may be in the terms of another figure.
func (f Figure) readings(other Figure, askedScale float64) (all []Number) {
	multipliers := []float64{f.Scale}
	if f.IsPercent() && !other.IsPercent() {
		multipliers = []float64{1, 0.01}
	} else if f.Scale == 1 && !f.IsPercent() {
		multipliers = []float64{1, askedScale}
	}
	for _, n := range f.Numbers {
		if f.Hedged {
			n.Place = n.Zeros
		}
		for _, by := range multipliers {
			all = append(all, Number{Value: n.Value * by, Place: n.Place * by})
		}
	}
	return all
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
