package api_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/model/modeltest"
)

func TestARunKeepsItsSettings(t *testing.T) {
	t.Parallel()
	c := serve(t)
	const file = "question,expected_sql,actual_sql\nYear?,SELECT year(today()),SELECT 2021\n"
	c.do("POST /runs/import?filename=q.csv&as_of=2021-05-04&ignore_case=true&digits=9 %s", file)
	c.do("POST /runs/import?filename=q.csv %s", file)
	c.finished(1)
	c.finished(2)
	c.play([]scenario{
		{"GET /runs/1", 200, `"as_of":"2021-05-04T00:00:00Z","ignore_case":true,"digits":9`},
		{"GET /runs/1", 200, `"good":1`},
		{"POST /runs/1/rerun {}", 202, `"as_of":"2021-05-04T00:00:00Z","ignore_case":true,"digits":9`},
		{`POST /runs/1/rerun {"as_of": "2022-01-01"}`, 202, `"as_of":"2022-01-01T00:00:00Z"`},
		{"POST /runs/2/rerun {}", 202, `"chosen":{}`},
		{"POST /runs/import?filename=q.csv&as_of=soon " + file, 400, "is not a date"},
		{`POST /lint {"questions": [{"question": "A", "as_of": "1/2/2025"}]}`, 400, "may be 2025-01-02 or 2025-02-01"},
	})
}

func TestQuestionsKeepTheirSettingsThroughAnExport(t *testing.T) {
	t.Parallel()
	c := serve(t)
	c.do(`PUT /agents/bot {}`)
	c.do(`POST /agents/bot/questions {"question": "A", "as_of": "2025-10-20", "digits": 9, "phrasings": ["B"],
		"expected_sql": "~~~sql\nSELECT :id\n~~~", "parameters": {"@id": 9007199254740993, "zip": "01234", "n": "7"}}`)
	const kept = `"as_of":"2025-10-20","digits":9,"parameters":{"id":"9007199254740993","n":"7","zip":"01234"}`
	for _, format := range []string{"csv", "xlsx"} {
		_, file := c.call("GET /agents/bot/benchmark/export?format=" + format)
		c.do("POST /agents/bot/benchmark/import?replace=true&filename=q.%s %s", format, file)
		_, list := c.call("GET /agents/bot/questions")
		if strings.Count(list, kept) != 2 || !strings.Contains(list, `"expected_sql":"SELECT :id"`) {
			t.Errorf("after %s: %s", format, list)
		}
	}
	c.play([]scenario{
		{`POST /agents/bot/questions {"question": "C", "parameters": "year=2024"}`, 201, `"parameters":{"year":2024}`},
		{`POST /agents/bot/questions {"question": "D", "parameters": "year"}`, 400, "write NAME=VALUE"},
		{`POST /agents/bot/benchmark/preview {"sql": "SELECT today()", "as_of": "2021-05-04"}`, 200, `[["2021-05-04"]]`},
	})
}

func TestTheBuiltInAgentLivesAtTheRunsInstant(t *testing.T) {
	t.Parallel()
	c := serve(t)
	c.model.follow(func(request string) modeltest.Reply {
		if !strings.Contains(request, "Today is Tuesday, 2021-05-04.") {
			return modeltest.Reply{Content: `{"sql": "SELECT 0"}`}
		}
		return modeltest.Reply{Content: `{"sql": "SELECT year(today()) + :more FROM t WHERE n = 1"}`}
	})
	c.do(`PUT /agents/bot {"examples": [{"question": "Which year is next?", "sql": "SELECT :more", "parameters": "more=1"}],
		"benchmark": [{"question": "Which year is next?", "expected_sql": "SELECT 2022"}]}`)
	c.do(`POST /runs {"agent": "bot", "as_of": "2021-05-04"}`)
	c.finished(1)
	c.play([]scenario{
		{"GET /runs/1", 200, `"good":1`},
		{"GET /messages/1/export?raw=true", 200, "\n2022"},
	})
}

func TestDialectsComeFromTheRegistry(t *testing.T) {
	t.Parallel()
	c := serve(t)
	c.play([]scenario{{"GET /dialects", 200, string(must(json.Marshal(engine.Dialects())))}})
	_, description := c.call("GET /openapi.json")
	fields := regexp.MustCompile(`"dialect":\{[^}]*|\{[^{]*"name":"dialect"`).FindAllString(description, -1)
	if len(fields) == 0 {
		t.Error("the API's description has no field dialect")
	}
	for _, field := range fields {
		if !strings.Contains(field, engine.DialectChoices()) {
			t.Errorf("the dialects are not listed in %s", field)
		}
	}
}

func TestNoListOfDialectsIsSpelledByHand(t *testing.T) {
	t.Parallel()
	check := func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{"dialect", "node_modules", "lib"}, entry.Name()) {
			return fs.SkipDir
		}
		if !slices.Contains([]string{".go", ".js"}, filepath.Ext(path)) || strings.HasSuffix(path, "_test.go") {
			return nil
		}
		for line := range strings.Lines(string(must(os.ReadFile(path)))) {
			named := slices.DeleteFunc(engine.Dialects(), func(d engine.Dialect) bool { return !strings.Contains(line, d.Name) })
			if len(named) > 2 {
				t.Errorf("%s spells the dialects; take them from engine.Dialects: %s", path, line)
			}
		}
		return nil
	}
	for _, folder := range []string{"benchmarks", "engine", "judge", "server"} {
		must(0, filepath.WalkDir(filepath.Join("..", "..", "..", folder), check))
	}
}
