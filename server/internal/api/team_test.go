package api_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine"
)

func TestTheFirstAdminKeepsHerHistoryAndHerLastToken(t *testing.T) {
	t.Parallel()
	ann := serve(t)
	ann.do("PUT /agents/bot %s", botDefinition)
	ann.ask("/agents/bot/conversations", "t?")
	ann.do(`POST /messages/1/comments {"comment": "Mine."}`)
	ann.token = ann.do(`POST /users {"name": "ann", "admin": true}`).Token
	ann.play([]scenario{
		{"GET /agents/bot/conversations", 200, `"user":"ann"`},
		{"GET /messages/1", 200, `"kind":"comment","user":"ann"`},
		{"GET /agents/bot/messages?user=ann", 200, `"total":1`},
		{"DELETE /users/ann/tokens/1", 409, "make a new one first"},
		{"GET /me", 200, ""},
	})
	second := ann
	second.token = ann.do(`POST /users {"name": "second", "admin": true}`).Token
	second.play([]scenario{{"GET /messages/1", 403, "private"}, {"DELETE /users/ann/tokens/1", 204, ""}})
}

func TestACorrectionHasRowsUntilItIsWithdrawn(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.asker.ask("/agents/bot/conversations", "Least {SELECT min(n) FROM t}")
	tm.asker.do("POST /messages/1/review {}")
	tm.manager.do(`PUT /messages/1/review {"action": "correct", "sql": "SELECT 10 * sum(n) FROM t"}`)
	tm.asker.play([]scenario{
		{"GET /messages/1", 200, `"best_sql":"SELECT 10 * sum(n) FROM t"`},
		{"GET /messages/1/correction", 200, "60"},
	})
	tm.manager.play([]scenario{
		{`PUT /messages/1/review {"action": "confirm"}`, 200, `"best_sql":"SELECT min(n) FROM t"`},
		{"GET /messages/1/correction", 409, "no corrected query"},
		{"POST /messages/1/benchmark {}", 201, `"expected_sql":"SELECT min(n) FROM t"`},
	})
}

func TestAManagerIsToldOfReplies(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	const reply = `POST /messages/1/comments {"comment": "Why?"}`
	tm.asker.ask("/agents/bot/conversations", "t?")
	tm.asker.do(reply)
	tm.manager.play([]scenario{{"GET /me", 200, "!replies"}}) // he cannot read it
	tm.asker.do("POST /messages/1/review {}")
	tm.manager.do(`PUT /messages/1/review {"action": "confirm"}`)
	tm.asker.do(reply)
	tm.asker.do("POST /messages/1/seen")
	tm.editor.play([]scenario{{"GET /me", 200, "!replies"}})
	tm.manager.play([]scenario{
		{"GET /me", 200, `"replies":{"bot":1}`},
		{"GET /agents/bot/messages?replied=true", 200, `"replied":true}],"total":1`},
		{"POST /messages/1/seen", 204, ""},
		{"GET /me", 200, "!replies"},
		{"GET /agents/bot/messages?replied=true", 200, `"total":0`},
	})
}

func TestTheMonitorsDaysAreThoseOfOneZone(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{TimeZone: "Asia/Tokyo"})
	tm.asker.ask("/agents/bot/conversations", "t?")
	tm.admin.alter(fmt.Sprint("UPDATE messages SET created_at = ", time.Date(2026, 3, 1, 20, 0, 0, 0, time.UTC).UnixMilli()))
	tm.manager.play([]scenario{
		{"GET /agents/bot/summary", 200, `"time_zone":"Asia/Tokyo"`},
		{"GET /agents/bot/messages?from=2026-03-02&to=2026-03-02", 200, `"total":1`},
		{"GET /agents/bot/messages?to=2026-03-01", 200, `"total":0`},
		{"GET /agents/bot/messages?from=March", 400, "not a day"},
	})
}

func TestASearchFindsAPartInAnyCase(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.addUser("Jürgen.Östberg", "view").ask("/agents/bot/conversations", "t?")
	tm.admin.run(`{"questions": [{"question": "Über [a] 5*?", "expected_sql": "SELECT 1", "actual_sql": "SELECT 1"}]}`)
	tm.admin.play([]scenario{
		{"GET /agents/bot/messages?user_contains=%C3%B6st", 200, `"total":1`},
		{"GET /agents/bot/messages?user_contains=*", 200, `"total":0`},
		{"GET /runs/1/results?text=%C3%BCBER", 200, `"total":1`},
		{"GET /runs/1/results?text=%5BA%5D+5*%3F", 200, `"total":1`},
		{"GET /runs/1/results?text=%3Fber", 200, `"total":0`},
	})
}
