package assistant

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/state/proposals"
	"github.com/assay-eval/assay/server/internal/chat"
)

const mostRead = 5000

var troubles = []struct {
	title string
	chat.Filter
}{
	{"Rated as using the wrong table or column", chat.Filter{Problem: "wrong_data"}},
	{"Rated as filtered wrongly", chat.Filter{Problem: "wrong_filter"}},
	{"Rated as calculated wrongly", chat.Filter{Problem: "wrong_calculation"}},
	{"Rated as covering the wrong period", chat.Filter{Problem: "wrong_period"}},
	{"Rated as misunderstood", chat.Filter{Problem: "misunderstood"}},
	{"Rated as incomplete", chat.Filter{Problem: "incomplete"}},
	{"Rated as wrong in another way", chat.Filter{Rating: "fix", Problem: "none"}},
	{"Corrected by a manager", chat.Filter{Review: "corrected"}},
	{"Awaiting a review", chat.Filter{Review: "open"}},
	{"No query ran", chat.Filter{Status: agent.Failed}},
	{"The agent had to ask back", chat.Filter{Status: agent.AskedBack}},
	{"The reply was unusable", chat.Filter{Status: agent.Unusable}},
	{"The agent was down or too slow", chat.Filter{Status: agent.Unavailable}},
}

// Week reports on the last 7 days.
// It reads only prompts, statuses and feedback, which managers see of private conversations too.
func (a Assistant) Week(ctx context.Context, name string) (*Advice, error) {
	j, err := a.begin(ctx, name)
	if err != nil {
		return nil, err
	}
	usage, err := chat.Summarise(ctx, a.Workspace, j.Agent, 1, time.Now())
	if err != nil {
		return nil, err
	}
	week := usage.Weeks[0]
	j.Summary = fmt.Sprintf("%s from %s in the last 7 days: %d rated yes and %d fix it.",
		phrase.Count(week.Messages, "message"), phrase.Count(week.ActiveUsers, "user"), week.Yes, week.Fix)
	thisWeek := chat.Filter{Agent: j.Agent, Since: week.Since}
	messages, total, err := chat.Monitor(ctx, a.Workspace, thisWeek, chat.Page{Limit: mostRead})
	if err != nil || total == 0 {
		return &j.Advice, err
	} else if total > mostRead {
		j.note("Topics and gaps come from the latest %d messages.", mostRead)
	}
	j.Insights = append(j.Insights, byTerm("topic", messages, min(2, total), func(string) bool { return true })...)
	if err := j.countTroubles(ctx, week.Since); err != nil {
		return nil, err
	}
	troubled := slices.DeleteFunc(messages, func(m chat.Entry) bool {
		return m.Rating != "fix" && m.Review != "corrected" && m.Status != agent.Failed && m.Status != agent.AskedBack
	})
	known := j.vocabulary(ctx)
	unknown := func(term string) bool {
		_, found := slices.BinarySearch(known, term)
		return !found
	}
	j.Insights = append(j.Insights, byTerm("gap", troubled, 1, unknown)...)
	j.describeTopics(ctx)
	var remarks []source
	for _, m := range troubled {
		if m.Remark != "" {
			remarks = append(remarks, source{cite(m), m.Remark})
		}
	}
	return &j.Advice, j.proposeRules(ctx, remarks)
}

func (j *job) countTroubles(ctx context.Context, since time.Time) error {
	var problems []Insight
	for _, trouble := range troubles {
		trouble.Agent = j.Agent
		trouble.Since = since
		found, total, err := chat.Monitor(ctx, j.Workspace, trouble.Filter, chat.Page{Limit: mostCited})
		if err != nil {
			return err
		}
		problem := Insight{Kind: "problem", Title: trouble.title, Count: total}
		problem.Citations = lists.Map(found, cite)
		if total > 0 {
			problems = append(problems, problem)
		}
	}
	slices.SortStableFunc(problems, func(a, b Insight) int { return b.Count - a.Count })
	j.Insights = append(j.Insights, problems...)
	return nil
}

// vocabulary is the sorted terms of all that the agent is told.
func (j *job) vocabulary(ctx context.Context) []string {
	var tables []engine.Table
	if sources, err := j.version.Sources(ctx, j.Workspace, ""); err == nil {
		tables = sources.Tables
	}
	told := j.version.Definition
	told.Benchmark, told.SampleQuestions = nil, nil
	text, _ := json.Marshal([]any{told, tables}) // both are plain data
	return termsOf(strings.ReplaceAll(string(text), `\n`, " "))
}

var topicExample = model.Turn{
	User:  "How many tickets were opened in May?\nTickets opened per week",
	Reply: `{"topic": "The number of new tickets over time"}`,
}

// describeTopics has the model say what each topic's questions have in common.
func (j *job) describeTopics(ctx context.Context) {
	const mostWorded = 3
	for i := range j.Insights[:min(len(j.Insights), mostWorded)] {
		topic := &j.Insights[i]
		asked := lists.Map(topic.Citations, func(c proposals.Citation) string { return c.Question })
		var reply struct{ Topic string }
		told := strings.Join(asked, "\n")
		request := model.Request{
			System:  "Say in a few words what these questions are about.",
			Earlier: []model.Turn{topicExample}, User: told, Schema: textsSchema("topic"), MaxTokens: 60,
		}
		if topic.Kind == "topic" && j.ask(ctx, request, &reply) && !invents(told, reply.Topic) {
			topic.Words = phrase.Excerpt(reply.Topic, 200)
		}
	}
}
