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
	const marked = "JSON.stringify([...document.querySelectorAll(%s)].map((mark) => mark.innerText)) === %s"
	b.holds(marked, "mark:not([aria-label=Fix] *)", `["JOIN sales t ON t.price > 0"]`)
	b.holds(marked, "[aria-label=Fix] mark", `[""]`)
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
	b.sees("This run is paused: someone stopped it. “Resume” grades the rest.")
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

func TestAnUpdateThatReachesFurtherIsShownFirst(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	s.call("POST /agents/cafe/questions", `{"id": "cups", "question": "How many cups in all?", "expected_sql": "SELECT 1"}`)
	b := s.open("/agents/cafe/benchmark")
	b.click("Run all")
	b.choose("Ignore case", "true")
	b.audit("start-run")
	b.submit("Start")
	b.sees("1 bad", "Case Ignored")
	s.call("PUT /agents/cafe/questions/cups",
		`{"question": "How many cups in all?", "expected_sql": "SELECT 2", "phrasings": ["Count the cups"]}`)
	b.click("How many cups in all?", "Update the ground truth")
	b.click("Update")
	b.sees("Nothing is updated yet", "Count the cups", "SELECT 2 →")
	b.audit("truth-preview")
	s.has("/agents/cafe/questions", `"expected_sql":"SELECT 2"`)
	b.submit("Make these changes")
	b.sees("The ground truth is updated in version 4")

	b.click("← Run 1", "Grade these answers again")
	b.choose("Ignore case", "false")
	b.audit("regrade")
	b.submit("Start")
	b.sees("Run 2", "1 good")
	s.has("/runs/2", `"chosen":{"ignore_case":false}`)
}

func TestUndoLeavesAColleaguesLaterMark(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	s.call("POST /runs", `{"questions": [{"question": "One?", "actual_sql": "SELECT 1"},
		{"question": "Two?", "actual_sql": "SELECT 2"}]}`)
	b := s.open("/runs/1", "409")
	b.sees("2 to review")
	b.visit("/runs/1/review")
	b.sees("One?")
	b.press("g")
	b.sees("Two?")
	s.call("POST /runs/1/results/1/reviews", `{"verdict": "bad"}`)
	b.press("u")
	b.sees("has marked result 1 bad since", "One?")
	b.audit("undo-refused")
	s.has("/runs/1", `"good":0,"bad":1`)
}
