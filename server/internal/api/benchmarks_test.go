package api_test

import (
	"archive/zip"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/assay-eval/assay/engine"
)

const questions = "/agents/bot/questions"

func TestEditingABenchmark(t *testing.T) {
	t.Parallel()
	c := newTeam(t, engine.Options{MaxQuestions: 6}).editor
	const added = `{"id": "n", "question": "How many?", "expected_sql": "SELECT 3", "note": "=3", "phrasings": ["Count them"]}`
	const edited = `{"question": "How many rows?", "expected_sql": "-- all\nSELECT count(*) FROM t",
		"note": "=3", "group": "n", "tags": ["a", "b"]}`
	c.play([]scenario{
		{"POST " + questions + " " + added, 201, `"question":"Count them","expected_sql":"SELECT 3","note":"=3","group":"n"`},
		{`POST ` + questions + ` {"question": "how many?"}`, 409, "already"},
		{`POST ` + questions + ` {"question": ""}`, 400, "empty"},
		{`POST ` + questions + ` {"question": "x", "phrasings": ["y"]}`, 413, "--max-questions"},
		{"PUT " + questions + "/n " + edited, 200, `"question":"Count them","expected_sql":"-- all`},
		{`PUT ` + questions + `/n {"id": "m", "question": "x"}`, 400, "keeps its id"},
		{"DELETE " + questions + "/a%2Fb", 204, ""},
		{"DELETE " + questions + "/a%2Fb", 404, "no question"},
		{"GET " + questions + "?stage=production", 200, `"total":3`},
		{`POST /agents/bot/benchmark/generate {"question": "Sum of n {SELECT sum(n) FROM t}"}`,
			200, `{"status":"answered","sql":"SELECT sum(n) FROM t"}`},
		{`POST /agents/bot/benchmark/preview {"sql": "SELECT sum(n) FROM t"}`, 200, "[[6]]"},
		{"GET /agents/bot/conversations", 200, `"total":0`},
	})
	_, before := c.call("GET " + questions)
	for _, format := range []string{"csv", "xlsx"} {
		_, file := c.call("GET /agents/bot/benchmark/export?format=" + format)
		c.play([]scenario{
			{"POST /agents/bot/benchmark/import?replace=true&filename=q." + format + " " + file, 200, `"updated":4`},
			{"GET " + questions, 200, before},
		})
	}
	c.play([]scenario{
		{"POST /agents/bot/benchmark/import?filename=q.csv ID;Question;SQL\none;Least;SELECT 1\n;New;\n",
			200, `"added":1,"updated":1,"total":5`},
		{"POST /agents/bot/benchmark/import?filename=q.csv a,b\n1,2\n", 400, `"message":"q.csv: no column is named question`},
	})
}

func TestReviewingARunAndRunningPartOfItAgain(t *testing.T) {
	t.Parallel()
	c := newTeam(t, engine.Options{}).editor
	c.run(`{"agent": "bot"}`)
	c.play([]scenario{
		{"GET /runs?agent=BOT", 200, `"status":"needs_review","author":"editor"`},
		{"GET /runs/1", 200, `"accuracy":null`},
		{"GET /runs?name=other", 200, `"total":0`},
		{"GET /runs/1/results/2", 200, `"rows":[[30]]`},
		{"GET /runs/1/results/2", 200, `"kind":"write"`},
		{"GET /runs/1/results/4", 404, "no result 4"},
		{`POST /runs/1/results/3/reviews {"verdict": "bad"}`, 200, `"verdict":"bad","reason":"no_expected"`},
		{`POST /runs/1/results/3/reviews {"verdict": "as_graded"}`, 200, `!"graded"`},
		{"GET /runs/1", 200, `"status":"needs_review"`},
		{`POST /runs/1/results/3/reviews {"verdict": "good", "comment": "Read it."}`,
			200, `"graded":"needs_review","reviews":[{"verdict":"bad","author":"editor"`},
		{"GET /runs/1", 200, `"good":2,"bad":1,"needs_review":0,"pending":0,"accuracy":0.66`},
		{"GET /runs/1/export", 200, "Graded needs_review, and marked good by editor. Read it."},
		{`POST /runs/1/results/2/ground-truth {"expected_sql": "SELECT nope"}`, 422, "nope"},
		{"POST /runs/1/results/2/ground-truth {}",
			200, `"id":"two","question":"Greatest n {SELECT max(n) FROM t}","expected_sql":"SELECT max(n) FROM t"`},
		{"GET /runs/1/results/2", 200, `"expected_sql":"SELECT 30"`},
		{`POST /runs/1/rerun {"verdicts": ["needs_review"]}`, 400, "no result"},
		{`POST /runs/1/rerun {"question_ids": ["nine"]}`, 404, "nine"},
		{`POST /runs/1/rerun {"verdicts": ["bad"]}`, 202, `"id":2`},
	})
	c.finished(2)
	c.play([]scenario{{"GET /runs/2", 200, `"total":1,"good":1`}})
}

func TestPausingAndCancellingARun(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	const slow = `POST /runs {"agent": "bot", "questions": [{"question": "t, slowly", "expected_sql": "FROM t"}]}`
	tm.editor.play([]scenario{
		{slow, 202, `"status":"running"`},
		{slow, 202, `"status":"running"`},
		{"POST /runs/1/pause", 200, `"status":"paused"`},
		{"POST /runs/1/resume", 202, `"status":"running"`},
		{"POST /runs/2/cancel", 200, `"status":"cancelled"`},
		{"POST /runs/2/resume", 409, "was cancelled"},
		{"POST /runs/2/pause", 409, "cancelled"},
	})
	tm.model.release()
	tm.editor.finished(1)
	tm.editor.play([]scenario{{"GET /runs/1", 200, `"accuracy":1`}, {"GET /runs/2", 200, `"pending":1`}})
}

// zipOfParts returns a zip of a folder with two parts of the same text.
func zipOfParts(text string) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	part := &fstest.MapFile{Data: []byte(text)}
	files := fstest.MapFS{"sales/part-0.csv": part, "sales/part-1.csv": part}
	if err := errors.Join(archive.AddFS(files), archive.Close()); err != nil {
		panic(err)
	}
	return out.String()
}

func TestUploads(t *testing.T) {
	t.Parallel()
	c := serve(t)
	c.play([]scenario{
		{"POST /tables?filename=Sales%202025.csv&date_order=dmy&text=zip day;zip\n01/02/2025;1234\n",
			200, `"source":"Sales 2025.csv"`},
		{`POST /sql {"sql": "FROM sales_2025"}`, 200, `[["2025-02-01","1234"]]`},
		{"POST /tables?filename=../t.csv n\n1\n", 400, "no folder"},
		{"POST /tables?filename=t.parquet not parquet", 400, "!upload"},
		{"POST /tables?filename=t.csv " + strings.Repeat("1\n", 50_001), 413, "--max-upload"},
		{"POST /tables?filename=parts.zip " + zipOfParts("n\n1\n"), 200, `"name":"sales","source":"parts.zip/sales","rows":2`},
		{"POST /tables?filename=parts.zip " + zipOfParts("n\n2\n"), 200, `"replaced":true`},
		{"POST /tables?filename=parts.zip " + zipOfParts(strings.Repeat("1\n", 25_001)), 413, "unpacked, it is over the limit"},
		{"POST /tables n\n1\n", 400, "query.filename"},
	})
	chunked := io.MultiReader(strings.NewReader(strings.Repeat("1\n", 50_001)))
	response := must(c.http.Post(c.base+"/api/v1/tables?filename=t.csv", "text/csv", chunked)) //nolint:bodyclose // it is, below
	_ = response.Body.Close()
	if response.StatusCode != 413 {
		t.Errorf("too many chunks gave %d", response.StatusCode)
	}
	c.play([]scenario{{`POST /sql {"sql": "SELECT count(*) FROM t"}`, 200, "[[3]]"}})
}
