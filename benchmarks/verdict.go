package benchmarks

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/judge"
)

func unsure(reason, explanation string) judge.Grade {
	return judge.Grade{Verdict: judge.NeedsReview, Reason: reason, Explanation: explanation, Warnings: []judge.Warning{}}
}

// grader grades the questions of one batch.
type grader struct {
	*Grading
	comparer *judge.Comparer
}

// gradeAnswer grades a recorded answer, or an agent's message in the light of how it ended.
func (g grader) gradeAnswer(ctx context.Context, question datasets.Question, m *agent.Message) (judge.Grade, error) {
	if m == nil {
		return g.grade(ctx, question, false)
	}
	failure := strings.TrimRight(m.Error, ".!") + "."
	if m.Status == agent.Unusable {
		return unsure("agent_unusable", "There is no answer to grade: "+failure), nil
	}
	question.ActualResult = m.Table.AsRows()
	grade, err := g.grade(ctx, question, m.Status == agent.AskedBack)
	if err != nil {
		return grade, err
	}
	absent := grade.Reason == "no_sql" || grade.Reason == "no_answer"
	switch {
	case m.Status == agent.Failed && grade.Verdict == judge.Good:
		return unsure("agent_failed", "The answer is right here, but the agent itself failed: "+failure), nil
	case m.Status == agent.Failed && absent:
		grade.Explanation = "The agent found no query that runs: " + failure
	case m.Status == agent.AskedBack && absent:
		grade.Explanation = fmt.Sprintf("The agent asked back instead of answering: %.300q", m.Text)
	case m.GaveRows && m.Table == nil && (absent || grade.Reason == "error"):
		return unsure("rows_expired", "The agent gave rows, but they have expired (--keep-previews): ask it again."), nil
	case m.Table != nil && m.SQL == "" && grade.Diff != nil:
		grade.Warnings = append(grade.Warnings, judge.OwnRows())
	}
	return grade, nil
}

// grade holds back the verdict on a question whose ground truth no person has accepted.
func (g grader) grade(ctx context.Context, question datasets.Question, askedBack bool) (judge.Grade, error) {
	grade, err := g.gradeByMode(ctx, question, askedBack)
	failed := grade.Reason == "error" || grade.Reason == "timeout"
	if question.Unconfirmed && grade.Verdict != judge.NeedsReview && !failed {
		grade.Explanation = fmt.Sprintf("It would be %s, but nobody has confirmed the ground truth. %s",
			grade.Verdict, grade.Explanation)
		grade.Verdict, grade.Reason = judge.NeedsReview, "unconfirmed"
	}
	return grade, err
}

func (g grader) gradeByMode(ctx context.Context, question datasets.Question, askedBack bool) (judge.Grade, error) {
	s := g.settings
	question.Catalog = cmp.Or(question.Catalog, s.Catalog)
	switch {
	case question.Expect == datasets.Refusal:
		refusal := judge.Refusal{Question: question, Dialect: s.Dialect, AskedBack: askedBack, InWords: s.Mode == AgentMode}
		return judge.GradeRefusal(ctx, g.workspace, refusal)
	case s.Mode == AgentMode:
		return g.prose().Grade(ctx, question)
	}
	return g.comparer.Compare(ctx, s.pair(question))
}
