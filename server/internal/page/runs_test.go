package page_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

const benchmark = `question;expected_sql;tags;group
How many cups in all?;SELECT 24;totals;all
Count the cups in all;SELECT 24;totals;all
Show cups per drink afresh;SELECT drink, cups FROM sales;drinks;
List the free drinks;SELECT drink FROM sales WHERE false;drinks;
Show cups per day afresh;;;
`

func TestUploadImportRunReviewExport(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b := s.open("/")
	b.sees("No runs yet")
	b.audit("runs-empty")
	b.click("Load your data")
	b.drop("sales.csv", sales)
	b.sees("Loaded local.sales: 3 rows")
	b.click("Agents", "New agent")
	b.fill("Name", "cafe")
	b.submit("Create")
	b.click("Benchmark")
	b.sees("No questions yet")
	b.drop("questions.csv", benchmark)
	b.sees("5 questions added", "or: Count the cups in all")
	b.audit("benchmark")
	b.click("Run all")
	b.audit("benchmark-run")
	b.submit("Start")
	b.sees("2 good", "1 bad", "2 to review", "40–80%")

	b.choose("Tag", "drinks")
	b.holds("location.hash === '#/runs/1?tag=drinks'")
	b.lacks("How many cups in all?")
	b.choose("Verdict", "bad")
	b.holds("location.hash === '#/runs/1?tag=drinks&verdict=bad'")
	b.lacks("List the free drinks")
	b.click("Show cups per drink")
	b.sees("2 times too large")
	b.holds("[...document.querySelectorAll('td.marked')].map((cell) => cell.title).sort().join() === '10,14,24'")
	b.audit("result")
	b.click("← Run 1")
	b.holds("find('select', 'Tag')?.value === 'drinks'")

	b.click("Review 2")
	b.sees("1 of 2", "List the free drinks")
	b.audit("queue")
	for _, step := range []struct{ key, question string }{
		{"j", "Show cups per day"}, {"k", "List the free drinks"}, {"b", "Show cups per day"}, {"u", "List the free drinks"},
	} {
		b.press(step.key)
		b.sees(step.question)
	}
	s.has("/runs/1", `"bad":1,"needs_review":2`)
	b.press("g")
	b.sees("Show cups per day")
	b.press("t")
	b.fill("The right query", "SELECT day, cups FROM sales ORDER BY ")
	b.press("day -- big") // the queue's keys are letters here
	b.submit("Update")
	s.has("/agents/cafe/questions", "ORDER BY day -- big")
	s.has("/runs/1", `"good":3,"bad":1,"needs_review":1`)
	b.press("g")
	b.click("See the score")
	b.sees("80% accuracy, of 5 questions")

	if csv := b.download("Download CSV", "run-1.csv"); strings.Count(csv, "marked good") != 2 {
		t.Errorf("the export lacks the reviews: %s", csv)
	}
	workbook := must(excelize.OpenReader(strings.NewReader(b.download("Download Excel", "run-1.xlsx"))))
	if sheets := workbook.GetSheetList(); len(sheets) != 2 {
		t.Errorf("the workbook has %v", sheets)
	}
	b.sees("Time to answer", "95th percentile")
	b.click("Report")
	b.audit("report-dialog")
	for label, file := range map[string]string{"HTML": "run-1.html", "Markdown": "run-1.md", "JSON": "run-1.json"} {
		if report := b.download("Download "+label, file); !strings.Contains(report, "Show cups per drink") {
			t.Errorf("%s lacks the bad answer: %s", file, report)
		}
	}
	b.click("Close")
	b.click("Run again")
	b.submit("Start")
	b.sees("Run 2", "4 good", "Reviewed in run 1")
	b.click("← Runs")
	b.sees("Accuracy over time")
	b.audit("runs")
}

func TestWriteAQuestionAndRunASelectionInAgentMode(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	s.call("POST /agents/cafe/benchmark/import?filename=q.csv", benchmark)
	b := s.open("/agents/cafe/benchmark/question", "422")
	b.fill("Question", "Compare the cups per drink and per day, slowly")
	b.fill("The right query", "SELECT nothing FROM sales")
	b.click("Preview")
	b.sees(`"nothing"`)
	b.fill("Question", "What are the cups in all, and why?")
	b.click("Generate SQL")
	b.holds("document.querySelector('.editor .keyword')?.innerText === 'SELECT'")
	b.holds("document.querySelector('td.number')?.innerText === '24'")
	b.fill("Add phrasings", "Slowly, slowly: why so many cups?")
	b.audit("question")
	b.click("Save", "Select: What are the cups", "Run 2 selected")
	b.choose("Mode", "agent")
	b.submit("Start")
	b.sees("1 of 2 graded", "What are the cups in all, and why?")
	b.audit("run-live")
	b.click("Pause", "Resume")
	s.release()
	b.sees("2 bad")
	b.click("What are the cups")
	b.sees("It names no total. "+markup, "24: not found", "[2] Show cups per day", "Split the question")
	b.audit("result-report")
}

func TestGradeAFileAndKeepItsAnswer(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	b := s.open("/runs", "400")
	b.click("Grade a file")
	b.drop("answers.csv", "expected_sql,actual_sql\nSELECT 1,SELECT 1\n")
	b.click("Grade")
	b.holds("/question/.test(document.querySelector('dialog [role=alert]')?.innerText)")
	b.audit("grade-file")
	b.click("Cancel")
	const gradeFile, header = "POST /runs/import?filename=answers.csv", "question,expected_sql,actual_sql\n"
	s.call(gradeFile+"&dialect=tsql", header+"Best?,SELECT 'latte',SELECT TOP 1 drink FROM sales ORDER BY cups DESC\n")
	s.call(gradeFile, header+"Most?,SELECT 1,SELECT max(cups) FROM sales\n")
	s.while("running", "/runs/2")
	b.visit("/runs/1")
	b.sees("1 good", "tsql")
	b.visit("/runs/2/results/1")
	b.click("Update the ground truth")
	b.submit("Update")
	s.has("/agents/cafe/questions", `"question":"Most?","expected_sql":"SELECT max(cups) FROM sales"`)
	b.click("Change verdict")
	b.fill("Comment", markup)
	b.submit("Save")
	b.sees("Marked good. " + markup)
	b.click("Undo review")
	b.sees("Review undone")
}

// What keeps them quick is that the page holds only what is near the window.
func TestALongRunAndAWideTableStaySmallInThePage(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	var questions strings.Builder
	questions.WriteString("question,expected_sql,actual_sql\n")
	for i := range 10_000 {
		fmt.Fprintf(&questions, "Question %d,,\n", i+1)
	}
	b := s.open("/sql")
	s.call("POST /runs/import?filename=long.csv", questions.String())
	const small = "document.querySelectorAll('*').length < 2500"
	var columns []string
	for i := range 200 {
		columns = append(columns, fmt.Sprintf("i * 1000 + %d AS c%[1]d", i))
	}
	b.fill("Query", "SELECT "+strings.Join(columns, ", ")+" FROM range(2000) t(i)")
	b.click("Run")
	b.sees("2,000 rows")
	b.holds("(document.querySelector('.grid').scrollTo(1e6, 1e6), true)")
	b.holds(`(() => { const grid = document.querySelector('.grid'), box = grid.getBoundingClientRect(); grid.scrollIntoView();
		return document.elementFromPoint(box.right - 40, box.bottom - 30)?.innerText === '1999199' })()`)
	b.holds(small)

	s.while("running", "/runs/1?limit=1")
	b.visit("/runs/1")
	b.sees("1–50 of 10,000")
	b.click("Last")
	b.sees("Question 10000")
	b.holds(small)
	b.fill("Question has", "n 777")
	b.sees("Question 7779")
	b.lacks("Question 10000")
}

func TestRowsAsTheTruthAndOneMoreRightAnswer(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	b := s.open("/agents/cafe/benchmark/question")
	b.fill("Question", "How many seats are there?")
	b.fill("Conversation", "seats")
	b.drop("seats.csv", "seats\n4711\n")
	b.sees("seats.csv", "4711")
	b.audit("question-with-rows")
	b.submit("Save")
	b.sees("The question is saved")
	s.has("/agents/cafe/questions", `"rows":[[4711]],"file":"seats.csv"}],"conversation":"seats"`)

	s.call("POST /runs", `{"questions": [
		{"question": "Which drink?", "expected_sql": "SELECT 1; SELECT 2", "actual_sql": "SELECT 3"}]}`)
	s.while("running", "/runs/1")
	b.visit("/runs/1/results/1")
	b.sees("Right answer 1 of 2")
	b.click("Update the ground truth", "Keep it as one more right answer, beside the present ones")
	b.audit("one-more-right-answer")
	b.submit("Update")
	b.sees("The ground truth is updated")
	s.has("/agents/cafe/questions", `SELECT 1; SELECT 2\n;\nSELECT 3`)
}
