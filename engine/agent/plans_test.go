package agent_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/claims"
	"github.com/assay-eval/assay/engine/model/modeltest"
)

const bakery = `
tables: [shops, {name: sales, columns: [{name: margin, hidden: true}]}]
expressions: [{name: takings, sql: sum(amount), filter: status = 'paid'}]`

func newBakery(t *testing.T) *engine.Workspace {
	workspace := newWorkspace(t, engine.Options{})
	must(workspace.Load(t.Context(), []string{
		fileWith(t, "shops.csv", "id,name,country\n1,Crust,BE\n2,Crumb,DK\n3,Rise,DK\n"),
		fileWith(t, "sales.csv", "id,shop_id,day,status,amount,margin\n1,1,2024-03-05,paid,40,1\n2,2,2024-07-09,paid,60,2\n"+
			"3,1,2025-02-01,paid,90,3\n4,2,2025-06-30,paid,30,4\n5,3,2025-12-31,void,500,5\n6,3,2025-01-01,paid,5,6\n"),
	}, engine.LoadOptions{}))
	return workspace
}

func TestAnEverydayQuestionIsPlannedAndAFollowUpChangesThePlan(t *testing.T) {
	t.Parallel()
	bot := newScripted(t, newBakery(t), bakery)
	bot.willReply(sqlReply("SELECT 1"))
	first := bot.ask(agent.Request{Question: "Takings by country"})
	wantIn(t, asJSON(first), `"rows":[["BE",130],["DK",95]]`, `"output":"takings, by shop country, where status = 'paid'"`,
		"BE with 130; DK with 95")
	wantIn(t, asJSON(bot.ask(agent.Request{Question: "And in 2025?", Conversation: first.Conversation})), `[["BE",90],["DK",35]]`)
	wantIn(t, asJSON(bot.ask(agent.Request{Question: "Only Crumb", Conversation: first.Conversation})), `[["DK",30]]`)
	if bot.requests != nil {
		t.Errorf("the model was asked %s", bot.requests)
	}

	// What follows a query of the model's is the model's too, as there is no plan to change.
	for _, question := range []string{"Now net of tax", "And in 2024?"} {
		wantIn(t, asJSON(bot.ask(agent.Request{Question: question, Conversation: first.Conversation})), `"sql":"SELECT 1"`)
	}
	wantIn(t, bot.requests[0], "Only Crumb")
	bot.willReply(sqlReply("SELECT 1"))
	wantIn(t, asJSON(bot.ask(agent.Request{Question: "Takings and total margin"})), `"sql":"SELECT 1"`)
	wantIn(t, bot.requests[0], "Only rows where status = 'paid' count")
}

func TestWholeNumbersOfThingsAddUp(t *testing.T) {
	t.Parallel()
	bot := newScripted(t, harbour(t, engine.Options{}), "tables: [ships, trips]")
	wantIn(t, asJSON(bot.ask(agent.Request{Question: "How many passengers in all?"})), `"rows":[[135]]`)
	wantIn(t, asJSON(bot.ask(agent.Request{Question: "Passengers per port"})), `"rows":[["Mallaig",70],["Oban",65]]`)
}

func TestTheModelMustConfirmACode(t *testing.T) {
	t.Parallel()
	bot := newScripted(t, newBakery(t), bakery)
	bot.willReply(`{"code": "BE"}`)
	wantIn(t, asJSON(bot.ask(agent.Request{Question: "Takings in Belgium"})), `"rows":[[130]]`, `"kind":"choose"`)
	for _, reply := range []string{`{"code": "BZ"}`, "BE"} {
		bot.willReply(reply, sqlReply("SELECT 1"))
		wantIn(t, asJSON(bot.ask(agent.Request{Question: "Takings in Belize"})), `"sql":"SELECT 1"`)
	}
}

func TestARealModelFillsInAPlan(t *testing.T) {
	t.Parallel()
	workspace := newBakery(t)
	client := must(agent.Connect(t.Context(), workspace, must(importText(t, workspace, bakery)), modeltest.RealModel(t)))
	m := must(client.Ask(t.Context(), agent.Request{Question: "Sales by country"}))
	// Either reading of "sales" is a plan, so even the smallest model must end with one.
	if m.Steps[0].Kind != "choose" || m.Steps[1].Kind != "plan" || len(m.Table.Rows) != 2 {
		t.Errorf("got %s", asJSON(m))
	}
}

func TestAReportHasTheAnswerItsBreakdownAndThePeriodBefore(t *testing.T) {
	t.Parallel()
	bot := newScripted(t, newBakery(t), bakery)
	for question, want := range map[string][]string{
		"What were takings in 2025?": {
			"is 125 [1].", "BE with 90; DK with 35 [2].", "rose by 25.0%, from 100 in 2024 to 125 in 2025 [3].",
		},
		"Why did takings fall in 2025?": {
			"rose by 25.0%", "for DK fell by 41.7%, from 60 in 2024 to 35 in 2025 [2].",
		},
		"How many sales were void, and which shop had the most?": {"is 1 [1].", "Rise has the highest number of sales"},
	} {
		m := bot.ask(agent.Request{Question: question, Mode: "agent"})
		wantIn(t, m.Text, want...)
		if m.Claims == nil || slices.ContainsFunc(m.Claims, func(c claims.Claim) bool { return !c.Status.Holds() }) {
			t.Errorf("%s has the claims %+v", m.Text, m.Claims)
		}
	}
}

func TestAQueryThatFindsNothingIsNoFact(t *testing.T) {
	t.Parallel()
	bot := newScripted(t, newBakery(t), bakery)
	const nothing = " FROM sales JOIN shops ON false"
	for _, sql := range []string{"SELECT name" + nothing, "SELECT sum(amount)" + nothing, "SELECT count(*)" + nothing} {
		for _, mode := range []string{"chat", "agent"} {
			bot.willReply(sqlReply(sql), `{"answer": "There is no data."}`)
			m := bot.ask(agent.Request{Question: "Which shop bakes the most rye?", Mode: mode})
			if !strings.HasPrefix(m.Text, "The query for") || len(bot.requests) > 1 {
				t.Errorf("%s gave %q", sql, m.Text)
			}
		}
	}
	wantIn(t, bot.ask(agent.Request{Question: "Takings in 2019", Mode: "agent"}).Text, "found nothing")
}
