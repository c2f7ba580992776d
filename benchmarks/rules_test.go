package benchmarks_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/benchmarks/report"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/judge"
)

func regraded(t *testing.T, workspace *engine.Workspace, id int64, options judge.Options) *benchmarks.Run {
	t.Helper()
	earlier := storedRun(t, workspace, id).Header
	grading := must(benchmarks.Regrade(t.Context(), workspace, earlier, benchmarks.Patch{Options: options}, benchmarks.Starter{}))
	check(grading.Finish(t.Context()))
	return storedRun(t, workspace, grading.ID)
}

// runWithGrades stores a run whose results have these grades, as JSON.
func runWithGrades(t *testing.T, workspace *engine.Workspace, grades ...string) int64 {
	t.Helper()
	id := gradedRun(t, workspace, "given", evenOnesRight(len(grades)).Questions...)
	for position, grade := range grades {
		const update = "UPDATE results SET grade = ?1, verdict = ?1 ->> 'verdict' WHERE run_id = ?2 AND position = ?3"
		check(state.Exec(t.Context(), workspace, update, grade, id, position))
	}
	return id
}

// asOfFirstEdition makes a run what an earlier release stored.
func asOfFirstEdition(t *testing.T, workspace *engine.Workspace, id int64) {
	check(state.Exec(t.Context(), workspace, `
		UPDATE runs SET produced_by = json_remove(produced_by, '$.rules_edition'), settings = json_set(settings, '$.variants', 0)
		WHERE id = ?`, id))
}

func TestOnlyTheStandardRulesTryVariantsUnasked(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	id := gradedRun(t, workspace, "numbers", evenOnesRight(1).Questions...)
	asOfFirstEdition(t, workspace, id)
	for _, c := range []struct {
		options judge.Options
		want    int
	}{
		{judge.Options{}, 8},
		{judge.Options{Rules: "standard"}, 8},
		{judge.Options{Variants: new(0)}, 0},
		{judge.Options{Rules: "literal"}, 0},
		{judge.Options{Rules: "genie"}, 0},
		{judge.Options{Rules: "spider"}, 0},
		{judge.Options{Rules: "bird", Variants: new(3)}, 3},
	} {
		if got := *regraded(t, workspace, id, c.options).Variants; got != c.want {
			t.Errorf("under the rules %q there are %d variants, not %d", c.options.Rules, got, c.want)
		}
	}
}

func TestLuckCountsALuckyPassUnderAnyVerdict(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	const warned = `"warnings": [{"code": "lucky_pass"}]`
	id := runWithGrades(t, workspace,
		`{"verdict": "needs_review", "reason": "lucky_pass", "variants": 2, `+warned+`}`,
		`{"verdict": "needs_review", "reason": "lucky_pass", `+warned+`}`,
		`{"verdict": "good", "reason": "same_result", "variants": 1, `+warned+`}`,
		`{"verdict": "good", "reason": "same_in_another_form", "variants": 8, "warnings": []}`,
		`{"verdict": "good", "reason": "same_result", "warnings": []}`,
		`{"verdict": "good", "reason": "same_sql", "warnings": []}`,
		`{"verdict": "bad", "reason": "different_cell", "variants": 3, "warnings": []}`)
	if got := *storedRun(t, workspace, id).Statistics.Luck; got != (benchmarks.Luck{Lucky: 3, Tried: 4, Untried: 1}) {
		t.Errorf("got %+v", got)
	}
	onlyBad := benchmarks.ResultFilter{Verdict: judge.Bad}
	list := must(benchmarks.FindResults(t.Context(), workspace, id, onlyBad, benchmarks.Page{}))
	if got := fmt.Sprint(list.Warnings); got != "[lucky_pass]" {
		t.Errorf("the run's warnings are %s", got)
	}
}

func TestARunSaysWhatExtraColumnsCost(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	const extra = `{"verdict": "bad", "reason": "extra_columns", "warnings": []`
	const wouldPass = extra + `, "without_extra_columns": "good"}`
	const wouldWait = extra + `, "without_extra_columns": "needs_review"}`
	id := runWithGrades(t, workspace, wouldPass, wouldPass, wouldPass, wouldWait, extra+"}")
	const ownRule = "UPDATE results SET question = json_set(question, '$.extra_columns', 'bad') WHERE position = 0"
	check(state.Exec(t.Context(), workspace, ownRule))
	check(benchmarks.Relabel(t.Context(), workspace, id, 2, benchmarks.NewReview{Verdict: judge.Bad}, 0))

	const want = "2 answers fail for extra columns alone: with --extra-columns allow, accuracy is 20–40%"
	if got := storedRun(t, workspace, id).Statistics.ExtraColumns.Cost(); got != want {
		t.Errorf("got %s", got)
	}
	for _, name := range []string{"report.html", "report.md"} {
		if _, text := exported(t, workspace, id, name); strings.Count(text, want) != 1 {
			t.Errorf("%s does not say it once:\n%s", name, text)
		}
	}
}

func TestADiffSaysThatTheStandardRulesChanged(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	old := gradedRun(t, workspace, "numbers", evenOnesRight(2).Questions...)
	asOfFirstEdition(t, workspace, old)
	path, text := exported(t, workspace, old, "baseline.json")
	text = strings.NewReplacer(`"rules_edition":1,`, "", `"variants":0,`, "").Replace(text)
	check(os.WriteFile(path, []byte(text), 0o600))
	stored, file := must(benchmarks.GetBaseline(t.Context(), workspace, old)), must(benchmarks.ReadBaseline(path))
	today := regraded(t, workspace, old, judge.Options{}).ID
	literal := regraded(t, workspace, old, judge.Options{Rules: "literal"}).ID

	for _, c := range []struct {
		before *benchmarks.Baseline
		after  int64
		want   string
	}{
		{stored, today, "assay regrade 1, and compare with the new run.} {rules The option variants went from 0 to 8.}]"},
		{must(benchmarks.GetBaseline(t.Context(), workspace, today)), old, "assay regrade 1,"},
		{file, today, "keep its rules with --rules literal"},
		{stored, literal, "[]"},
		{file, literal, "[]"},
		{must(benchmarks.GetBaseline(t.Context(), workspace, literal)), today, "[{rules The option rules went from literal to"},
	} {
		if got := fmt.Sprint(must(c.before.Diff(t.Context(), workspace, c.after)).Changes); !strings.Contains(got, c.want) {
			t.Errorf("from run %d to %d: %s lacks %s", c.before.ID, c.after, got, c.want)
		}
	}

	path = strings.Replace(path, ".json", ".md", 1)
	diff := must(stored.Diff(t.Context(), workspace, today))
	must(report.Export(t.Context(), workspace, today, report.Past{Baseline: diff}, export.Target{Path: path}))
	if text := string(must(os.ReadFile(path))); !strings.Contains(text, "The standard rules changed") {
		t.Errorf("the comment is\n%s", text)
	}
}

func TestARunEndsUnderTheRulesWithWhichItBegan(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	benchmark := must(datasets.NewBenchmark("months", []datasets.Question{{
		Question:    "Rank the numbers, highest first",
		ExpectedSQL: "SELECT unnest([1, 2]) AS n ORDER BY n DESC", ActualSQL: "SELECT unnest([1, 2]) AS n ORDER BY n",
	}}))
	grading := must(benchmarks.Start(t.Context(), workspace, benchmark, benchmarks.Settings{}))
	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	if grading.Finish(interrupted) == nil {
		t.Fatal("the run was not interrupted")
	}
	asOfFirstEdition(t, workspace, grading.ID)
	check(must(benchmarks.Resume(t.Context(), workspace, grading.ID)).Finish(t.Context()))
	if run := storedRun(t, workspace, grading.ID); run.Summary.Good != 1 || run.Rules != "standard" || run.RulesEdition != 1 {
		t.Errorf("got %+v", run.Header)
	}
}

func TestAReportShowsAVariantAndTheAnswersOwnRows(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	id := runWithGrades(t, workspace, `{"verdict": "bad", "reason": "different_values"}`, `{"verdict": "needs_review",
		"reason": "lucky_pass", "explanation": "By luck.", "warnings": [{"code": "lucky_pass", "message": "By luck."}]}`)
	const rows = `"columns": [{"name": "n", "type": "BIGINT"}], "rows": [[7]]`
	for position, diff := range []string{
		`{"columns": ["month"], "extra": [["2025-04-01"], ["2025-05-01"]], "extra_own": [null, [2025, "May"]],
			"changed": [{"expected": ["2025-02-01"], "actual": ["2025-03-01"], "cells": [0], "own": [2025, null]}]}`,
		`{"variant": {"tables": [{"name": "t", ` + rows + `}], "expected": {` + rows + `}, "actual": {` + rows + `}}}`,
	} {
		const put = "REPLACE INTO previews (run_id, position, diff, expires_at) VALUES (?, ?, ?, 1 << 60)"
		check(state.Exec(t.Context(), workspace, put, id, position, diff))
	}
	_, page := exported(t, workspace, id, "report.html")
	for _, want := range []string{
		`2025-03-01</td><td class="">2025 · NULL</td>`, `2025-05-01</td><td class="">2025 · May</td>`, "If t had", "By luck.",
	} {
		if strings.Count(page, want) != 1 {
			t.Errorf("the page does not have %s once", want)
		}
	}
}
