package fault_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/assay-eval/assay/engine/fault"
)

func TestAnErrorCarriesItsOptions(t *testing.T) {
	conflict := fault.About(fault.Errorf(fault.Conflict, "edited meanwhile"), "note")
	for err, want := range map[error][]string{
		errors.New(`one day with --date-order dmy, another with --date-order mdy, or --text "a"`): {"date_order", "text"},
		errors.New("over the limit (--max-sql)"):                                                  {"max_sql"},
		errors.New(`the value "a --table" and n--x`):                                              nil,
		fmt.Errorf("question 1: %w", conflict):                                                    {"note"},
	} {
		if got := fault.OptionsOf(err); !slices.Equal(got, want) {
			t.Errorf("%v has the options %q", err, got)
		}
	}
	if fault.CodeOf(conflict) != fault.Conflict {
		t.Errorf("the code became %s", fault.CodeOf(conflict))
	}
}
