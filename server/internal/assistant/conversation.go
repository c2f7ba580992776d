package assistant

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/state/proposals"
	"github.com/assay-eval/assay/server/internal/chat"
)

const mostExamples = 3

// Conversation captures the definitions that people gave in a conversation, and the queries that nobody objected to.
func (a Assistant) Conversation(ctx context.Context, id int64) (*Advice, error) {
	thread, err := chat.GetThread(ctx, a.Workspace, id, chat.Page{Limit: 1000})
	if err != nil {
		return nil, err
	}
	j, err := a.begin(ctx, thread.Agent)
	if err != nil {
		return nil, err
	}
	doubted, err := j.doubted(ctx, thread)
	if err != nil {
		return nil, err
	}
	var sources []source
	examples := 0
	for i, m := range slices.Backward(thread.Messages) {
		for _, text := range append(saidOf(&m), m.Question) {
			if !slices.ContainsFunc(sources, func(s source) bool { return s.text == text }) {
				sources = append(sources, source{citeExchange(&m), text})
			}
		}
		if reason := worthKeeping(&m, doubted[m.ID]); reason != "" && examples < mostExamples {
			examples++
			question := j.standingAlone(ctx, thread.Messages[:i], m.Question)
			if err := j.proposeExample(ctx, &m, question, m.BestSQL, reason); err != nil {
				return nil, err
			}
		}
	}
	err = j.proposeRules(ctx, sources)
	j.Summary = fmt.Sprintf("%s from %s.",
		phrase.Count(len(j.Proposals), "proposal"), phrase.Count(len(thread.Messages), "message"))
	return &j.Advice, err
}

var objection = regexp.MustCompile(`(?i)^(no\b|not\b|wrong|actually|i meant|that('s| is) (not|wrong))`)

// doubted finds the answers that were asked for again, contradicted by the next question, or diagnosed.
func (j *job) doubted(ctx context.Context, thread *chat.Thread) (map[int64]bool, error) {
	doubted := map[int64]bool{}
	var ids []int64
	for i, m := range thread.Messages {
		ids = append(ids, m.ID)
		doubted[m.Replaces] = true
		if i > 0 && objection.MatchString(m.Question) {
			doubted[thread.Messages[i-1].ID] = true
		}
	}
	diagnosed, err := proposals.RemarkedOn(ctx, j.Workspace, ids)
	for _, id := range diagnosed {
		doubted[id] = true
	}
	return doubted, err
}

// worthKeeping says why an answer's query would make an example, or is empty.
func worthKeeping(m *chat.Exchange, doubted bool) string {
	switch {
	case m.BestSQL != m.SQL:
		return "A manager gave this query."
	case m.SQL == "" || m.Status != agent.Answered || m.Review == "corrected":
		return ""
	case m.Review == "confirmed":
		return "A manager confirmed this answer."
	case m.Rating == "fix" || m.Review != "" || doubted:
		return ""
	case m.Rating == "yes":
		return "Its asker rated this answer as correct."
	}
	return "Nobody objected to this answer, but nobody confirmed it either."
}

// standingAlone rewords a follow-up, which would mean nothing as an example.
func (j *job) standingAlone(ctx context.Context, earlier []chat.Exchange, question string) string {
	var asked []string
	for _, m := range earlier[max(0, len(earlier)-3):] {
		if m.Question != question {
			asked = append(asked, phrase.Excerpt(m.Question, 300))
		}
	}
	if asked == nil {
		return question
	}
	var reply struct{ Question string }
	told := "Earlier: " + strings.Join(asked, "\nEarlier: ") + "\nLast: " + phrase.Excerpt(question, 500)
	example := model.Turn{
		User:  "Earlier: How many tickets were opened in May?\nLast: And in June?",
		Reply: `{"question": "How many tickets were opened in June?"}`,
	}
	request := model.Request{
		System:  "Reword the last question so that it is clear without the earlier ones. If it is clear already, repeat it.",
		Earlier: []model.Turn{example}, User: told, Schema: textsSchema("question"), MaxTokens: 120,
	}
	if j.ask(ctx, request, &reply) && bearsOut(told, strings.TrimRight(reply.Question, "? ")) {
		return reply.Question
	}
	return asked[len(asked)-1] + " " + question
}
