package analysis_test

import (
	"testing"
)

func TestLetterCaseCountsWhereItCanChangeAValue(t *testing.T) {
	t.Parallel()
	session := openSession(t, "CREATE TABLE docs (j JSON); CREATE TABLE instructor (a INT, é INT, É INT)")
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{"SELECT i.a FROM instructor i", "select I.A from Instructor I", true},
		{"SELECT j.a FROM docs", "SELECT j . a  FROM docs;", true},
		{"SELECT j.a FROM docs", "SELECT j.A FROM docs", false},
		{"SELECT é FROM instructor", "SELECT É FROM instructor", false},
		{"SELECT (map(['a'], [1])).a", "SELECT (map(['a'], [1])).A", false},
		{"SELECT to_json(t) FROM (SELECT 1 AS a) t", "SELECT to_json(t) FROM (SELECT 1 AS A) t", false},
		{"UNPIVOT (SELECT 1 AS a) ON a", "UNPIVOT (SELECT 1 AS A) ON a", false},
	} {
		if session.Analyzer().SameSQL(prepare(t, session, test.a), test.b) != test.same {
			t.Errorf("%s and %s: want %v", test.a, test.b, test.same)
		}
	}
}
