package builtin

import (
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/enginetest"
	"github.com/assay-eval/assay/engine/fault"
)

func TestOnlyARefusedQueryIsLeftOutOfItsAnswer(t *testing.T) {
	t.Parallel()
	workspace := enginetest.Workspace(t)
	for query, kept := range map[struct{ SQL, Dialect string }]bool{
		{SQL: "SELECT 'refused: by the bank'::INT"}:     true,
		{SQL: "FROM glob('*')"}:                         false,
		{SQL: "SELECT 1; SELECT 2"}:                     false,
		{SQL: "SELECT 1; SELECT 2", Dialect: "sqlite"}:  false,
		{SQL: "Sorry, I cannot", Dialect: "databricks"}: false,
	} {
		_, err := workspace.Query(t.Context(), engine.Query{SQL: query.SQL, Dialect: query.Dialect})
		if fault.CodeOf(err) != fault.Query {
			t.Fatalf("%s gave %v", query.SQL, err)
		}
		if answer := failed(query.SQL, err); (answer.SQL != "") != kept {
			t.Errorf("%s gave %+v", query.SQL, answer)
		}
	}
}
