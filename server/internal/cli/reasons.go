package cli

import (
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge"
)

// printReasons prints why a grade is what it is, and with rows the sample of those that differ.
func (t *terminal) printReasons(grade judge.Grade, rows bool) {
	t.say("  %s", oneLine(grade.Explanation))
	for _, warning := range grade.Warnings {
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
	for _, change := range diff.Changed {
		sample.add(append([]any{"expected"}, change.Expected...)...)
		actual := append([]any{"actual"}, change.Actual...)
		for _, cell := range change.Cells {
			actual[cell+1] = "» " + cellText(actual[cell+1])
		}
		sample.add(actual...)
	}
	for _, row := range diff.Missing {
		sample.add(append([]any{"missing"}, row...)...)
	}
	for _, row := range diff.Extra {
		sample.add(append([]any{"extra"}, row...)...)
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
