package analysis_test

import (
	"testing"

	"github.com/assay-eval/assay/engine"
)

func prepare(t *testing.T, session *engine.Session, sql string) *engine.Statement {
	t.Helper()
	statement, err := session.Prepare(t.Context(), sql, "")
	if err != nil {
		t.Fatalf("%s: %v", sql, err)
	}
	return statement
}
