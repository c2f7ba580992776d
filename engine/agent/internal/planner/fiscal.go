package planner

import (
	"regexp"
	"slices"
	"time"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/engine/plan"
)

var (
	isOfFiscal = regexp.MustCompile(`(?i)\b(fiscal|financial)\b|\bfy`).MatchString
	namedFor   = regexp.MustCompile(`(?i)\b(named|numbered|called|labell?ed)\b.*\b(start|begin|end)`)
	saysEnd    = regexp.MustCompile(`(?i)\b(ends?|ending|closes?)\b`).MatchString
)

// fiscalIn reads an instruction such as "Fiscal 2025 runs from February 2025 to January 2026". It returns nil unless
// that says both when the year begins and what it is called.
func fiscalIn(instruction string) *plan.Fiscal {
	read := figures.Reader{Language: language.English(), Days: true}.Read(instruction)
	at := slices.IndexFunc(read, func(f figures.Figure) bool { return f.Periods != nil && f.Periods[0][figures.Month] != 0 })
	if at < 0 || !isOfFiscal(instruction) {
		return nil
	}
	month := read[at].Periods[0]
	first := time.Date(month[figures.Year], time.Month(month[figures.Month]), 1, 0, 0, 0, 0, time.UTC)
	isEnd := saysEnd(instruction[:read[at].Start])
	if isEnd {
		first = first.AddDate(0, -11, 0)
	}
	fiscal := &plan.Fiscal{Late: int(first.Month()) - 1}
	name := slices.IndexFunc(read, func(f figures.Figure) bool {
		return f.IsYear() || f.Periods != nil && f.Periods[0].Grain() == figures.Year
	})
	switch rule := namedFor.FindStringSubmatch(instruction); {
	case name >= 0 && month[figures.Year] != 0 && read[name].IsYear():
		fiscal.Ahead = int(read[name].Numbers[0].Value) - first.Year()
	case name >= 0 && month[figures.Year] != 0:
		fiscal.Ahead = read[name].Periods[0][figures.Year] - first.Year()
	case fiscal.Late == 0, rule != nil && !saysEnd(rule[2]):
	case rule != nil, isEnd:
		fiscal.Ahead = 1
	default:
		return nil
	}
	if fiscal.Ahead != 0 && fiscal.Ahead != 1 {
		return nil
	}
	return fiscal
}
