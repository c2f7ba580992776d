package match

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
)

// A row is split into its labels, which must be equal, and its numbers, which have a tolerance.

// close returns SQL for whether x and y, two values of f.Number, match.
func (f Form) close(x, y string) string {
	if f.isPlainNumber() {
		return f.tolerance.close(x, y)
	}
	return "coalesce(list_bool_and(" + f.tolerance.closeEach(x, y) + "), true)"
}

// loose returns the forms that hold numbers with a tolerance. Many become one list
// for each tolerance, as DuckDB takes minutes to plan hundreds of copies of its test.
func (forms Forms) loose() Forms {
	const many = 8
	loose := Forms(lists.Filter(forms, func(f Form) bool { return f.Number != "" }))
	if len(loose) <= many {
		return loose
	}
	return lists.Map(loose.byTolerance(), func(group Forms) Form {
		return Form{Number: group.numberList(), label: "NULL", tolerance: group[0].tolerance}
	})
}

// byTolerance groups forms, each group in their order.
func (forms Forms) byTolerance() (groups []Forms) {
	for _, form := range forms {
		at := slices.IndexFunc(groups, func(group Forms) bool { return group[0].tolerance == form.tolerance })
		if at < 0 {
			at = len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], form)
	}
	return groups
}

// numberList returns SQL for one list of all the numbers that have a tolerance.
func (forms Forms) numberList() string {
	return "flatten([" + forms.eachNumber(", ", func(i int) string { return forms[i].numberList() }) + "])"
}

// eachNumber is Each for the positions of the forms that hold numbers with a tolerance.
func (forms Forms) eachNumber(separator string, piece func(i int) string) string {
	var pieces []string
	for i, form := range forms {
		if form.Number != "" {
			pieces = append(pieces, piece(i))
		}
	}
	return strings.Join(pieces, separator)
}

// labels returns the part of a row that must match exactly.
func (forms Forms) labels() Forms {
	var labels Forms
	for _, form := range forms {
		if form.Number == "" {
			labels = append(labels, form)
		} else if form.label != "" {
			labels = append(labels, textForm(form.label))
		}
	}
	return labels
}

// rounded returns a row with its numbers rounded. Rows that are equal so match; others still may.
func (forms Forms) rounded() Forms { return forms.withNumbers(tolerance.rounded) }

// withNumbers returns a row's labels, and then its numbers as change gives them.
func (forms Forms) withNumbers(change func(t tolerance, x string) string) Forms {
	all := forms.labels()
	for _, form := range forms.loose() {
		if form.isPlainNumber() {
			all = append(all, Form{Value: change(form.tolerance, form.Number)})
		} else {
			all = append(all, textForm("list_transform("+form.Number+", lambda n: "+change(form.tolerance, "n")+" + 0)::VARCHAR"))
		}
	}
	return all
}

// Split returns a select list of a row's labels as one hash, called name, and its numbers as name_0, name_1….
func (forms Forms) Split(name string) string {
	list := forms.labels().Hash() + " AS " + name
	for i, form := range forms.loose() {
		list += fmt.Sprintf(", %s AS %s_%d", form.Number, name, i)
	}
	return list
}

// Match returns SQL for whether two rows, split under the given names, match.
func (forms Forms) Match(left, right string) string {
	tests := []string{left + " = " + right}
	for i, form := range forms.loose() {
		tests = append(tests, form.close(fmt.Sprint(left, "_", i), fmt.Sprint(right, "_", i)))
	}
	return "(" + strings.Join(tests, " AND ") + ")"
}

func (forms Forms) plainNumbers() []Forms {
	return Forms(lists.Filter(forms, Form.isPlainNumber)).byTolerance()
}

// SplitCells is Split for comparing cell by cell.
func (forms Forms) SplitCells(name string) string {
	var list []string
	for i, form := range forms {
		if !form.isPlainNumber() {
			list = append(list, forms[i:i+1].Split(fmt.Sprint(name, i)))
		}
	}
	for g, group := range forms.plainNumbers() {
		list = append(list, fmt.Sprintf("%s AS %s_numbers_%d", group.numberList(), name, g))
	}
	return strings.Join(list, ", ")
}

// MatchCells returns SQL for whether each cell of two rows, split by SplitCells,
// matches. It is valid on rows that have been selected with the column in shared.
func (forms Forms) MatchCells(left, right string) (cells []string, shared string) {
	groups := forms.plainNumbers()
	listed := slices.Concat(groups...)
	for i, form := range forms {
		if form.isPlainNumber() {
			cells = append(cells, fmt.Sprintf("close_numbers[%d]", slices.Index(listed, form)+1))
		} else {
			cells = append(cells, forms[i:i+1].Match(fmt.Sprint(left, i), fmt.Sprint(right, i)))
		}
	}
	tests := Each(len(groups), ", ", func(g int) string {
		return groups[g][0].tolerance.closeEach(fmt.Sprint(left, "_numbers_", g), fmt.Sprint(right, "_numbers_", g))
	})
	return cells, "flatten([" + tests + "]::BOOLEAN[][]) AS close_numbers"
}
