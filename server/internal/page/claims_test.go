package page_test

import (
	"fmt"
	"testing"
)

const cupsByDrink = "SELECT drink, cups * 100 AS cups FROM sales"

const checkedReport = "🎉🎉 Latte sold **1,200** cups, and we sold `2,400` cups in total.\r\n\r\n" +
	"1. Mocha sold *750* cups.\n   - 😀 Chai sold 500 cups.\n\n" +
	"| Drink | Cups |\n|---|--:|\n|  ☕ mocha |  700 |\n\n> We employ 913 baristas.\n\n" +
	"This is the text that it has at the end: " + markup

const marks = `[...document.querySelectorAll('.claim')]
	.map((e) => e.parentNode.localName + ' ' + e.innerText + (e.dataset.sign ?? ''))`

func TestClaimsAreMarkedInChatAndInTheMonitor(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	b := s.showReply(fmt.Sprintf(`{"sql": %q, "answer": %q}`, cupsByDrink, checkedReport))
	b.sees("1 contradicted by the rows", "1 not found in the rows", markup)
	const want = "strong 1,200✓|code 2,400=|em 750✗|p 500✓|td 700✓|p 913?"
	if got := until[string](b, marks+".join('|')"); got != want {
		t.Errorf("the marks are %s", got)
	}
	b.audit("claims")

	b.holds("(document.querySelector('.claim.derived').focus(), true)")
	b.press("\t\r")
	b.sees("“750”", "Contradicted by the rows", "mocha Row 2 of the answer's rows cups 700")
	b.audit("claim-cells")
	b.click("Close")
	b.holds("!document.querySelector('dialog') && document.activeElement.ariaLabel === '750: contradicted by the rows'")

	s.importAgent(`{name: parrot, connection: {command: [printf, '{"answer": "Fine."}']}}`)
	s.call("POST /agents/parrot/conversations", `{"question": "All well?"}`)
	b.visit("/agents/parrot/monitor")
	b.sees("All well?", "Contradicts its rows")
	b.audit("monitor-contradictions")
	b.choose("Answers", "true")
	b.lacks("All well?")
	b.click("How did we do?", "2,400: worked out from the rows")
	b.sees("chai Row 1", "latte Row 3")
}

func TestAMarkThatMarkdownPartsEndsOnce(t *testing.T) {
	t.Parallel()
	const draw = "(marks => [{text: 'It is 1.2', at: 0, marks}, {text: ' million.', at: 11, marks}].flatMap(m.plain).join(''))"
	const mark = "([{start: 6, end: 19, draw: (part, isLast) => '[' + part + (isLast ? '!]' : ']')}])"
	newSite(t).open("/").gives("ui/pieces.js", draw+mark, "It is [1.2][ million!].")
}

func TestAResultHasItsClaimsAndCriteriaWithoutAModel(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	s.stopModel()
	s.call("POST /runs", fmt.Sprintf(`{"mode": "agent", "questions": [
		{"question": "How many cups?", "expected_sql": %q, "actual_answer": %q,
			"note": "Must mention 'decaf'. Must mention 'chai'."},
		{"question": "Which is best?", "expected_answer": "Tea", "actual_answer": "An infusion."}]}`, cupsByDrink, checkedReport))
	s.while("running", "/runs/1")
	b := s.open("/runs/1")
	b.sees("Contradicts the rows", "Needs a model to judge", "the rest is left for review")
	b.click("How many cups?")
	b.sees("Bad Must mention 'decaf'", "It does not have “decaf”", "Good Must mention 'chai'")
	b.audit("result-claims")
	b.click("750: contradicted")
	b.sees("Row 2 of the expected rows")
}

func TestAnAuditChecksWords(t *testing.T) {
	t.Parallel()
	b := newCafe(t).open("/audit")
	const asked = `{"question": "Cups? ` + markup + `", "sql": "SELECT drink, cups FROM sales", "answer": "Chai sold 50 cups."`
	b.drop("log.jsonl", asked+"}\n"+asked+`, "rows": [{"drink": "chai", "cups": 40}, {"drink": "mocha", "cups": 9}]}`)
	b.sees("log.jsonl")
	b.click("Audit")
	b.sees("Words that contradict their own rows 1 of 1 answer", "Words that differ from today’s rows", "if the data has changed")
	b.audit("audit-words")
}
