package fence_test

import (
	"slices"
	"testing"

	"github.com/assay-eval/assay/datasets/fence"
)

func TestQuery(t *testing.T) {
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
		if got := fence.Query(text); got != "SELECT 1" {
			t.Errorf("%q gives %q", text, got)
		}
	}
	for _, text := range []string{"```sql\nSELECT 1\n```\nor\n```sql\nSELECT 2\n```", "SELECT '```a```'", "I cannot tell."} {
		if got := fence.Query(text); got != text {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestBlocks(t *testing.T) {
	t.Parallel()
	const first = "So:\n```T-SQL\nSELECT 1\n```\n"
	want := []fence.Block{{Before: "So:\n", Tag: "t-sql", Code: "SELECT 1"}, {Before: first, Tag: "json", Code: "{}"}}
	got := fence.Blocks(first + "~~~json\n{}")
	if !slices.Equal(got, want) || !got[0].IsTaggedSQL() || got[1].IsTaggedSQL() {
		t.Errorf("got %q", got)
	}
}
