package page_test

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestCorrectTheGroundTruthOfAFileAndRunAgain(t *testing.T) {
	t.Parallel()
	b := newCafe(t).open("/runs")
	b.click("Grade a file")
	b.drop("answers.csv", "question,expected_sql,actual_sql\n"+
		"Cups?,SELECT sum(cups) FROM sales,\"SELECT sum(s.cups) FROM sales s JOIN sales t ON t.price > 0\"\n"+
		"Most?,SELECT 1,\"```sql\nSELECT max(cups) FROM sales\n```\"\n")
	b.submit("Grade")
	b.sees("2 bad")
	b.click("Cups?")
	b.holds("[...document.querySelectorAll('mark')].map((mark) => mark.innerText).join() === 'JOIN sales t ON t.price > 0'")
	b.audit("result-marked")
	b.click("← Run 1", "Most?", "Update the ground truth")
	b.shows("The right query", "SELECT max(cups) FROM sales")
	b.submit("Update")
	b.click("← Run 1", "Run again")
	b.sees("For the 1 question that you updated, the ground truth is that of the benchmark of cafe")
	b.submit("Start")
	b.sees("Run 2", "1 good", "1 bad")

	b.click("Run again")
	b.choose("Questions", "bad needs_review ungraded")
	b.submit("Start")
	b.sees("Run 3", "of 1 question")
	b.click("Compare with another run")
	b.sees("Accuracy on the 1 question of both, from run 2 to 3 0% → 0%")
	b.audit("compare-subset")
}

func TestCorrectAProductionRunAndStartItInBothWays(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	s.call("POST /agents/cafe/questions", `{"question": "How many cups in all?", "expected_sql": "SELECT 1"}`)
	s.call("POST /agents/cafe/publish", "")
	b := s.open("/agents/cafe/benchmark")
	const rule = "the benchmark of cafe as it is now, whichever stage answers"
	startProduction := func() {
		b.click("Run all")
		b.sees(rule)
		b.choose("Stage", "production")
		b.submit("Start")
	}
	startProduction()
	b.sees("1 bad")
	b.click("How many cups in all?", "Update the ground truth")
	b.submit("Update")
	b.click("← Run 1", "Run again")
	b.sees(rule)
	b.audit("run-again")
	b.submit("Start")
	b.sees("Run 2", "1 good", "production v2", "As in v3")
	b.visit("/agents/cafe/benchmark")
	startProduction()
	b.sees("Run 3", "1 good", "production v2", "As in v3")
}

func TestGradeAFileWithAnswersFromElsewhere(t *testing.T) {
	t.Parallel()
	b := newCafe(t).open("/runs", "400")
	const questions = "question,expected_sql\nHow many cups in all?,SELECT 24\n"
	b.click("Grade a file")
	b.drop("questions.csv", questions)
	b.click("Grade")
	b.sees("or set “File of answers” or “Answers from”")
	b.holds(`(() => {
		const chosen = new DataTransfer();
		chosen.items.add(new File(['SELECT 25'], 'answers.sql'));
		return (find('input', 'File of answers').files = chosen.files).length;
	})()`)
	b.submit("Grade")
	b.sees("The answer is 25 instead of 24")
	b.click("← Runs", "Grade a file")
	b.drop("questions.csv", questions)
	b.choose("Answers from", "cafe")
	b.click("More options")
	b.audit("grade-file-agent")
	b.submit("Grade")
	b.sees("1 good", "cafe, sandbox v1")
}

func TestAPausedRunIsNoError(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	s.call("POST /runs", `{"agent": "cafe", "questions": [{"question": "The cups, slowly", "expected_sql": "SELECT 24"}]}`)
	b := s.open("/runs/1")
	b.click("Pause")
	b.sees("This run is paused. “Resume” grades the rest.")
	b.holds("!document.querySelector('[role=alert]')")
	b.audit("run-paused")
}

func TestReviewKeysWaitForASlowSaveAndUndoSurvivesAReload(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	s.call("POST /runs/import?filename=q.csv",
		"question,actual_sql\nOne?,SELECT 1\nTwo?,SELECT 2\nThree?,SELECT 3\nFour?,SELECT 4\n")
	s.while("running", "/runs/1")
	b := s.open("/runs/1/review")
	b.sees("One?")
	b.holdWrites()
	b.press("gbjb")
	b.releaseWrites()
	b.sees("4 of 4. Result 4 is marked bad")
	s.has("/runs/1", `"good":1,"bad":2,"needs_review":1`)
	b.do(chromedp.Reload())
	b.sees("4 of 4. Result 4 is marked bad")
	b.press("uut")
	b.holds("document.querySelector('dialog')?.innerText.includes('Two?')")
	s.has("/runs/1", `"good":1,"bad":0,"needs_review":3`)
}
