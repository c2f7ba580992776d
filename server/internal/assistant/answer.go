package assistant

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/state/proposals"
	"github.com/assay-eval/assay/server/internal/chat"
	"github.com/assay-eval/assay/server/internal/rights"
)

const diagnosisTask = "A data agent answered a question with a wrong query, and a user says what is wrong. " +
	"In diagnosis, say in one sentence what the query gets wrong. " +
	"In instruction, write the rule that the agent must follow from now on. " +
	"Keep all the names and numbers that the user gives, and add none."

var diagnosisExample = model.Turn{
	User: "Question: How many tickets are stale?\nQuery: SELECT count(*) FROM tickets WHERE status = 'stale'\n" +
		"The user says: No, stale means 30 days without a reply.",
	Reply: `{"diagnosis": "The query looks for a status, and ignores the days without a reply.", ` +
		`"instruction": "A ticket is stale after 30 days without a reply."}`,
}

// Answer diagnoses a wrong answer. The remark defaults to what was said of it in feedback and comments.
func (a Assistant) Answer(ctx context.Context, id int64, remark string) (*Advice, error) {
	m, err := chat.Get(ctx, a.Workspace, id)
	if err != nil {
		return nil, err
	}
	remark = strings.TrimSpace(remark)
	if remark == "" {
		remark = strings.Join(saidOf(m), " ")
	}
	corrected := m.BestSQL != m.SQL
	switch {
	case m.Private:
		return nil, fault.Errorf(fault.Forbidden, "answer %d is private: its asker can request a review of it", id)
	case m.Status == agent.Asking:
		return nil, fault.Errorf(fault.Conflict, "message %d has no answer yet: wait for it", id)
	case remark == "" && !corrected:
		return nil, fault.Errorf(fault.Invalid, "say in a remark what is wrong with answer %d, and what would be right", id)
	}
	j, err := a.begin(ctx, m.Agent)
	if err != nil {
		return nil, err
	}
	j.Summary = "A manager has corrected the query."
	var instruction string
	if remark != "" {
		instruction = j.diagnose(ctx, m, remark)
		reason := "From the remark: “" + phrase.Excerpt(remark, 300) + "”"
		from := proposals.New{Reason: reason, Citations: []proposals.Citation{citeExchange(m)}, FromRemark: true}
		if err := j.propose(ctx, proposals.Lesson{Instruction: instruction}, from); err != nil {
			return nil, err
		}
	}
	if corrected {
		err = j.proposeExample(ctx, m, m.Question, m.BestSQL, "A manager gave this query.")
	} else if sql := j.redraft(ctx, m, instruction); sql != "" && sql != m.SQL {
		const reason = "The agent wrote this once it had the instruction. It runs, but nobody has checked it."
		err = j.proposeExample(ctx, m, m.Question, sql, reason)
	}
	return &j.Advice, err
}

// saidOf returns what people wrote about an answer.
func saidOf(m *chat.Exchange) []string {
	said := []string{m.Remark}
	for _, c := range m.Comments {
		said = append(said, c.Text)
	}
	return slices.DeleteFunc(said, func(text string) bool { return text == "" })
}

// facts finds what a rewording must keep: numbers, names in mid-sentence, and what looks like code.
var facts = regexp.MustCompile(`\w*[\d_]\w*|[a-z,] (\p{Lu}\p{Ll}+)|'(\w[^']*)'`)

// diagnose sets the summary, and returns the instruction: the model's,
// or the remark itself if the model lost or made up a fact.
func (j *job) diagnose(ctx context.Context, m *chat.Exchange, remark string) string {
	j.Summary = "The remark's own words are proposed."
	var reply struct{ Diagnosis, Instruction string }
	told := fmt.Sprintf("Question: %s\nQuery: %s\nThe user says: %s",
		phrase.Excerpt(m.Question, 500), phrase.Excerpt(m.SQL+" "+m.Error, 1500), phrase.Excerpt(remark, 2000))
	request := model.Request{
		System: diagnosisTask, Earlier: []model.Turn{diagnosisExample}, User: told,
		Schema: textsSchema("diagnosis", "instruction"), MaxTokens: 350,
	}
	if !j.ask(ctx, request, &reply) {
		return remark
	}
	if diagnosis := strings.TrimSpace(reply.Diagnosis); diagnosis != "" {
		j.Summary = "The model's diagnosis: " + diagnosis
	}
	loses := slices.ContainsFunc(facts.FindAllStringSubmatch(remark, -1), func(found []string) bool {
		fact := cmp.Or(found[1]+found[2], found[0])
		return !strings.Contains(strings.ToLower(reply.Instruction), strings.ToLower(fact))
	})
	if loses || !bearsOut(remark+" "+m.Question, reply.Instruction) {
		j.note("The model's wording lost or added a fact, so the remark's own words are proposed.")
		return remark
	}
	return reply.Instruction
}

// redraft asks a copy of the agent that has the instruction. It returns no query unless one ran.
func (j *job) redraft(ctx context.Context, m *chat.Exchange, instruction string) string {
	taught := *j.version
	if j.model == nil || taught.Definition.Connection != nil {
		return ""
	}
	proposals.Lesson{Instruction: instruction}.Additions().AddTo(&taught.Definition)
	client, err := agent.Connect(ctx, j.Workspace, &taught, j.Model)
	var draft agent.Answer
	if err == nil {
		draft, err = client.Draft(rights.Of(ctx).ForEditors(ctx, j.Agent), m.Question, m.Settings)
	}
	if err != nil || draft.Status != agent.Answered {
		j.note("With the instruction, the agent found no query that runs.")
		return ""
	}
	return draft.SQL
}

// proposeExample leaves out a query that does not run on the agent's tables.
func (j *job) proposeExample(ctx context.Context, m *chat.Exchange, question, sql, reason string) error {
	lesson := proposals.Lesson{Example: &agent.Example{Question: question, SQL: engine.QueryIn(sql)}}
	if err := j.check(ctx, j.version, lesson); err != nil {
		j.note("The query of answer %d is not proposed: %s.", m.ID, phrase.Excerpt(err.Error(), 200))
		return ctx.Err()
	}
	return j.propose(ctx, lesson, proposals.New{Reason: reason, Citations: []proposals.Citation{citeExchange(m)}})
}
