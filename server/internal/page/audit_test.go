package page_test

import (
	"strings"
	"testing"
)

func TestFromALogToAConfirmedBenchmark(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	b := s.open("/audit")
	b.sees("Drop a log here")
	b.drop("log.csv", "prompt,sql\n"+
		"How many cups in all?,SELECT sum(cups) FROM sales\n"+
		"How many cups in all?,SELECT count(*) FROM sales\n"+
		"How many cups in all?,SELECT sum(cups) FROM sales\n"+
		markup+",SELECT cost FROM sales\n"+
		"List the free drinks,SELECT drink FROM sales WHERE price = 0\n")
	b.sees("log.csv")
	b.click("Audit")
	b.sees("5 rows", "60%", `Referenced column "cost"`, markup, "1 of the 1 question", "local.sales")
	b.click("How many cups in all?")
	b.sees("The answer is 3 instead of 24")
	b.audit("audit")
	if csv := b.download("Download CSV", "draft.csv"); strings.Count(csv, ",true,") != 3 {
		t.Errorf("the draft is %s", csv)
	}

	b.click("Add to a benchmark")
	b.submit("Add")
	b.sees("3 questions to go", "answers differ", "24")
	b.audit("confirm")
	b.click("Accept as right")
	b.sees("2 questions to go", "It has no ground truth yet")
	b.lacks("Accept as right")
	b.click("Skip")
	b.sees("List the free drinks", "0 rows")
	b.visit("/agents/cafe/benchmark")
	b.sees("A run leaves 2 unconfirmed questions")
	b.audit("benchmark-unconfirmed")
	b.click("Look at the rows and accept each")
	b.sees("It has no ground truth yet")
	b.click("Delete")
	b.submit("Delete")
	b.sees("1 question to go")
	b.click("Accept as right")
	b.sees("Every question is confirmed")
}
