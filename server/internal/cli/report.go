package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/benchmarks/report"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/judge"
)

// printRun prints the score, the causes, then what needs attention. In detail it adds each such answer and its differing rows.
func (t *terminal) printRun(run *benchmarks.Run, detail bool) {
	s := run.Summary
	title := []string{fmt.Sprint("Run ", run.ID), run.Name, run.Mode + " mode"}
	if run.Agent != "" {
		title = append(title, fmt.Sprintf("agent %s (%s, version %d)", run.Agent, run.Stage, run.AgentVersion))
	}
	if run.Model != "" {
		title = append(title, "judged by "+run.Model)
	}
	if run.AsOfGiven {
		title = append(title, "as of "+run.Today())
	}
	if run.IgnoresCase() {
		title = append(title, "case ignored")
	}
	if run.Chosen.Digits != 0 {
		title = append(title, counted(run.Digits, "digit"))
	}
	title = append(title, fmt.Sprintf("%s in %.1f s", counted(s.Total, "question"), run.Seconds))
	t.say("%s", t.bold(strings.Join(title, " · ")))
	t.say("%s   %s   %s      accuracy %s",
		t.coloured(judge.Good, fmt.Sprint(s.Good, " good")), t.coloured(judge.Bad, fmt.Sprint(s.Bad, " bad")),
		t.coloured(judge.NeedsReview, fmt.Sprint(s.NeedsReview, " to review")), accuracy(s))
	if s.Pending > 0 {
		status := strings.ToUpper(run.Status[:1]) + run.Status[1:]
		t.say("%s with %s to go%s", status, counted(s.Pending, "question"), afterColon(run.Message))
	}
	if run.Statistics != nil {
		t.printStatistics(run.Statistics)
	}
	t.printTiming(run.Timing.Times(), run.Timing.TokensUsed())
	if run.Agreement != nil {
		t.printAgreement(run.Agreement)
		t.printDisagreements(run)
	}
	t.sayNotes(run.Notes.Texts())
	t.printRunCauses(run, detail)
	gap := true
	for _, verdict := range []judge.Verdict{judge.Bad, judge.NeedsReview, judge.Good} {
		for _, result := range run.Results {
			isPlain := len(result.Warnings)+len(result.Forms) == 0 && result.Graded == ""
			if result.Verdict != verdict || verdict == judge.Good && isPlain {
				continue
			}
			if gap {
				t.say("")
			}
			gap = detail
			t.printResult(result, run.Header, detail)
		}
	}
	if detail && len(run.Tags) > 0 {
		tags := grid{
			header: []string{"tag", "good", "bad", "review", "accuracy"},
			right:  []bool{false, true, true, true, true},
		}
		for _, tag := range run.Tags {
			tags.add(tag.Tag, tag.Good, tag.Bad, tag.NeedsReview, tag.Score())
		}
		t.say("")
		t.grid("", tags)
	}
}

func (t *terminal) printStatistics(s *benchmarks.Statistics) {
	parts := []string{s.Margin()}
	if c := s.Phrasings; c != nil {
		parts = append(parts, fmt.Sprintf("phrasings agree on %d of %d", c.Consistent, c.Questions))
	}
	if c := s.Repeats; c != nil {
		parts = append(parts, fmt.Sprintf("repeats agree on %d of %d", c.Consistent, c.Questions))
	}
	t.say("%s", t.faint(strings.Join(parts, " · ")))
	if luck := s.Luck; luck != nil && luck.Tried > 0 {
		untried := ""
		if luck.Untried > 0 {
			untried = fmt.Sprintf("; %d not tried", luck.Untried)
		}
		t.say("%s among %s tried%s", counted(luck.Lucky, "lucky pass"), counted(luck.Tried, "matching answer"), untried)
	}
	if s.ExtraColumns != nil {
		t.say("%s", s.ExtraColumns.Cost())
	}
}

func (t *terminal) printTiming(times, tokens string) {
	if times != "" {
		t.say("%s", t.faint("Time to answer: "+times))
	}
	if tokens != "" {
		t.say("%s", t.faint("Tokens: "+tokens))
	}
}

func (t *terminal) printAgreement(a *benchmarks.Agreement) {
	share := func(rate *float64, part, whole int) string {
		if rate == nil {
			return "0 of 0"
		}
		return fmt.Sprintf("%d of %d (%.1f%%)", part, whole, 100**rate)
	}
	kappa := "undefined"
	if a.Kappa != nil {
		kappa = fmt.Sprintf("%.2f", *a.Kappa)
	}
	t.say("Against the labels: agrees on %s decided · Cohen's kappa %s", share(a.Rate, a.Agreed, a.Decided), kappa)
	t.say("  false goods %s · false bads %s · left for review %s", share(a.FalseGoodRate, a.FalseGoods, a.LabelledBad),
		share(a.FalseBadRate, a.FalseBads, a.LabelledGood), share(a.ReviewRate, a.Labelled-a.Decided, a.Labelled))
}

// printDisagreements lists the false goods first, as they are the worse fault.
func (t *terminal) printDisagreements(run *benchmarks.Run) {
	for _, label := range []judge.Verdict{judge.Bad, judge.Good} {
		for _, r := range run.Results {
			if _, disagrees := slices.BinarySearch(run.Agreement.Disagreements, r.Number); disagrees && r.Label == string(label) {
				graded := cmp.Or(r.Graded, r.Verdict)
				t.say("  result %d, labelled %s but graded %s: %s", r.Number, label, graded, t.titleOf(r, run.Header))
			}
		}
	}
}

// titled is a question with the id that its user gave it, if she gave one.
func (t *terminal) titled(question, id string) styled {
	title := styled(printable(oneLine(question)))
	if id == "" || datasets.IsMadeUp(id) {
		return title
	}
	return title + " " + t.faint("["+oneLine(id)+"]")
}

func (t *terminal) titleOf(result benchmarks.Result, run benchmarks.Header) styled {
	return t.titled(result.Title(), run.Handle(result.ID, result.Number))
}

func (t *terminal) printResult(result benchmarks.Result, run benchmarks.Header, detail bool) {
	t.say("%s %s", t.coloured(result.Verdict, marks[result.Verdict]), t.titleOf(result, run))
	if detail {
		t.say("  %s   %d", t.faint("result"), result.Number)
		expected, actual := result.ExpectedSQL, result.ActualSQL
		if result.Against != nil {
			expected = result.Against.SQL
		}
		expected = cmp.Or(expected, result.Expect, fmt.Sprintf("%.200s", result.ExpectedResult), result.ExpectedAnswer)
		actual = cmp.Or(actual, fmt.Sprintf("%.200s", result.ActualResult), result.ActualAnswer)
		if run.Mode == benchmarks.AgentMode {
			expected, actual = cmp.Or(result.ExpectedAnswer, expected), result.ActualAnswer
		}
		t.say("  %s %s\n  %s   %s", t.faint("expected"), oneLine(expected), t.faint("actual"), oneLine(actual))
		if fix := result.Mend(); fix != nil {
			t.say("  %s    %s", t.faint("fixed"), oneLine(fix.SQL))
		}
		if result.AsOf != "" {
			t.say("  %s    %s", t.faint("as of"), result.AsOf)
		}
		if len(result.Parameters) > 0 {
			t.say("  %s     %s", t.faint("with"), oneLine(result.Parameters.String()))
		}
		if result.Message != 0 {
			t.say("  %s    assay diagnostics --answer %d", t.faint("steps"), result.Message)
		}
	}
	if words := result.Relabelled(); words != "" {
		t.say("  %s", oneLine(words))
	}
	t.printReasons(result.Grade, detail)
	if detail {
		t.printChecks("  ", report.Checks(result.ActualAnswer, result.Grade))
	}
}

// accuracy says why it is a range, if it is.
func accuracy(s benchmarks.Summary) string { return strings.TrimSpace(s.Score() + " " + s.Until()) }
