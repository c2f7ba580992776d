package page_test

import (
	"strings"
	"testing"
)

func TestFromACauseToItsFixAndItsProposal(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	// The fake model answers each of these with the sum of all cups.
	const large = "SELECT sum(s.cups) FROM sales s WHERE s.price >= 4"
	questions := "question,expected_sql\nHow many premium cups?," + large + "\nCups of premium drinks," + large +
		"\nHow many cups in all?,SELECT sum(cups) FROM sales\n"
	s.call("POST /agents/cafe/benchmark/import?filename=q.csv", questions)
	s.call("POST /runs", `{"agent": "cafe"}`)
	s.while("running", "/runs/1")
	b := s.open("/runs/1")
	b.sees("Accuracy if mended")
	b.click("2 answers lack sales.price >= 4")
	b.lacks("How many cups in all?")
	b.audit("run-causes")
	b.click("How many premium cups?")
	b.sees("the answer is right", "The agent’s query with the fix")
	b.audit("result-fix")
	b.click("Open on the SQL page")
	b.sees("19")

	b.visit("/runs/1")
	b.click("Propose what to teach the agent", "Propose")
	b.sees("Proposal 1: a term", "for questions that say premium")
	b.click("Edit")
	b.fill("Words that call for it", "premium, dear")
	b.submit("Save")
	b.click("Try it")
	b.sees("That it was made from 2 0% → 0%", "The others 1 100% → 100%")
	b.audit("proposal-term")
	b.click("Accept")
	b.submit("Add")
	b.sees("It is in version")
	s.has("/agents/cafe", `"synonyms":["premium","dear"]`)
}

func TestAFixIsMarkedByCharactersAndShownAsText(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	row := "Chai?,SELECT cups FROM sales WHERE drink = 'chai',  SELECT cups /* 🍵 MARKUP */ FROM sales WHERE drink = 'mocha'\n"
	s.call("POST /runs/import?filename=a.csv", "question,expected_sql,actual_sql\n"+strings.Replace(row, "MARKUP", markup, 1))
	s.while("running", "/runs/1")
	b := s.open("/runs/1/results/1")
	b.sees("The agent’s query with the fix")
	b.holds("document.querySelector('[aria-label=Fix] mark').textContent.endsWith(%s)", "'chai'")
	b.holds("!document.querySelector('[aria-label=Fix] mark').textContent.includes('WHERE')")
	b.visit("/runs/1/causes")
	b.click("Propose")
	b.sees("paste this into its instructions", "For a question such as “Chai?”")
	b.audit("paste")
}
