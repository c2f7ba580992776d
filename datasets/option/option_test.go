package option_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/assay-eval/assay/datasets/option"
)

func TestAnErrorCarriesItsOptions(t *testing.T) {
	order := option.Flag("date-order")
	unclear := option.Errorf("give %s dmy, %s mdy or %s %q", order, order, option.Flag("text"), "a --table")
	if want := `give --date-order dmy, --date-order mdy or --text "a --table"`; unclear.Error() != want {
		t.Errorf("the message is %s", unclear)
	}
	for err, want := range map[error][]string{
		unclear:                                                  {"date_order", "text"},
		fmt.Errorf("a.csv: %w", unclear):                         {"date_order", "text"},
		option.Errorf("a.csv: %s", unclear):                      {"date_order", "text"},
		errors.Join(errors.New("a"), unclear):                    {"date_order", "text"},
		option.Errorf("%w; see %s", unclear, option.Flag("dir")): {"date_order", "text", "dir"},
		option.About(errors.New("edited meanwhile"), "note"):     {"note"},
		option.Errorf("cannot read %s", "x --total"):             nil,
	} {
		if got := option.Of(err); !slices.Equal(got, want) {
			t.Errorf("%v has the options %q", err, got)
		}
		if !errors.Is(fmt.Errorf("wrapped: %w", err), err) {
			t.Errorf("%v cannot be found in a chain", err)
		}
	}
}
