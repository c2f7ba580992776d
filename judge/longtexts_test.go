package judge_test

import (
	"strings"
	"testing"

	"github.com/assay-eval/assay/judge"
)

func TestTwoLongTextsAreShownWhereTheyDiffer(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ expected, actual, want string }{
		{"SELECT repeat('é ', 40) || 'north'", "SELECT repeat('é ', 40) || 'south'", `é south" instead of "… é é`},
		{"VALUES ('a'), (repeat('x', 80) || 'north')", "VALUES ('a'), (repeat('x', 80) || 'south'), ('z')", `xnorth"`},
		{"SELECT repeat('x', 400) || 'a'", "SELECT repeat('x', 400) || 'b'", "they differ after character 300"},
	} {
		grade, err := judge.Compare(t.Context(), sharedCafe(t), judge.Pair{Expected: c.expected, Actual: c.actual})
		if err != nil || !strings.Contains(grade.Explanation, c.want) {
			t.Errorf("%s gave %s (%v)", c.actual, grade.Explanation, err)
		}
	}
}
