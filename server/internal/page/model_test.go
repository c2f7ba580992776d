package page_test

import (
	"testing"

	"github.com/assay-eval/assay/engine/model/modeltest"
	"github.com/assay-eval/assay/server/internal/serve"
)

// The smallest model is often wrong, so this checks that its work reaches the page, and not what it says.
func TestARealModelAnswersAndJudgesOnThePage(t *testing.T) {
	t.Parallel()
	model := modeltest.RealModel(t)
	s := startSite(t.Context(), t, serve.Options{Model: model})
	s.call("POST /tables?filename=sales.csv", sales)
	s.call("PUT /agents/cafe", `{
		"examples": [{"question": "Which drink poured the most cups?",
			"sql": "SELECT drink FROM sales ORDER BY cups DESC LIMIT 1"}],
		"benchmark": [{"question": "Which drink poured the most cups?", "expected_answer": "Latte was the most popular."}]}`)

	b := s.open("/agents/cafe/chat")
	b.fill("Your question", "Which drink poured the most cups?")
	b.click("Ask")
	b.sees("Follow up")
	s.while("asking", "/messages/1")
	b.click("steps")
	b.sees("Wrote a query", "Ran the query", "tokens in")
	b.holds("document.querySelector('.markdown')?.innerText && document.querySelector('[aria-label=Rows] tbody td[title]')")
	b.audit("real-model-chat")

	b.click("Benchmark", "Run all")
	b.choose("Mode", "agent")
	b.submit("Start")
	s.while("running", "/runs/1")
	s.has("/runs/1/results/1", `"reason":"judge_`)
	b.click("Which drink poured the most cups?")
	b.sees("The agent’s report", model, "sure of its own verdict")
	b.audit("real-model-result")
}
