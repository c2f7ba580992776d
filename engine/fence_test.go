package engine_test

import (
	"testing"

	"github.com/assay-eval/assay/engine"
)

func TestQueryIn(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"SELECT 1",
		"```\nSELECT 1\n```",
		"```sqlite\r\nSELECT 1\r\n```",
		"```Databricks SQL\nSELECT 1\n```",
		"```sql SELECT 1```",
		"````t-sql\nSELECT 1\n````",
		"~~~sql\nSELECT 1\n~~~",
		"Here's the query:\n```sql\nSELECT 1\n```\nIt's short.",
		"Select this one:\n  ```sql\n  SELECT 1\n  ```",
		"Try ```SELECT 1``` first.",
		"```sql\nSELECT 1",
	} {
		if got := engine.QueryIn(text); got != "SELECT 1" {
			t.Errorf("%q gives %q", text, got)
		}
	}
	for _, text := range []string{"```sql\nSELECT 1\n```\nor\n```sql\nSELECT 2\n```", "SELECT '```a```'", "I cannot tell."} {
		if got := engine.QueryIn(text); got != text {
			t.Errorf("%q gives %q", text, got)
		}
	}
}
