package assistant

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/state/proposals"
)

const (
	mostTaughtReasons = 4
	mostShownCases    = 3
	wordsTask         = "A data agent got these questions wrong. " +
		"In cause, say in one sentence what its mistakes have in common. " +
		"In instruction, write one general rule that would prevent them. The rule must not give away an answer."
)

var wordsExample = model.Turn{
	User: "Question: How many tickets are open?\nRight: 40, as spam does not count.\n" +
		"Agent: There are 52 open tickets, 12 of them spam.\nGrader: The answer lacks the figure 40.",
	Reply: `{"cause": "The agent counts spam tickets too.", "instruction": "Leave out tickets that are spam."}`,
}

// addUnfixed groups the bad answers that have no fix by the grader's reason, which says how they differ and not why.
func (s *study) addUnfixed(ctx context.Context) error {
	if s.run.WithoutFix == 0 {
		return nil
	}
	teach := s.showRightQuery
	if s.run.Mode == benchmarks.AgentMode {
		s.findModel(ctx)
		teach = s.readWords
	}
	filter := benchmarks.ResultFilter{Cause: benchmarks.NoFix}
	all, err := benchmarks.FindResults(ctx, s.Workspace, s.run.ID, filter, benchmarks.Page{Limit: 1})
	if err != nil {
		return err
	}
	for i, group := range all.Reasons {
		filter.Reason = group.Reason
		cases, err := benchmarks.FindResults(ctx, s.Workspace, s.run.ID, filter, benchmarks.Page{Limit: mostCited})
		if err != nil {
			return err
		}
		numbers := lists.Map(cases.Results, func(r benchmarks.Result) int { return r.Number })
		insight := Insight{Kind: "reason", Title: string(group.Reason), Count: group.Count, Citations: s.citations(numbers)}
		if i < mostTaughtReasons {
			teach(ctx, &insight, cases.Results)
		}
		s.Insights = append(s.Insights, insight)
	}
	return ctx.Err()
}

// showRightQuery proposes one question's expected query, as an answer that no few edits mend suggests no rule.
func (s *study) showRightQuery(ctx context.Context, insight *Insight, cases []benchmarks.Result) {
	if example, from := s.exampleFrom(ctx, cases); example.Example != nil {
		const reason = "No fix was found for its answer, so this is the expected query as it stands."
		s.teach(insight, proposals.New{Lesson: example, Reason: reason, Citations: s.citations([]int{from})})
	}
}

// readWords has the model guess what some answers in words have in common. They have no query to mend.
func (s *study) readWords(ctx context.Context, insight *Insight, cases []benchmarks.Result) {
	cases = cases[:min(len(cases), mostShownCases)]
	told := lists.Map(cases, func(r benchmarks.Result) string {
		return fmt.Sprintf("Question: %s\nRight: %s\nAgent: %s\nGrader: %s",
			phrase.Excerpt(r.Question.Question, 300), phrase.Excerpt(cmp.Or(r.ExpectedAnswer, r.ExpectedSQL, r.Note), 600),
			phrase.Excerpt(r.ActualAnswer, 600), phrase.Excerpt(r.Explanation, 300))
	})
	task := wordsTask
	if s.version != nil && len(s.version.Definition.Instructions) > 0 {
		task += "\nThe agent has these rules already: " +
			phrase.Excerpt(strings.Join(s.version.Definition.Instructions, " "), 1000)
	}
	var reply struct{ Cause, Instruction string }
	request := model.Request{
		System: task, Earlier: []model.Turn{wordsExample}, User: strings.Join(told, "\n\n"),
		Schema: textsSchema("cause", "instruction"), MaxTokens: 200,
	}
	if !s.ask(ctx, request, &reply) {
		return
	}
	insight.Words = phrase.Excerpt(reply.Cause, 500)
	if invents(strings.Join(told, " "), reply.Instruction) {
		s.note("A proposal of the model was dropped, as it has a number that the results lack.")
		return
	}
	s.teach(insight, proposals.New{
		Lesson:    proposals.Lesson{Instruction: phrase.Excerpt(reply.Instruction, 500)},
		Reason:    "The model's reading: " + insight.Words,
		Citations: s.citations(lists.Map(cases, func(r benchmarks.Result) int { return r.Number })),
	})
}
