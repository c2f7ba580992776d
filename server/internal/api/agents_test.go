package api_test

import "testing"

func TestAgents(t *testing.T) {
	t.Parallel()
	const bot = "/api/v1/agents/bot"
	serve(t).play([]scenario{
		{"GET " + bot, 404, "no agent bot"},
		{"PUT " + bot + ` {"connection":{"command":["true"]}}`, 400, "only assay agent import"},
		{"PUT " + bot + ` {"connection":{"url":"http://bot.invalid"}}`, 400, "only assay agent import"},
		{"PUT " + bot + ` {"name":"other"}`, 400, "another agent"},
		{"PUT " + bot + ` {"tables":[{"name":"t"}]}`, 200, `"version":1`},
		{"PUT " + bot + ` {"tables":[{"name":"t"}]}`, 200, `"version":1`},
		{"GET " + bot + "?stage=production", 404, "not in production"},
		{"POST " + bot + "/publish", 200, `"version":1,"stage":"production"`},
		{"PUT " + bot + `?base=1 {"instructions":["Be brief."]}`, 200, `"version":2`},
		{"PUT " + bot + `?base=1 {"instructions":["Be long."]}`, 409, "at version 2"},
		{"GET " + bot + "?stage=production", 200, `"tables":[{"name":"t"}]`},
		{"GET " + bot + "?version=3", 404, "no version 3"},
		{"GET /api/v1/agents", 200, `"kind":"built-in","sandbox":2,"production":1`},
		{"GET " + bot + "/diagnostics", 200, `"sources":[{"catalog":"local"`},
		{"GET /api/v1/messages/1/diagnostics", 404, "no answer 1"},
		{`POST /api/v1/runs {"agent":"bot","stage":"production"}`, 400, "no benchmark of its own"},
		{`POST /api/v1/runs {}`, 400, "give questions"},
	})
}
