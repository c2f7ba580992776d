package assistant

import (
	"slices"
	"testing"

	"github.com/assay-eval/assay/datasets/naming"
)

func TestTermsJoinTheFormsOfAWord(t *testing.T) {
	t.Parallel()
	got := termsOf("What were the fees and the fee for movies, the movie and taxes?")
	if want := []string{"fee", "movi", "tax"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestATermIsShownAsItsShortestWord(t *testing.T) {
	t.Parallel()
	got := wordFor(naming.Stem("categories"), []string{"Top categories?", "Sales by Category"})
	if got != "category" {
		t.Errorf("got %q", got)
	}
}
