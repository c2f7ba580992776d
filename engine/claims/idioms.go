package claims

import (
	"cmp"
	"strconv"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// stretchAt reads the three words of "first three quarters" and "last 6 months", whose number is no claim.
func (c *check) stretchAt(atoms []figures.Atom, i int) (t token, isStretch bool) {
	if i+2 >= len(atoms) {
		return t, false
	}
	which, unit := c.Language.Meaning(atoms[i].Text), atoms[i+2].Text
	count, _ := strconv.Atoi(cmp.Or(c.Language.Meaning(atoms[i+1].Text)[language.Number], atoms[i+1].Text))
	isFirst := which.Number(language.Ordinal) == 1
	if count < 2 || !c.Language.Meaning(unit).Has(language.Duration) || !isFirst && !which.Has(language.Recent) {
		return t, false
	}
	for grain, most := range map[figures.Grain]int{figures.Quarter: 4, figures.Month: 12} {
		if isFirst && count <= most && c.grains[grain] && grain <= c.grain && language.Words(unit).Has(grainNames[grain]) {
			periods := lists.Times(count, func(n int) (p figures.Period) {
				p[grain] = n + 1
				return p
			})
			return token{picks: []pick{pickOf(periods...)}}, true
		}
	}
	return token{meaning: language.Meaning{language.Vague: ""}, keys: []string{unit}}, true
}

// withSharesInWords makes a rough percentage of "one in five".
func withSharesInWords(tokens []token) (kept []token) {
	countAt := func(i int) float64 {
		if f := tokenAt(tokens, i).figure; f != nil && f.Unit == figures.None && f.Currency == "" && f.Value() <= 100 {
			return f.Value()
		}
		return 0
	}
	for i := 0; i < len(tokens); i++ {
		t, part, whole := tokens[i], countAt(i), countAt(i+2)
		isIdiom := part >= 1 && part < whole && tokens[i+1].has(language.InEvery)
		// "8 in 12 stores" may be meant as it stands.
		if isIdiom && (t.figure.InWords || !tokens[i+1].has(language.Common, language.Of)) {
			number := figures.Number{Value: 100 * part / whole, Place: 1, Zeros: 10}
			t.figure = &figures.Figure{Numbers: []figures.Number{number}, Scale: 1, Unit: figures.Percent, Hedged: true}
			t.end = tokens[i+2].end
			i += 2
		}
		kept = append(kept, t)
	}
	return kept
}
