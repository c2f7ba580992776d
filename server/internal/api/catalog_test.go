package api_test

import (
	"testing"
	"testing/fstest"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
)

const uploadSalaries = "POST /tables?filename=salaries.csv pay\n900\n"

// serveShop has the catalog shop, which is the default until something is loaded into local.
func serveShop(t *testing.T) client {
	c := serveWith(t, fstest.MapFS{}, engine.Options{}, nil)
	c.do("POST /tables?filename=t.csv&catalog=shop n,s\n1,a\n")
	return c
}

func TestANewAgentStoresItsCatalog(t *testing.T) {
	t.Parallel()
	serveShop(t).play([]scenario{
		{"PUT /agents/bot {}", 200, `"definition":{"name":"bot","catalog":"shop"}`},
		{uploadSalaries, 200, ""},
		{`PUT /agents/bot {"description": "Edited."}`, 200, `"description":"Edited.","catalog":"shop"}`},
		{`PUT /agents/spider {"benchmark": [{"question": "q", "catalog": "shop"}]}`, 200, `!"catalog":"local"`},
	})
}

func TestNoUploadWidensASharedAgentThatNamesNoCatalog(t *testing.T) {
	t.Parallel()
	admin := serveShop(t)
	admin.do("POST /tables?filename=u.csv&catalog=shop n\n1\n")
	_, _, err := agent.Import(t.Context(), admin.workspace, agent.Definition{Name: "bot"})
	must(0, err)
	admin.do("POST /agents/bot/publish")
	admin.token = admin.do(`POST /users {"name": "admin", "admin": true}`).Token
	editor := team{admin: admin}.addUser("editor", "edit")
	admin.do(uploadSalaries)
	admin.do("POST /tables?filename=bonuses.csv&catalog=shop pay\n900\n")
	admin.ask("/agents/bot/conversations", "t?")
	admin.play([]scenario{{"GET /messages/1", 200, `"catalog":"shop"`}})
	editor.play([]scenario{
		{"GET /tables", 200, `"total":2`},
		{`POST /sql {"sql": "FROM local.salaries"}`, 422, "refused"},
		{`POST /sql {"sql": "FROM bonuses"}`, 422, "refused"},
		{"GET /agents/bot/check", 200, `{"catalog":"shop","warnings":["It names no catalog, so it cannot read`},
		{`PUT /agents/bot {"tables": [{"name": "bonuses"}]}`, 403, "only an admin"},
		{`PUT /agents/bot {"catalog": "shop"}`, 403, "only an admin"},
		{`PUT /agents/bot {"tables": [{"name": "t"}]}`, 200, `"warnings":[]`},
	})
	admin.do(`PUT /agents/bot {"catalog": "shop"}`)
	editor.play([]scenario{{`POST /sql {"sql": "FROM bonuses"}`, 200, "900"}})
}

func TestNoUploadWidensAnAgentOfAnEarlierRelease(t *testing.T) {
	t.Parallel()
	const nameNothing = "UPDATE agent_versions SET definition = json_remove(definition, '$.catalog', '$.tables')"
	admin, _ := serveRecorded(t, format4(t, nameNothing))
	asker := admin
	asker.token = admin.do("POST /users/asker/tokens {}").Token
	admin.do(uploadSalaries)
	asker.play([]scenario{{`POST /sql {"sql": "FROM t"}`, 200, ""}, {`POST /sql {"sql": "FROM salaries"}`, 422, "refused"}})
}

func TestDeletingACatalogOpensNoOtherToAnAgentsUsers(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.admin.do("POST /tables?filename=pay.csv&catalog=hr n\n1\n")
	_, _, err := agent.Import(t.Context(), tm.admin.workspace, agent.Definition{Name: "anywhere"})
	must(0, err)
	tm.admin.do(`PUT /agents/anywhere/rights/stranger {"level": "edit"}`)
	tm.admin.do("DELETE /catalogs/local")
	tm.stranger.play([]scenario{{"GET /tables", 200, `"total":0`}})
}
