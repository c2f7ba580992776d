package page_test

import (
	"fmt"
	"testing"
)

func TestFromRunsToAHistoryAndARememberedReview(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	const header = "id,question,expected_sql,actual_sql\n"
	const most, least = "most,Most?,SELECT max(cups) FROM sales,", "least,Least?,SELECT min(cups) FROM sales,SELECT 0\n"
	for i, rows := range []string{
		most + "SELECT max(cups) FROM sales\n" + least,
		"all,All?,SELECT sum(cups) FROM sales,SELECT sum(cups) FROM sales\n" + most + "SELECT min(cups) FROM sales\n" + least,
		least + most + "SELECT max(cups) FROM sales\n",
	} {
		s.call(fmt.Sprintf("POST /runs/import?filename=answers-v%d.csv", i+1), header+rows)
		s.while("running", fmt.Sprint("/runs/", i+1))
		if i == 0 {
			s.call("POST /runs/1/results/2/reviews", `{"verdict": "good", "comment": "None is fine."}`)
		}
	}
	s.call("POST /runs/3/rerun", `{"question_ids": ["least"]}`)
	s.while("running", "/runs/4")
	s.call("POST /runs/3/regrade", "{}")
	s.while("running", "/runs/5")

	b := s.open("/runs")
	b.sees("Accuracy over time", "some questions")
	b.audit("runs-trend")
	b.click("History of answers")
	b.sees("0 fixed, 1 broken", "1 fixed, 0 broken", "Run 4 is left out", "The recorded answer differs")
	b.audit("history")
	b.holds("[...document.querySelectorAll('.marks')].map((p) => p.textContent.replace(/\\s/g, '')).join() === '✓✗✓✓,✓✓✓✓'")

	b.visit("/runs/5/compare")
	b.sees("from run 3 to 5")
	b.visit("/runs/5/results/1")
	b.sees("remembered from run 1", "None is fine.")
	b.audit("remembered-review")
	b.click("Withdraw review")
	b.sees("Review undone")
	s.has("/runs/5", `"good":1,"bad":1`)
}

func TestWithNoAgentAResultSaysWhereItsTruthIsKept(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.call("POST /runs/import?filename=a.csv", "question,expected_sql,actual_sql\nWhich?,,SELECT 'lat' || 'te' AS drink\n")
	s.while("running", "/runs/1")
	b := s.open("/runs/1/review")
	b.sees("The agent’s rows", "latte")
	b.click("Update the ground truth")
	b.sees("Correct the question there")
	b.audit("no-agent-truth")
}
