package lists_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/assay-eval/assay/datasets/lists"
)

func isEven(n int) bool { return n%2 == 0 }

// Callers tell nil from empty: DuckDB takes no null for a list, and a table with no Only has all its columns.
func TestAnEmptyResultIsNilOnlyForAFilterOfNil(t *testing.T) {
	if lists.Map(nil, strconv.Itoa) == nil || lists.Filter([]int{1}, isEven) == nil || lists.Filter(nil, isEven) != nil {
		t.Error("nil and empty are confused")
	}
}

func TestFilterLeavesItsItemsAlone(t *testing.T) {
	items := []int{1, 2, 3, 4}
	if kept := lists.Filter(items, isEven); !slices.Equal(kept, []int{2, 4}) || !slices.Equal(items, []int{1, 2, 3, 4}) {
		t.Errorf("it kept %v, and left %v", kept, items)
	}
}
