package api_test

import (
	"encoding/json"
	"strings"
	"testing"

	"gotest.tools/v3/golden"

	httpserver "github.com/assay-eval/assay/server/internal/serve"
)

func TestQueries(t *testing.T) {
	t.Parallel()
	serve(t).play([]scenario{
		{"GET /healthz", 200, `{"status":"ok"}`},
		{"GET /api/v1/tables", 200, `"name":"t","rows":3`},
		{"GET /api/v1/tables?offset=5", 200, `{"tables":[],"total":2}`},
		{`POST /api/v1/sql {"sql": "SELECT n FROM t"}`,
			200, `{"columns":[{"name":"n","type":"BIGINT"}],"rows":[[1],[2]],"truncated":true}`},
		{`POST /api/v1/sql {"sql": "SELECT TOP 1 7 / 2 FROM t", "catalog": "", "dialect": "tsql"}`, 200, `[[3]]`},
		{`POST /api/v1/sql {"sql": "SELECT 1 WHERE false", "dialect": ""}`, 200, `"rows":[]`},
		{`POST /api/v1/sql {"sql": "DROP TABLE t"}`, 422, `{"error":{"code":"query_failed","message":"refused:`},
		{`POST /api/v1/sql {"sql": "SELECT 1", "catalog": "x"}`, 404, `"code":"not_found"`},
		{`POST /api/v1/sql {"sql": "SELECT 1", "dialect": "x"}`, 400, `"code":"invalid"`},
		{`POST /api/v1/sql {"query": "SELECT 1"}`, 400, `required property sql`},
		{`POST /api/v1/sql {`, 400, `"code":"invalid"`},
		{`POST /api/v1/sql/export {"sql": "FROM t", "format": "csv"}`, 200, "\ufeffn,s\n1,'=a\n2,b\n3,c\n"},
		{`POST /api/v1/sql/export {"sql": "FROM t", "raw": true}`, 200, "1,=a"},
		{`POST /api/v1/sql/export {"sql": "FROM t", "format": "xlsx"}`, 200, "xl/worksheets/sheet1.xml"},
		{`POST /api/v1/sql/export {"sql": "FROM range(100000)"}`, 413, `"code":"limit"`},
		{`POST /api/v1/sql/export {"sql": "FROM t", "format": "../x.csv"}`, 400, `body.format`},
		{`POST /api/v1/compare {"expected": "SELECT 1", "actual": "SELECT 2", "rules": "genie"}`,
			200, `"verdict":"bad","reason":"different_cell"`},
		{"GET /nowhere", 404, `"code":"not_found"`},
		{"GET /docs", 404, `"code":"not_found"`},
		{"DELETE /api/v1/sql", 405, `"code":"invalid"`},
	})
}

func TestRuns(t *testing.T) {
	t.Parallel()
	c := serve(t)
	const question = `{"question": "q", "expected_sql": "SELECT 1", "actual_sql": "SELECT min(n) FROM t"}`
	three := strings.Repeat(question+",", 2) + question
	c.play([]scenario{
		{"GET /api/v1/runs", 200, `{"runs":[],"total":0}`},
		{`POST /api/v1/runs {"questions": [{"question": "q"}]}`, 400, "no answers"},
		{`POST /api/v1/runs {"name": "three", "questions": [` + three + `]}`, 202, `"id":1,"name":"three"`},
	})
	c.finished(1)
	c.play([]scenario{
		{"GET /api/v1/runs", 200, `"summary":{"total":3,"good":3,"bad":0,"needs_review":0,"pending":0,"accuracy":1}`},
		{"GET /api/v1/runs/1", 200, `"truncated":true`},
		{"GET /api/v1/runs/1?offset=2", 200, `"truncated":false`},
		{"GET /api/v1/runs/1/export?format=csv", 200, "q,good,same_result"},
		{"GET /api/v1/runs/1/export?format=xlsx", 200, "xl/worksheets/sheet2.xml"},
		{"POST /api/v1/runs/1/resume", 202, `"status":"completed"`},
		{"GET /api/v1/runs/2", 404, "no run 2"},
		{"GET /api/v1/runs/2/export", 404, "no run 2"},
		{"GET /api/v1/runs/first", 404, "numbers from 1"},
	})
}

func TestOtherSitesAreKeptOut(t *testing.T) {
	t.Parallel()
	c := serve(t)
	for _, test := range []struct {
		status int
		header []string
	}{
		{200, []string{"Origin", c.base}},
		{200, []string{"Host", "localhost:9000", "Origin", "http://localhost:9000"}},
		{200, []string{"Host", "[::1]:7878"}},
		{403, []string{"Origin", "http://evil.example"}},
		{403, []string{"Origin", "http://127.0.0.1:1"}},
		{403, []string{"Origin", "null"}},
		{403, []string{"Sec-Fetch-Site", "cross-site"}},
		{403, []string{"Host", "evil.example", "X-Forwarded-Host", "localhost"}},
		{403, []string{"Host", "127.0.0.1.evil.example"}},
		{415, []string{"Content-Encoding", "gzip"}},
	} {
		if status, reply := c.call(`POST /api/v1/sql {"sql": "SELECT 1"}`, test.header...); status != test.status {
			t.Errorf("%v gave %d %s", test.header, status, reply)
		}
	}
	for _, address := range []string{"7878", "127.0.0.1:99999"} {
		if _, err := httpserver.Listen(address); err == nil {
			t.Errorf("listened on %s", address)
		}
	}
}

// Users' programs rely on the routes and fields, so a change to them must show in review. -update accepts it.
func TestOpenAPIIsAsPromised(t *testing.T) {
	t.Parallel()
	_, reply := serve(t).call("GET /api/v1/openapi.json")
	var description map[string]any
	must(0, json.Unmarshal([]byte(reply), &description))
	delete(description, "info") // it has the build's version
	golden.Assert(t, string(must(json.MarshalIndent(description, "", "\t")))+"\n", "openapi.json")
}

func TestOpenAPIDescribesEachRouteAndItsErrors(t *testing.T) {
	t.Parallel()
	_, reply := serve(t).call("GET /api/v1/openapi.json")
	var description struct {
		Paths map[string]map[string]struct{ Responses map[string]json.RawMessage }
	}
	err := json.Unmarshal([]byte(reply), &description)
	if err != nil || description.Paths["/api/v1/runs/{run}/export"] == nil {
		t.Fatalf("%v: %.200s", err, reply)
	}
	for path, methods := range description.Paths {
		for method, operation := range methods {
			if len(operation.Responses) != 2 || !strings.Contains(string(operation.Responses["default"]), "ErrorEnvelope") {
				t.Errorf("%s %s has the replies %s", method, path, operation.Responses)
			}
		}
	}
}
