package prose_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/enginetest"
	"github.com/assay-eval/assay/engine/model/modeltest"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/prose"
)

const (
	drinks      = "SELECT * FROM (VALUES ('Chai', 700, 35), ('Mocha', 500, 20), ('Latte', 300, 15)) t(drink, revenue, orders)"
	byDrink     = "What is revenue by drink?"
	rightReport = "Chai leads with $700, or 47% of the total. Mocha made $500 and Latte $300."
)

func summaryOf(g judge.Grade) string {
	verdicts := lists.Map(g.Criteria, func(c judge.Criterion) judge.Verdict { return c.Verdict })
	return strings.TrimSuffix(fmt.Sprint(g.Reason, " ", verdicts), " []")
}

func TestReportsWithoutAModel(t *testing.T) {
	t.Parallel()
	grader := prose.Judge{Workspace: enginetest.Workspace(t)}
	for _, test := range []struct{ expected, note, report, want string }{
		{drinks, "", rightReport, matches},
		{drinks, "", "Chai had een omzet van € 700, Mocha € 500 en Latte € 300.", matches},
		{drinks, "", strings.Replace(rightReport, "47%", "57%", 1), contradicts},
		{drinks, "", rightReport + " Delivery took 4.5 days.", unsupported},
		{drinks, "", "Chai made $700.", "no_model"},
		{"", "", rightReport, "no_expected"},
		{"", "", "Latte is the largest drink.", contradicts},
		{"", "", "Le chiffre de Chai est de 900 €, tandis que celui de Mocha reste stable selon nos données.", "no_expected"},
		{drinks, "Must mention Latte. Must not show SQL.", rightReport, matches + " [good good]"},
		{drinks, "Must include a table.", rightReport, "misses_criterion [bad]"},
		{drinks, "Must mention the total of $1,500.", rightReport, "misses_criterion [bad]"},
		{drinks, "Must not use more than 10 words.", rightReport, "misses_criterion [bad]"},
		{drinks, "Must warn that tips are left out.", rightReport, "no_model [needs_review]"},
	} {
		question := datasets.Question{
			Question: byDrink, ExpectedSQL: test.expected, Note: test.note, ActualSQL: drinks, ActualAnswer: test.report,
		}
		if g, err := grader.Grade(t.Context(), question, judge.Options{}); err != nil || summaryOf(g) != test.want {
			t.Errorf("%q with the note %q gave %s, %v: %s", test.report, test.note, summaryOf(g), err, g.Explanation)
		}
	}
}

func TestTheModelGetsOneQuestionForEachDemandAfterTheReport(t *testing.T) {
	t.Parallel()
	const note = "Must warn that tips are left out. Must not praise the staff."
	for replies, want := range map[[2]string]string{
		{"yes", "no"}:  matches + " [good good]",
		{"no", "no"}:   "misses_criterion [bad good]",
		{"yes", "yes"}: "misses_criterion [good bad]",
	} {
		var starts []string
		grader := proseJudge(t, enginetest.Workspace(t), func(request string) modeltest.Reply {
			start, demand, _ := strings.Cut(request, "Does the report do this")
			if strings.Contains(demand, "not") || !strings.Contains(start, rightReport) {
				t.Errorf("the model got %s", request)
			}
			starts = append(starts, start)
			word := replies[min(len(starts), 2)-1]
			return modeltest.Reply{Content: word, Fields: map[string]any{"logprobs": modeltest.Odds(word, 0.9999)}}
		})
		question := datasets.Question{Question: byDrink, ExpectedSQL: drinks, Note: note, ActualAnswer: rightReport}
		g, err := grader.Grade(t.Context(), question, judge.Options{})
		if err != nil || summaryOf(g) != want || len(starts) != 2 || starts[0] != starts[1] {
			t.Errorf("%v gave %s, %v, in %d requests", replies, summaryOf(g), err, len(starts))
		}
	}
}

func TestACriticPromptIsUnderTheClaims(t *testing.T) {
	t.Parallel()
	grader := proseJudge(t, enginetest.Workspace(t), always(says("yes")))
	grader.CriticPrompt = "Is {actual_answer} fine?"
	for report, want := range map[string]string{
		rightReport: accepted,
		rightReport + " Latte had the most orders.": contradicts,
		rightReport + " Delivery took 4.5 days.":    unsupported,
	} {
		question := datasets.Question{Question: byDrink, ExpectedSQL: drinks, Note: "Must include a table.", ActualAnswer: report}
		if g, err := grader.Grade(t.Context(), question, judge.Options{}); err != nil || summaryOf(g) != want {
			t.Errorf("%q gave %s, %v", report, summaryOf(g), err)
		}
	}
}
