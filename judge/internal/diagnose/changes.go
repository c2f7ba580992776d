package diagnose

import (
	"context"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/reason"
)

var onWrongRows = cause{what: "on the wrong rows", hint: "each column has the right values, but not together"}

// changes explains results that each have rows which the other lacks.
func (d diagnosis) changes(ctx context.Context) (Finding, error) {
	shuffled, err := d.SameColumns(ctx, d.rest)
	if err != nil {
		return Finding{}, err
	}
	oneRow := d.whole.Left.Count == 1 && d.whole.Right.Count == 1
	var key []int
	if !oneRow {
		key, err = d.findKey(ctx)
		if err != nil {
			return Finding{}, err
		}
	}
	var paired pairs
	var why cause
	if key != nil || d.rest.Left.Count == d.rest.Right.Count {
		paired, err = d.pair(ctx, key)
		if err != nil {
			return Finding{}, err
		}
		why, err = d.findCause(ctx, paired, "")
		if err != nil {
			return Finding{}, err
		}
	}
	// Without a key, rows were paired by sorting. Such pairs are shown only if they are much alike, or reveal a cause.
	showsCause := why.what != "" && !why.vague && (paired.count > 1 || why.ofText)
	if key == nil && !oneRow && !showsCause && !paired.mostlyAlike() {
		paired = pairs{}
	}
	if shuffled {
		why = onWrongRows
	}
	missing, extra, err := d.record(ctx, key, paired)
	if err != nil {
		return Finding{}, err
	}
	switch {
	case oneRow && len(d.diff.Columns) == 1:
		values := "The answer is " + paired.instead(0) + "."
		return Finding{reason.DifferentCell, values + why.ofOne(), values + why.facts().ofOne()}, nil
	case paired.count > 0:
		return Finding{reason.DifferentValues, d.explainPairs(key, paired, why), d.explainPairs(key, paired, why.facts())}, nil
	}
	missing, extra = samplesApart(missing, extra)
	explanation := fmt.Sprintf("%s It has %s instead%s.", d.lacks(missing, d.diff.MissingCount),
		phrase.Count(d.diff.ExtraCount, "other row"), examples(extra, d.diff.ExtraCount))
	if shuffled {
		lacked := showRow(missing.Rows[0], missing.Columns)
		explanation = "Each column has the right values, but not on the right rows. The answer lacks " + lacked + "."
	}
	return certain(reason.DifferentValues, explanation), nil
}

// record fills in the diff, and returns the samples of the rows that are in no pair.
func (d diagnosis) record(ctx context.Context, key []int, paired pairs) (missing, extra *result.Table, err error) {
	expected, actual := sides(d.rest)
	diff := d.diff
	diff.ChangedCount = paired.count
	diff.MissingCount = expected.Count - paired.count
	diff.ExtraCount = actual.Count - paired.count
	unpaired := func(s side, position string) (*result.Table, error) {
		switch paired.count {
		case s.Count:
			return s.table(nil), nil
		case 0:
			return d.sample(ctx, s, "true")
		}
		return d.sample(ctx, s, "pos NOT IN (SELECT "+position+" FROM "+paired.table+")")
	}
	missing, err = unpaired(expected, "l_pos")
	if err != nil {
		return nil, nil, err
	}
	extra, err = unpaired(actual, "r_pos")
	if err != nil {
		return nil, nil, err
	}
	diff.Missing = missing.Document().Rows
	diff.Extra = extra.Document().Rows
	if paired.count > 0 {
		for _, column := range key {
			diff.Key = append(diff.Key, diff.Columns[column])
		}
		before := paired.expected.Document().Rows
		after := paired.actual.Document().Rows
		for i, cells := range paired.cells {
			diff.Changed = append(diff.Changed, Change{Expected: before[i], Actual: after[i], Cells: cells})
		}
	}
	return missing, extra, nil
}

func (d diagnosis) explainPairs(key []int, paired pairs, why cause) string {
	column := paired.mostChanged()
	total := d.whole.Left.Count
	name := d.diff.Columns[column]
	changed := paired.differ[column]
	var where, others []string
	for _, i := range key {
		where = append(where, d.diff.Columns[i]+" "+show(paired.expected.Rows[0][i], paired.expected.Columns[i]))
	}
	for i, count := range paired.differ {
		if count > 0 && i != column {
			others = append(others, d.diff.Columns[i])
		}
	}
	example := "One is " + paired.instead(column)
	if where != nil {
		example = "For " + list(where) + " it is " + paired.instead(column)
	}
	var also []string
	if others != nil {
		also = append(also, list(others)+agree(int64(len(others)), " differs", " differ")+" too")
	}
	if n := d.diff.MissingCount; n > 0 {
		also = append(also, phrase.Count(n, "row")+agree(n, " is", " are")+" missing")
	}
	if n := d.diff.ExtraCount; n > 0 {
		also = append(also, phrase.Count(n, "row")+agree(n, " is", " are")+" extra")
	}
	ending := strings.TrimSuffix("; "+list(also), "; ") + "."
	switch {
	case total == 1:
		return "Column " + name + " is " + paired.instead(column) + ending + why.ofOne()
	case changed == total:
		return "All " + number(total) + " values of " + name + why.ofSeveral(changed) + " " + example + ending
	}
	return number(changed) + " of the " + number(total) + " values of " + name + why.ofSeveral(changed) + " " + example + ending
}
