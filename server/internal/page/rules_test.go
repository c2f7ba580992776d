package page_test

import (
	"testing"

	"github.com/assay-eval/assay/engine/state"
)

func (s site) store(statement string) {
	s.t.Helper()
	if err := state.Exec(s.t.Context(), s.workspace, statement); err != nil {
		s.t.Fatal(err)
	}
}

func TestAQuestionsOrderHasThreeStates(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	const question = "Rank the drinks by cups, highest first"
	s.call("POST /agents/cafe/benchmark/import?filename=q.csv",
		"question,expected_sql,ordered\n\""+question+"\",SELECT drink FROM sales ORDER BY cups DESC,no\n")
	b := s.open("/agents/cafe/benchmark")
	b.click(question)
	b.holds("document.querySelector('[name=ordered]')?.value === 'false'")
	b.choose("Order of the rows", "true")
	b.audit("question-order")
	b.click("Save", question)
	s.has("/agents/cafe/questions", `"ordered":true`)
	b.choose("Order of the rows", "")
	b.click("Save", "Check it for faults")
	s.has("/agents/cafe/questions", `cups DESC"}`)
	b.sees("None found", "Order inferred", "set “Order of the rows: Does not count”")
	b.audit("lint-order")
}

func TestARunShowsOwnRowsExtraColumnsAndNewRules(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	const answers = "question,expected_sql,actual_sql\n" +
		"Wide?,SELECT drink FROM sales,\"SELECT drink, cups FROM sales\"\nMonths?,SELECT 1,SELECT 2\n"
	s.call("POST /runs/import?filename=a.csv", answers)
	s.while("running", "/runs/1")
	s.call("POST /runs/import?filename=a.csv", answers)
	s.while("running", "/runs/2")
	s.store("UPDATE runs SET produced_by = json_remove(produced_by, '$.rules_edition') WHERE id = 1")
	s.store("UPDATE results SET grade = json_set(grade, '$.without_extra_columns', 'good') WHERE position = 0")
	s.store(`UPDATE previews SET diff = '{"columns": ["month", "cups"], "changed_count": 1, "extra_count": 1,
		"changed": [{"expected": ["2025-03-01", 5], "actual": ["2025-03-01", 6], "cells": [1], "own": [2025, "March", 6]}],
		"extra": [["2025-04-01", 2]], "extra_own": [[2025, "April", 2]]}' WHERE position = 1`)

	b := s.open("/runs/2")
	b.sees("1 answer; 50% accuracy if they are allowed")
	b.audit("run-extra-columns")
	b.click("Months?")
	b.sees("as given", "2025 · March · 6", "2025 · April · 2")
	b.audit("result-as-given")
	b.click("← Run 2", "Compare with another run")
	b.sees("The standard rules changed", "Bring run 1 up to date with “Grade these answers again”")
	b.audit("compare-rules")
}
