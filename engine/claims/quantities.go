package claims

import (
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/lists"
)

// amounts returns each of some measures as it is.
func amounts(measures []*measure) []quantity {
	return lists.Map(measures, func(m *measure) quantity { return quantity{kind: amount, of: m} })
}

// ofTwo returns the quantities of a kind that some measures make with any other. A table of many has too many to try.
func (t *table) ofTwo(kind quantityKind, measures []*measure, suits func(of, by *measure) bool) (all []quantity) {
	const most = 40
	for _, of := range t.measures {
		for _, by := range t.measures {
			isNamed := slices.Contains(measures, of) || slices.Contains(measures, by)
			if of != by && isNamed && of.adds && by.adds && suits(of, by) {
				all = append(all, quantity{kind: kind, of: of, by: by})
			}
		}
	}
	return all[:min(len(all), most)]
}

// means returns what "on average" and "per" may make of some measures.
func (t *table) means(measures []*measure) (all []quantity) {
	for _, m := range measures {
		all = append(all, quantity{kind: mean, of: m})
		for _, axis := range t.axes() {
			if axis >= 0 && m.adds && len(t.axes()) > 1 {
				all = append(all, quantity{kind: meanOver, of: m, axis: axis})
			}
		}
		for _, grain := range t.timeGrains() {
			if m.adds {
				all = append(all, quantity{kind: meanOver, of: m, axis: timeAxis, grain: grain})
			}
		}
		for _, by := range t.measures {
			if !m.adds && by.adds && by.isWhole {
				all = append(all, quantity{kind: weighted, of: m, by: by})
			}
		}
	}
	return append(all, t.ofTwo(per, measures, func(_, by *measure) bool { return by.isWhole && !by.has(money...) })...)
}

// rates returns what a percentage may be of some measures, other than a share or a change.
func (t *table) rates(measures []*measure) []quantity {
	isPart := func(of, by *measure) bool { return of.isAlike(by) && of.total <= by.total }
	columns := lists.Filter(t.measures, func(m *measure) bool {
		isOwn := func(named *measure) bool { return named == m || !named.isRate() }
		mayBePercent := !m.isWhole && !m.has(money...) && m.total <= 100*float64(len(t.rows))
		isOnlyName := len(measures) == 1 && measures[0] == m && mayBePercent
		return m.isRate() && slices.ContainsFunc(measures, isOwn) || isOnlyName
	})
	return slices.Concat(amounts(columns), t.ofTwo(per, measures, isPart))
}

// shares returns those that a selection may have of some measures.
func (t *table) shares(measures []*measure, at selection) (all []quantity) {
	for _, m := range measures {
		for _, p := range at.picks {
			if m.adds {
				all = append(all, quantity{kind: share, of: m, axis: p.axis})
			}
			if m.adds && p.axis == timeAxis && t.grains[figures.Year] && p.periods[0].Grain() != figures.Year {
				all = append(all, quantity{kind: share, of: m, axis: yearAxis})
			}
		}
		if m.adds && len(at.picks) != 1 {
			all = append(all, quantity{kind: share, of: m, axis: everyAxis})
		}
	}
	return all
}
