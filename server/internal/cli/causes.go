package cli

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
)

// printRunCauses prints the largest causes. In detail it prints more of them, with their results.
func (t *terminal) printRunCauses(run *benchmarks.Run, detail bool) {
	const few, many, longest, mostNumbers = 5, 20, 200, 10
	overview := run.Overview(few)
	if detail {
		overview = run.Overview(many)
	}
	if len(overview.Listed) == 0 {
		if overview.Rest != "" {
			t.say("%s", overview.Rest)
		}
		return
	}
	t.say("\n%s %s", t.bold("Causes"), t.faint("with the accuracy if each were mended"))
	width := 0
	for _, c := range overview.Listed {
		width = max(width, utf8.RuneCountInString(c.IfMended.Score()))
	}
	for _, c := range overview.Listed {
		line := phrase.Excerpt(c.Summary, longest)
		if caveat := c.Caveat(); caveat != "" {
			line += " (" + caveat + ")"
		}
		score := c.IfMended.Score()
		t.say("  %s%s  %s", strings.Repeat(" ", width-utf8.RuneCountInString(score)), score, line)
		if detail {
			numbers := phrase.FirstFew(lists.Map(c.Results, strconv.Itoa), mostNumbers)
			t.say("  %s  %s", strings.Repeat(" ", width), t.faint("results: "+numbers))
		}
	}
	if overview.Rest != "" {
		t.say("  %s", t.faint(overview.Rest))
	}
}
