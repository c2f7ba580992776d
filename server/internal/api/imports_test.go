package api_test

import (
	"testing"

	"github.com/assay-eval/assay/engine"
)

const importQuestions = "POST /agents/bot/benchmark/import?filename=q.csv"

// withPhrasedQuestion is an editor of a benchmark that has, in version 2, only the question 1 with a phrasing.
func withPhrasedQuestion(t *testing.T) client {
	c := newTeam(t, engine.Options{}).editor
	c.do(`PUT /agents/bot {"catalog": "local", "tables": [{"name": "t"}], "benchmark": [
		{"id": "1", "question": "How many?", "expected_sql": "SELECT 3", "note": "Rows.", "group": "g", "tags": ["size"]},
		{"id": "p", "question": "Count them", "expected_sql": "SELECT 3", "group": "g"}]}`)
	return c
}

func TestAnImportChangesOnlyTheColumnsThatItHas(t *testing.T) {
	t.Parallel()
	withPhrasedQuestion(t).play([]scenario{
		{importQuestions + " question,expected_sql\nHow many?,SELECT 4\n", 200, `"added":0,"updated":1,"total":2,"changed":2`},
		{"GET " + questions, 200, `"question":"How many?","expected_sql":"SELECT 4","note":"Rows.","group":"g","tags":["size"]`},
		{"GET " + questions, 200, `"question":"Count them","expected_sql":"SELECT 4"`},
		{importQuestions + " question,tags\nHow many?,\n", 200, `{"name":"tags","before":"size","after":""}`},
		{importQuestions + " id,question,as_of\n9,How many?,2025-01-01\n", 200, `"added":1,"updated":0`},
	})
}

func TestAnImportShowsAClashOfIdAndWords(t *testing.T) {
	t.Parallel()
	const sheet = " id,question,expected_sql\n1,Which is least?,SELECT 1\n"
	withPhrasedQuestion(t).play([]scenario{
		{importQuestions + "&preview=true" + sheet, 200, `{"kind":"clash","id":"1","question":"How many?",` +
			`"fields":[{"name":"question","before":"How many?","after":"Which is least?"}]}`},
		{importQuestions + "&clashes=add" + sheet, 200, `"added":1,"updated":0,"total":3,"changed":0,"deleted":0,"clashes":1`},
		{"GET " + questions, 200, `"id":"1","question":"How many?","expected_sql":"SELECT 3"`},
		{importQuestions + "&clashes=add" + sheet, 200, `"added":0,"updated":1,"total":3,"changed":0,"deleted":0,"clashes":0`},
	})
}

func TestAPreviewSaysWhatGoesAndHoldsOnlyForItsVersion(t *testing.T) {
	t.Parallel()
	const sheet = " question\nWhich is least?\n"
	withPhrasedQuestion(t).play([]scenario{
		{importQuestions + "&replace=true&preview=true" + sheet, 200, `"added":1,"updated":0,"total":1,"changed":0,"deleted":2`},
		{"GET " + questions, 200, `"total":2`},
		{`POST ` + questions + ` {"question": "Added meanwhile"}`, 201, ""},
		{importQuestions + "&replace=true&base_version=2" + sheet, 409, `added the question \"Added meanwhile\"`},
		{importQuestions + "&replace=true&base_version=3" + sheet, 200, `{"kind":"deleted","id":"p","question":"Count them"}`},
		{"GET " + questions, 200, `"total":1`},
	})
}

func TestEditsOfAQuestionMergeUnlessTheyCollide(t *testing.T) {
	t.Parallel()
	edit := func(sql, note string) string {
		return "PUT " + questions + `/1?base_version=2 {"question": "How many?", "group": "g", "tags": ["size"], ` +
			`"expected_sql": "` + sql + `", "note": "` + note + `"}`
	}
	withPhrasedQuestion(t).play([]scenario{
		{edit("SELECT 4", "Rows."), 200, `"version":3`},
		{edit("SELECT 3", "All rows."), 200, `"expected_sql":"SELECT 4","note":"All rows."`},
		{edit("SELECT 4", "Rows."), 200, `"version":4`},
		{edit("SELECT 5", "Rows."), 409, `"options":["expected_sql"]`},
		{"GET " + questions, 200, "!SELECT 5"},
	})
}

func TestAnUploadCanBeHeldBeforeItReplacesATable(t *testing.T) {
	t.Parallel()
	serve(t).play([]scenario{
		{"POST /tables?filename=T.csv&hold_if_replacing=true n\n1\n", 200, `"replaced":true}],"skipped":[],"held":true`},
		{`POST /sql {"sql": "SELECT count(*) FROM t"}`, 200, "[[3]]"},
		{"POST /tables?filename=new.csv&hold_if_replacing=true n\n1\n", 200, "!held"},
		{`POST /sql {"sql": "SELECT count(*) FROM new"}`, 200, "[[1]]"},
	})
}
