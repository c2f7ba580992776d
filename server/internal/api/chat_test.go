package api_test

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine"
)

const conversations = "/agents/bot/conversations"

func TestAConversationAndTheActionsOnItsAnswer(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	c := tm.editor
	c.ask(conversations, "All of t")
	c.ask("/conversations/1/messages", "Only the last {SELECT max(n) FROM t}")
	if request := tm.model.lastToWrite(); !strings.Contains(request, "hidden_name") {
		t.Errorf("the follow-up lacks the turn before: %s", request)
	}
	tm.admin.do("POST /tables?filename=t.csv n,s\n1,=a\n2,b\n3,c\n4,d\n")
	c.play([]scenario{
		{"GET /agents/bot/sample-questions", 200, `{"configured":["What is in t?"],` +
			`"generated":["How many t are there for each s?","What is the average n of t by s?"]}`},
		{"GET " + conversations, 200, `"title":"All of t","mode":"chat","user":"editor","reviewable":false,"total":2`},
		{"GET /messages/1", 200, `"stage":"production"`},
		{"GET /messages/1/csv", 200, "n,hidden_name\n1,'=a\n2,b\n3,c\n"},
		{"GET /messages/1/csv", 200, "!4,d"},
		{"GET /messages/1/export?raw=true", 200, "1,=a\n2,b\n3,c\n4,d\n"},
		{"GET /messages/1/export?format=xlsx", 200, "xl/worksheets"},
		{"GET /messages/1/export?query=1", 404, "no query 1"},
		{"POST /messages/2/refresh", 200, `"rows":[[4]]`},
		{"GET /messages/2", 200, `"refreshed_at"`},
		{`POST /messages/1/sql {"sql": "SELECT sum(n) FROM t"}`, 200, "[[10]]"},
		{`POST /messages/1/instruction {"sql": "SELECT nope FROM t"}`, 422, "nope"},
		{`POST /messages/1/instruction {}`, 201, `"question":"All of t","sql":"SELECT n, s AS`},
		{`POST /messages/1/instruction {"sql": "FROM t", "guidance": "Whole."}`,
			201, `"question":"All of t","sql":"FROM t","guidance":"Whole."}]`},
		{`POST /messages/1/benchmark {}`, 409, "already, as a/b"},
		{`POST /messages/2/benchmark {"question": "What is the last n?"}`,
			201, `"question":"What is the last n?","expected_sql":"SELECT max(n) FROM t"`},
		{"GET /agents/bot?stage=production", 200, "!examples"},
		{`POST ` + conversations + ` {"question": " "}`, 400, "empty"},
		{"POST /messages/1/regenerate", 202, `"question":"All of t","replaces":1`},
	})
	c.answered(3)
	if strings.Contains(tm.model.lastToWrite(), "hidden_name") {
		t.Error("the model saw the answer that it was to make again")
	}
	c.do(`POST %s {"question": "All of t", "mode": "agent", "stage": "sandbox"}`, conversations)
	c.answered(4)
	c.play([]scenario{
		{"GET /messages/4/csv?query=1", 200, "4,d"},
		{"POST /messages/4/refresh", 200, `"queries":[{"question":"All of t"`},
	})
}

func TestProgressAndCancelling(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	c := tm.asker
	for range mostAsking {
		c.do(`POST ` + conversations + ` {"question": "t, slowly"}`)
	}
	events := c.send("GET /messages/1/events")
	defer events.Body.Close()
	stream := bufio.NewReader(events.Body)
	for line := ""; line != "event: step\n"; {
		line = must(stream.ReadString('\n'))
	}
	c.play([]scenario{
		{`POST ` + conversations + ` {"question": "t?"}`, 429, "--max-asking"},
		{`POST /conversations/1/messages {"question": "t?"}`, 409, "still answering"},
		{`PUT /messages/1/feedback {"rating": "yes"}`, 409, "no answer yet"},
		{"POST /messages/2/cancel", 200, `"status":"cancelled"`},
		{`POST /conversations/2/messages {"question": "t, slowly"}`, 202, `"status":"asking"`},
		{"DELETE /conversations/2", 204, ""},
	})
	tm.model.release()
	rest := string(must(io.ReadAll(stream)))
	endsWithAnswer := strings.Contains(rest, "event: message\n") && strings.Contains(rest, `"status":"answered"`)
	if strings.Count(rest, "event: step") < 2 || !endsWithAnswer {
		t.Errorf("the stream went on with %s", rest)
	}
	_, again := c.call("GET /messages/1/events", "Last-Event-ID", "99")
	if strings.Contains(again, "event: step") || !strings.Contains(again, "event: message") {
		t.Errorf("taken up again, it gave %s", again)
	}
	c.play([]scenario{{"POST /messages/1/cancel", 200, `"status":"answered"`}})

	// This is how a kill leaves it.
	c.alter("UPDATE messages SET status = 'asking', answer = NULL; DELETE FROM message_previews")
	c.play([]scenario{{"GET /messages/1", 200, `"status":"unavailable","error":"its process ended`}})
}

func TestFeedbackAndReview(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.asker.ask(conversations, "All of t")
	tm.asker.play([]scenario{
		{`PUT /messages/1/feedback {"rating": "yes", "problem": "wrong_period"}`, 400, "goes with"},
		{`PUT /messages/1/feedback {"rating": "yes"}`, 200, `"rating":"yes"`},
		{`PUT /messages/1/feedback {"rating": "none"}`, 200, `!"rating"`},
		{`PUT /messages/1/feedback {"rating": "fix", "remark": "Too many."}`, 200, "!regenerated"},
		{`PUT /messages/1/feedback {"rating": "fix", "problem": "wrong_filter", "remark": "Leave out b.", "regenerate": true}`,
			200, `"regenerated":{"id":2`},
	})
	tm.asker.answered(2)
	request := tm.model.lastToWrite()
	if !strings.Contains(request, "It filtered the rows wrongly. Leave out b.") || !strings.Contains(request, "hidden_name") {
		t.Errorf("the model was told %s", request)
	}
	tm.asker.play([]scenario{
		{`PUT /conversations/1 {"reviewable": true}`, 409, "request a review"},
		{`POST /messages/2/review {"comment": "Still b?"}`, 200, `"review":"open"`},
		{"GET /reviews", 200, "!unread"},
	})
	tm.manager.play([]scenario{
		{"GET /agents/bot/messages?review=open", 200, `"total":1`},
		{`POST /messages/2/comments {"comment": " "}`, 400, "says nothing"},
		{`POST /messages/2/comments {"comment": "Looking."}`, 201, `"review":"open"`},
		{`PUT /messages/2/review {"action": "correct", "sql": "FROM wages"}`, 422, "refused"},
		{`PUT /messages/2/review {"action": "correct", "comment": "So.", "sql": "FROM t WHERE s != 'b'"}`,
			200, `"review":"corrected"`},
		{"GET /agents/bot", 200, `"version":1,`},
		{`POST /messages/2/instruction {}`, 201, `"sql":"FROM t WHERE s != 'b'"`},
	})
	tm.asker.play([]scenario{
		{"GET /reviews", 200, `"review":"corrected","unread":true`},
		{"GET /messages/2", 200, `"kind":"correct","user":"manager"`},
		{"POST /messages/2/seen", 204, ""},
		{"GET /reviews", 200, "!unread"},
	})
	tm.other.play([]scenario{{"GET /reviews", 200, `"total":0`}})
}

func TestTheMonitor(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{TimeZone: "Pacific/Auckland"})
	tm.admin.do(`PUT /settings {"reviewable": true}`)
	tm.asker.ask(conversations, "=t, a while ago")
	tm.asker.do(`PUT /messages/1/feedback {"rating": "yes"}`)
	tm.asker.ask(conversations, "t, to forget")
	tm.asker.do(`PUT /messages/2/feedback {"rating": "fix", "remark": "To forget."}`)
	tm.other.ask(conversations, "t {SELECT nope}")
	tm.admin.alter("UPDATE messages SET created_at = created_at - 9 * 86400000 WHERE id = 1")
	const list = "GET /agents/bot/messages"
	yesterday := time.Now().AddDate(0, 0, -1).UTC().Format(time.RFC3339)
	tm.manager.play([]scenario{
		{list + "?limit=1", 200, `{"messages":[{"id":3,`},
		{list + "?limit=1&offset=2", 200, `{"messages":[{"id":1,`},
		{list + "?since=" + yesterday, 200, `"total":2`},
		{list + "?until=" + yesterday + "&rating=yes&user=ASKER&status=answered", 200, `"total":1`},
		{list + "?rating=none", 200, `"status":"failed"`},
		{list + "?user=nobody", 200, `"total":0`},
		{list + "?since=tuesday", 400, "query.since"},
		{list + "/export?rating=yes",
			200, ",false,asker,production,chat,\"'=t, a while ago\",answered,Here are the hidden words.,"},
		{"GET /agents/bot/summary", 200, `"messages":1,"active_users":1,"yes":1,"fix":0,"reviews":0},{`},
		{"GET /agents/bot/summary", 200, `"messages":2,"active_users":2,"yes":0,"fix":1,"reviews":0}],"days"`},
		{"GET /agents/bot/summary", 200, `T00:00:00+1`},
		{"DELETE /conversations/2", 204, ""},
		{list, 200, `"total":2`},
	})
	tm.asker.play([]scenario{{"GET /messages/2", 404, "no answer 2"}})
	if strings.Contains(strings.ToLower(tm.admin.stored()), "to forget") {
		t.Error("the deleted conversation is still on disk")
	}
}

func TestRowsExpireAndSQLStays(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{KeepPreviews: time.Nanosecond})
	tm.editor.ask(conversations, "All of t")
	tm.editor.run(`{"agent": "bot"}`)
	tm.editor.play([]scenario{
		{"GET /messages/1", 200, `!"rows"`},
		{"GET /messages/1/csv", 409, "expired"},
		{"GET /messages/1/export", 200, "3,c"},
		{"GET /runs/1/results/2", 200, `!"diff"`},
		{"GET /runs/1/results/2", 200, `"actual_sql":"SELECT max(n) FROM t","verdict":"bad"`},
	})
}
