package cli

import (
	"slices"

	"github.com/assay-eval/assay/benchmarks/report"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge"
)

// printReasons prints why a grade is what it is, and with rows the sample of those that differ.
func (t *terminal) printReasons(grade judge.Grade, rows bool) {
	t.say("  %s", oneLine(grade.Explanation))
	if grade.Fix != nil && grade.Verdict == judge.Bad {
		t.say("  %s", oneLine(grade.Fix.Summary))
	}
	for _, warning := range report.FurtherWarnings(grade) {
		t.say("  %s", t.faint("Warning: "+oneLine(warning.Message)))
	}
	if !rows || grade.Diff == nil {
		return
	}
	diff := grade.Diff
	if diff.Variant != nil {
		t.printVariant(diff)
	}
	sample := grid{header: append([]string{""}, diff.Columns...), right: []bool{false}}
	for i := range diff.Columns {
		sample.right = append(sample.right, diff.Expected.Columns[i].Kind().IsNumber())
	}
	changedOwn, extraOwn := report.AsGiven(diff)
	converted := changedOwn != nil || extraOwn != nil
	if converted {
		sample.header = append(sample.header, "as given")
		sample.right = append(sample.right, false)
	}
	add := func(side string, row []any, own []string, i int) {
		cells := append([]any{side}, row...)
		if own != nil {
			cells = append(cells, own[i])
		} else if converted {
			cells = append(cells, "")
		}
		sample.add(cells...)
	}
	for i, change := range diff.Changed {
		actual := slices.Clone(change.Actual)
		for _, cell := range change.Cells {
			actual[cell] = "» " + cellText(actual[cell])
		}
		add("expected", change.Expected, nil, i)
		add("actual", actual, changedOwn, i)
	}
	for i, row := range diff.Missing {
		add("missing", row, nil, i)
	}
	for i, row := range diff.Extra {
		add("extra", row, extraOwn, i)
	}
	if sample.rows != nil {
		t.say("")
		t.grid("  ", sample)
	}
	shown := int64(len(diff.Changed) + len(diff.Missing) + len(diff.Extra))
	more := diff.ChangedCount + diff.MissingCount + diff.ExtraCount - shown
	if more > 0 {
		t.say("  and %s", counted(more, "more row"))
	}
}

func (t *terminal) printChecks(indent string, checks []report.Check) {
	for _, c := range checks {
		t.say("%s%s %s", indent, t.coloured(c.Verdict, marks[c.Verdict]+" "+c.Label+":"), oneLine(c.Text))
	}
}

func (t *terminal) printVariant(diff *judge.Diff) {
	show := func(title string, rows *result.Document) {
		t.say("\n  %s", t.faint(title))
		t.grid("  ", rowGrid(rows.Columns, rows.Rows))
	}
	for _, table := range diff.Variant.Tables {
		show("If "+table.Name+" had", &table.Document)
	}
	show("the expected query would give", diff.Variant.Expected)
	show("and the answer", diff.Variant.Actual)
}
