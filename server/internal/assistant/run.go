package assistant

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/state/proposals"
	"github.com/assay-eval/assay/judge"
)

const (
	mostWordedCauses = 4
	mostShownCases   = 3
	causeTask        = "A data agent got these questions wrong. " +
		"In cause, say in one sentence what its mistakes have in common. " +
		"In instruction, write one general rule that would prevent them. The rule must not give away an answer."
)

var causeExample = model.Turn{
	User: "Question: How many tickets are open?\nRight: SELECT count(*) FROM tickets WHERE closed IS NULL AND NOT spam\n" +
		"Agent: SELECT count(*) FROM tickets WHERE closed IS NULL\nGrader: The answer is 52 instead of 40.",
	Reply: `{"cause": "The agent counts spam tickets too.", "instruction": "Leave out tickets that are spam."}`,
}

// Run groups a run's bad results by the grader's reason, and proposes a fix for the largest groups.
func (a Assistant) Run(ctx context.Context, id int64) (*Advice, error) {
	run, err := benchmarks.GetHeader(ctx, a.Workspace, id)
	if err != nil {
		return nil, err
	}
	onlyBad := benchmarks.ResultFilter{Verdict: judge.Bad}
	bad, err := benchmarks.FindResults(ctx, a.Workspace, id, onlyBad, benchmarks.Page{Limit: 1})
	if err != nil {
		return nil, err
	}
	j, err := a.begin(ctx, run.Agent)
	if err != nil {
		return nil, err
	}
	j.Summary = fmt.Sprintf("Run %d has %s, for %s.",
		id, phrase.Count(bad.Total, "bad answer"), phrase.Count(len(bad.Reasons), "reason"))
	for i, group := range bad.Reasons {
		filter := benchmarks.ResultFilter{Verdict: judge.Bad, Reason: group.Reason}
		cases, err := benchmarks.FindResults(ctx, a.Workspace, id, filter, benchmarks.Page{Limit: mostCited})
		if err != nil {
			return nil, err
		}
		cause := Insight{Kind: "cause", Title: string(group.Reason), Count: group.Count}
		for _, r := range cases.Results {
			citation := proposals.Citation{Run: id, Number: r.Number, Question: phrase.Excerpt(r.Question.Question, 200)}
			cause.Citations = append(cause.Citations, citation)
		}
		if i < mostWordedCauses {
			if err := j.explain(ctx, &cause, run.Mode, cases.Results[:min(len(cases.Results), mostShownCases)]); err != nil {
				return nil, err
			}
		}
		j.Insights = append(j.Insights, cause)
	}
	if len(j.Proposals) > 0 {
		j.note("These proposals come from the benchmark's own answers, so a gain on it overstates the gain on new questions.")
	}
	return &j.Advice, nil
}

func (j *job) explain(ctx context.Context, cause *Insight, mode string, cases []benchmarks.Result) error {
	var told []string
	for _, r := range cases {
		right, given := r.ExpectedSQL, r.ActualSQL
		if mode == benchmarks.AgentMode {
			right, given = cmp.Or(r.ExpectedAnswer, right, r.Note), r.ActualAnswer
		}
		told = append(told, fmt.Sprintf("Question: %s\nRight: %s\nAgent: %s\nGrader: %s",
			phrase.Excerpt(r.Question.Question, 300), phrase.Excerpt(right, 600),
			phrase.Excerpt(given, 600), phrase.Excerpt(r.Explanation, 300)))
	}
	task := causeTask
	if j.version != nil && len(j.version.Definition.Instructions) > 0 {
		task += "\nThe agent has these rules already: " +
			phrase.Excerpt(strings.Join(j.version.Definition.Instructions, " "), 1000)
	}
	var reply struct{ Cause, Instruction string }
	request := model.Request{
		System: task, Earlier: []model.Turn{causeExample}, User: strings.Join(told, "\n\n"),
		Schema: textsSchema("cause", "instruction"), MaxTokens: 200,
	}
	if !j.ask(ctx, request, &reply) {
		return nil
	}
	cause.Words = phrase.Excerpt(reply.Cause, 500)
	if invents(strings.Join(told, " "), reply.Instruction) {
		j.note("A proposal of the model was dropped, as it has a number that the results lack.")
		return nil
	}
	if j.version == nil {
		cause.Words += " To tell the agent: " + phrase.Excerpt(reply.Instruction, 500) // recorded answers have no agent to teach
		return nil
	}
	from := proposals.New{Reason: "The model's reading: " + cause.Words, Citations: cause.Citations[:len(cases)]}
	return j.propose(ctx, proposals.Lesson{Instruction: reply.Instruction}, from)
}
