package analysis_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine/enginetest"
	"github.com/assay-eval/assay/judge/internal/analysis"
)

// This fails when a release of DuckDB brings a function that the lists do not know.
func TestEveryChangingFunctionIsRefusedOrUnstable(t *testing.T) {
	t.Parallel()
	session := enginetest.Session(t, nil)
	rows, err := session.Trusted(t.Context(),
		"SELECT DISTINCT function_name FROM duckdb_functions() WHERE stability <> 'CONSISTENT' OR has_side_effects")
	if err != nil || len(rows) == 0 {
		t.Fatalf("%d functions, %v", len(rows), err)
	}
	sameOnSameData := strings.Fields("error stats current_database current_schema current_schemas in_search_path")
	calls := []string{"ago(INTERVAL 1 DAY)", "age(TIMESTAMP '2020-01-01')", "current_localtime()"}
	arguments := map[string]string{"vector_type": "1"}
	for _, row := range rows {
		if name := row[0].Text; !slices.Contains(sameOnSameData, name) {
			calls = append(calls, name+"("+arguments[name]+")")
		}
	}
	for _, call := range calls {
		statement, err := session.Prepare(t.Context(), "SELECT "+call, "")
		refused := err != nil && strings.Contains(err.Error(), "is not allowed")
		unstable := err == nil && analysis.In(session).Traits(statement).Unstable != ""
		if !refused && !unstable {
			t.Errorf("%s is neither refused nor unstable: %v", call, err)
		}
	}
	between := prepare(t, session, "SELECT age(TIMESTAMP '2021-01-01', TIMESTAMP '2020-01-01')")
	if why := analysis.In(session).Traits(between).Unstable; why != "" {
		t.Errorf("the time between two moments is unstable, as %s", why)
	}
}
