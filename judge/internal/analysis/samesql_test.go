package analysis_test

import (
	"testing"

	"github.com/assay-eval/assay/engine/enginetest"
	"github.com/assay-eval/assay/judge/internal/analysis"
)

func TestLetterCaseCountsWhereItCanChangeAValue(t *testing.T) {
	t.Parallel()
	session := enginetest.Session(t, map[string]string{"docs.jsonl": `{"j": {"a": 1}}`, "instructor.csv": "a\n1\n"})
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{"SELECT i.a FROM instructor i", "select I.A from Instructor I", true},
		{"SELECT j.a FROM docs", "SELECT j . a  FROM docs;", true},
		{"SELECT j.a FROM docs", "SELECT j.A FROM docs", false},
		{"SELECT é FROM (VALUES (1, 2)) v(é, É)", "SELECT É FROM (VALUES (1, 2)) v(é, É)", false},
		{"SELECT (map(['a'], [1])).a", "SELECT (map(['a'], [1])).A", false},
		{"SELECT to_json(t) FROM (SELECT 1 AS a) t", "SELECT to_json(t) FROM (SELECT 1 AS A) t", false},
		{"UNPIVOT (SELECT 1 AS a) ON a", "UNPIVOT (SELECT 1 AS A) ON a", false},
	} {
		if analysis.In(session).SameSQL(prepare(t, session, test.a), test.b) != test.same {
			t.Errorf("%s and %s: want %v", test.a, test.b, test.same)
		}
	}
}

func FuzzAnalysis(f *testing.F) {
	f.Add("SELECT a, count(*) FROM t WHERE a IN (1, 2) GROUP BY ALL ORDER BY 2 LIMIT 1")
	f.Add("PIVOT t ON a")
	session := enginetest.Session(f, map[string]string{"t.csv": "a\n1\n"})
	f.Fuzz(func(t *testing.T, sql string) {
		statement, err := session.Prepare(t.Context(), sql, "")
		if err != nil {
			return
		}
		analyzer := analysis.In(session)
		analyzer.Inputs(statement) // neither may panic
		analyzer.Traits(statement)
		if !analyzer.SameSQL(statement, sql) {
			t.Error("it is not the same as itself")
		}
	})
}
