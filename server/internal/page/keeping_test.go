package page_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// holdWrites keeps back each request of the page that could change something, as a slow server would.
func (b *tab) holdWrites() {
	b.t.Helper()
	b.holds(`(() => {
		const [send, released] = [fetch, new Promise((resolve) => (globalThis.releaseWrites = resolve))];
		globalThis.fetch = async (address, request) => (request.method === 'GET' || await released, send(address, request));
		return true;
	})()`)
}

func (b *tab) releaseWrites() {
	b.t.Helper()
	b.holds("(releaseWrites(), true)")
}

func (b *tab) shows(label, value string) {
	b.t.Helper()
	b.holds("find('input, textarea', %s)?.value === %s", label, value)
}

func TestAnImportThatChangesOrDeletesIsShownFirst(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	b := s.open("/agents/cafe/benchmark")
	b.drop("first.csv", "id,question,expected_sql\n1,How many cups?,SELECT 24\n2,Which drink?,SELECT 1\n3,Which day?,SELECT 2\n")
	b.sees("3 questions added")
	b.drop("second.csv", "id,question,expected_sql\n1,What is the price?,SELECT 4\n2,Which drink?,SELECT 'latte'\n")
	b.sees("It would add 1 question, change 1 and delete 0", "In the file: What is the price?", "SELECT 1 → SELECT 'latte'")
	b.audit("import-preview")
	b.click("Take them as rewordings")
	b.sees("It would add 0 questions, change 2")
	b.click("Add them instead", "Import this file")
	b.sees("second.csv: 1 question added, 1 changed, 0 deleted", "4 questions for cafe")

	b.click("Import options", "Delete the questions that the file lacks")
	b.drop("third.csv", "question\nWhich day?\n")
	b.sees("change 0 and delete 3")
	b.click("Leave this file out")
	s.has("/agents/cafe/questions", `"total":4`)
}

func TestAQuestionsFormLosesNeitherSide(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	const question = "/agents/cafe/questions/q"
	s.call("POST /agents/cafe/questions", `{"id": "q", "question": "Cups?", "expected_sql": "SELECT 1"}`)
	b := s.open("/agents/cafe/benchmark/question?id=q", "409")
	b.fill("Note for the judge", "Count all.")
	s.call("PUT "+question, `{"question": "Cups?", "expected_sql": "SELECT 24"}`)
	b.holdWrites()
	b.click("Save")
	b.fill("Tags", "typed meanwhile")
	b.releaseWrites()
	b.sees("without what you have typed since")
	s.has(question, `"expected_sql":"SELECT 24","note":"Count all."`)
	b.shows("The right query", "SELECT 24")
	b.shows("Tags", "typed meanwhile")

	b.click("Dismiss")
	b.fill("The right query", "SELECT 25")
	b.fill("Note for the judge", "Mine.")
	s.call("PUT "+question, `{"question": "Cups in all?", "expected_sql": "SELECT 26", "note": "Theirs."}`)
	b.click("Save")
	b.sees("Yours SELECT 25 Saved meanwhile SELECT 26", "Yours Mine. Saved meanwhile Theirs.")
	b.audit("question-collision")
	b.click("Take the saved one", "Save")
	b.sees("1 question for cafe")
	s.has(question, `"question":"Cups in all?","expected_sql":"SELECT 25","note":"Theirs.","tags":["typed meanwhile"]`)
}

func TestTheSQLViewKeepsItsTextAndDownloadsIt(t *testing.T) {
	t.Parallel()
	b := newCafe(t).open("/sql")
	const edited = "SELECT 'edited' AS state"
	b.fill("Query", "SELECT 38609672.590001784::DOUBLE AS revenue, TIMESTAMP '2026-01-01' AS month")
	b.click("Run")
	b.sees("38,609,672.59 2026-01 1 row")
	b.holds("document.querySelector('td.number').title === '38609672.590001784'")
	b.fill("Query", edited)
	b.sees("These rows are from before your edit")
	b.audit("sql-edited")
	if csv := b.download("Download CSV", "result.csv"); !strings.Contains(csv, "edited") {
		t.Errorf("the download is %q", csv)
	}
	b.do(chromedp.Reload())
	b.shows("Query", edited)
	b.click("Data", "SQL")
	b.shows("Query", edited)
	b.click("Data", "sales", "Query")
	b.shows("Query", `SELECT * FROM "main"."sales"`)
}
