package benchmarks

import (
	"context"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/prose"
	"github.com/assay-eval/assay/judge/reason"
)

// grader grades one question.
type grader struct {
	*Grading
	comparer *judge.Comparer
	options  judge.Options
}

// gradeAnswer grades a recorded answer, or an agent's message in the light of how it ended.
func (g grader) gradeAnswer(ctx context.Context, question datasets.Question, m *agent.Message) (judge.Grade, error) {
	if m == nil {
		return g.grade(ctx, question, nil)
	}
	failure := strings.TrimRight(m.Error, ".!") + "."
	if m.Status == agent.Unusable {
		return judge.NeedsReview.Because(reason.AgentUnusable, "There is no answer to grade: %s", failure), nil
	}
	question.ActualResult = m.Table.AsRows()
	grade, err := g.grade(ctx, question, m)
	if err != nil {
		return grade, err
	}
	absent := grade.Reason.IsAbsence()
	switch {
	case m.Status == agent.Failed && grade.Verdict == judge.Good:
		return judge.NeedsReview.Because(reason.AgentFailed,
			"The answer is right here, but the agent itself failed: %s", failure), nil
	case m.Status == agent.Failed && grade.WithoutExtra == judge.Good:
		grade.WithoutExtra = judge.NeedsReview
	case m.Status == agent.Failed && absent:
		grade.Explanation = "The agent found no query that runs: " + failure
	case m.Status == agent.AskedBack && absent:
		grade.Explanation = fmt.Sprintf("The agent asked back instead of answering: %.300q", m.Text)
	case m.GaveRows && m.Table == nil && (absent || grade.Reason == reason.Error):
		return judge.NeedsReview.Because(reason.RowsExpired,
			"The agent gave rows, but they have expired (--keep-previews): ask it again."), nil
	case m.Table != nil && m.SQL == "" && grade.Diff != nil:
		grade.WarnOfOwnRows("It gave no query.")
		grade.RowsDigest = fmt.Sprintf("%.8x", digestOf(question.ActualResult))
	}
	return grade, nil
}

// grade holds back the verdict on a question whose ground truth no person has accepted.
func (g grader) grade(ctx context.Context, question datasets.Question, m *agent.Message) (judge.Grade, error) {
	grade, err := g.gradeByMode(ctx, question, m)
	if err == nil {
		err = g.doubt(ctx, question, &grade)
	}
	if question.Unconfirmed && grade.Verdict != judge.NeedsReview && !grade.Reason.IsFailure() && !grade.ContradictsOwnRows() {
		grade.Explanation = fmt.Sprintf("It would be %s, but nobody has confirmed the ground truth. %s",
			grade.Verdict, grade.Explanation)
		grade.Verdict, grade.Reason = judge.NeedsReview, reason.Unconfirmed
		grade.WithoutExtra = ""
	}
	return grade, err
}

func (g grader) gradeByMode(ctx context.Context, question datasets.Question, m *agent.Message) (judge.Grade, error) {
	inWords := g.settings.Mode == AgentMode
	switch {
	case question.Expect == datasets.Refusal:
		askedBack := m != nil && m.Status == agent.AskedBack
		refusal := prose.Refusal{Question: question, Options: g.options, AskedBack: askedBack, InWords: inWords}
		return prose.GradeRefusal(ctx, g.workspace, refusal)
	case inWords && m != nil:
		return g.prose().Grade(ctx, question, g.options, m.Sources()...)
	case inWords:
		return g.prose().Grade(ctx, question, g.options)
	case question.ExpectedResult == nil && question.ExpectedSQL == "":
		question.ExpectedResult = datasets.NumberAsRows(question.ExpectedAnswer)
	}
	return g.comparer.Compare(ctx, judge.PairOf(question, g.options))
}
