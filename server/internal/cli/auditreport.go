package cli

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/benchmarks/audit"
	"github.com/assay-eval/assay/judge"
)

// shownOfAudit is how many items of each list the terminal shows.
const shownOfAudit = 8

func (t *terminal) printAudit(r *audit.Report) {
	title := []string{
		"Audit of " + r.Name, counted(r.Rows, "row"),
		counted(r.Questions, "distinct question"), counted(r.Queries, "distinct query"),
	}
	t.say("%s", t.bold(strings.Join(title, " · ")))
	o := r.Outcomes
	t.say("%s return rows   %s   %s   %s cannot run here   %s have no SQL", shareText(o.Rows),
		t.coloured(judge.NeedsReview, shareText(o.Empty)+" return nothing"), t.coloured(judge.Bad, shareText(o.Failed)+" fail"),
		shareText(o.CannotRun), shareText(o.NoSQL))
	t.sayNotes(r.Notes)
	t.printCauses(r.Causes)
	t.printWords(r.Words)
	t.printUnsteady(r)
	t.printTableUse(r.Tables)
}

// shareText never shows some as none, or most as all.
func shareText(s audit.Share) string {
	percent := 100 * s.Share
	if percent > 0 && percent < 100 {
		percent = min(max(percent, 0.1), 99.9)
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", percent), ".0") + "%"
}

func (t *terminal) printCauses(causes []audit.LogCause) {
	if len(causes) > 0 {
		t.say("\n%s", t.bold("The commonest causes"))
	}
	labels := map[string]styled{
		"failed":     t.coloured(judge.Bad, "✗ fails"),
		"empty":      t.coloured(judge.NeedsReview, "? returns nothing"),
		"cannot_run": "– cannot run here",
	}
	for _, c := range causes[:min(len(causes), shownOfAudit)] {
		t.say("%s, %s: %s", labels[c.Outcome], counted(c.Count, "time"), oneLine(c.Cause))
		if c.Question != "" {
			t.say("  %s", t.faint("as for: "+oneLine(c.Question)))
		}
	}
}

func (t *terminal) printWords(w *audit.Words) {
	if w == nil {
		return
	}
	t.printContradictions(w.Logged, judge.Bad, "Words that contradict their own rows")
	t.printContradictions(w.Today, judge.NeedsReview, "Words that differ from today's rows")
	if w.Today.Contradicted > 0 {
		t.say("%s", t.faint("The log lacks their rows, so they may have been right if the data has changed since."))
	}
	if w.Unchecked > 0 {
		t.say("\n%s", t.faint("The words of "+counted(w.Unchecked, "answer")+" were not checked: no rows, or too many."))
	}
}

func (t *terminal) printContradictions(w audit.WordCheck, verdict judge.Verdict, title string) {
	if w.Checked == 0 {
		return
	}
	t.say("\n%s", t.bold(fmt.Sprintf("%s: %s of %s", title, humanize.Comma(int64(w.Contradicted)), counted(w.Checked, "answer"))))
	for _, c := range w.Examples[:min(len(w.Examples), shownOfAudit)] {
		t.say("%s %s %s", t.coloured(verdict, marks[verdict]), t.faint(fmt.Sprint("row ", c.Row)), oneLine(c.Question))
		t.say("  %s", oneLine(c.Claim))
	}
}

func (t *terminal) printUnsteady(r *audit.Report) {
	if r.Repeated == 0 {
		return
	}
	heading := fmt.Sprintf("%s asked again, and %d got other rows", counted(r.Repeated, "question"), r.UnsteadyCount)
	if r.Undecided > 0 {
		heading += fmt.Sprintf("; of %d more that cannot be told", r.Undecided)
	}
	t.say("\n%s", t.bold(heading))
	for _, q := range r.Unsteady[:min(len(r.Unsteady), shownOfAudit)] {
		t.say("%s %s", t.coloured(judge.NeedsReview, "≠"), oneLine(q.Question))
		usual, other := q.Answers[0], q.Answers[1]
		t.say("  %s %s", t.faint(fmt.Sprintf("%d× usual", usual.Count)), oneLine(usual.SQL))
		t.say("  %s %s\n  %s", t.faint(fmt.Sprintf("%d× other", other.Count)), oneLine(other.SQL), oneLine(other.Difference))
	}
	if more := r.UnsteadyCount - shownOfAudit; more > 0 {
		t.say("%s", t.faint(fmt.Sprintf("and %d more: --json lists the 100 most asked", more)))
	}
}

func (t *terminal) printTableUse(tables []audit.TableUse) {
	if len(tables) == 0 {
		return
	}
	list := grid{header: []string{"reads", "kind", "times", "queries"}, right: []bool{false, false, true, true}}
	for _, table := range tables[:min(len(tables), 2*shownOfAudit)] {
		list.add(table.Catalog+"."+table.Name, table.Kind, humanize.Comma(int64(table.Count)), table.Queries)
	}
	t.say("")
	t.grid("", list)
	if more := len(tables) - 2*shownOfAudit; more > 0 {
		t.say("%s", t.faint(fmt.Sprintf("and %d more: --json lists them all", more)))
	}
}
