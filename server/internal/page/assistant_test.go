package page_test

import "testing"

func TestCompareTwoRunsAndSeeALuckyPass(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	const header = "question,expected_sql,actual_sql\n"
	const before = header + "Mended?,SELECT 1,SELECT 2\nSpoilt?,SELECT 1,SELECT 1\nBig?,SELECT 1,SELECT 1\n"
	const after = header + "Mended?,SELECT 1,SELECT 1\nSpoilt?,SELECT 1,SELECT 3\n" +
		"Big?,SELECT drink FROM sales WHERE cups > 10,SELECT drink FROM sales WHERE cups >= 10\n"
	s.call("POST /runs/import?filename=a.csv", before)
	b := s.open("/runs")
	b.click("Grade a file")
	b.drop("a.csv", after)
	b.choose("Lucky passes", "8")
	b.submit("Grade")
	b.sees("6–94%, over 3 distinct questions")
	b.click("1 of 1 tried")
	b.lacks("Mended?")
	b.audit("run")
	b.click("Big?")
	b.sees("Data on which the queries differ", "cups 10")
	b.audit("result-lucky")
	b.click("← Run 2", "Compare with another run")
	b.sees("Fixed Mended?", "Broken Spoilt?", "may well be noise", "The ground truth differs for 1 question")
	b.audit("compare")
	b.choose("Show", "broken")
	b.lacks("Mended?")
	b.click("Bad")
	b.sees("The answer is 3 instead of 1")
}

func TestDiagnoseTryAcceptAndPublish(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	const questions = "question,expected_sql\nCount the big sales,SELECT 1\nHow many cups in all?,SELECT 24\n"
	s.call("POST /agents/cafe/benchmark/import?filename=q.csv", questions)
	b := s.open("/agents/cafe/context")
	b.click("Add instruction")
	b.press("Left in a draft.")
	b.visit("/agents/cafe/chat")
	b.fill("Your question", "Count the big sales")
	b.click("Ask", "Diagnose")
	b.fill("What is wrong", "No, big means over 10 cups.")
	b.click("Diagnose")
	b.sees("It ignores the size. "+markup, bigSales, "WHERE cups > 10")
	b.click("Try it")
	b.sees("50% → 100%", "Fixed Count the big sales")
	b.audit("assistant")
	s.has("/agents", `"sandbox":2`)
	b.click("Accept")
	b.sees("+ Added ")
	b.audit("accept")
	b.submit("Add")
	b.sees("It is in version 3 of the sandbox")
	b.click("Dismiss", "See what there is to publish", "Publish")
	b.submit("Publish")
	s.has("/agents/cafe?stage=production", `"instructions":["`+bigSales+`"],"expressions"`)
	b.click("Sandbox", "Save to the sandbox")
	b.sees("The sandbox is at version 4")
	s.has("/agents/cafe", `"instructions":["`+bigSales+`","Left in a draft."]`)

	b.visit("/runs/2/causes")
	b.click("Propose")
	b.sees("Result 1: Count the big sales")
	b.audit("causes")
	b.click("Monitor", "Analyse the week", "Analyse")
	b.sees("1 message from 1 user", "Conversation 1: Count the big sales")
	b.audit("week")
	b.click("Benchmark", "Check it for faults")
	b.sees("No expected query reads the agent's table sales")
	b.audit("lint")
}
