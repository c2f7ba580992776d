package grammar_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine/internal/grammar"
	"github.com/assay-eval/assay/engine/sqltext"
)

var small = grammar.New(map[string]string{
	"statement": `SELECT {item} (FROM identifier)? (SAMPLE number "a sample")?`,
	"item":      `value (!FROM !SAMPLE identifier)?`,
	"value":     `'(' value ')' '!' | '(' value ')' | number | identifier`,
})

func TestReading(t *testing.T) {
	t.Parallel()
	for sql, want := range map[string]grammar.Result{
		"select from, 1 x from select": {Fits: true, Stuck: 7, Names: []int{1, 4, 6}},
		"SELECT 1 SAMPLE 5":            {Fits: true, Stuck: 4, Notes: []string{"a sample"}},
		"SELECT 1, , 2":                {Stuck: 3},
		"SELECT (1":                    {Stuck: 3},
	} {
		if got := small.Read(sqltext.DuckDB.Lex(sql)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", sql, got, want)
		}
	}
}

// Each level is tried twice, so this would never end if outcomes were not remembered.
func TestNestingTakesNoExponentialTime(t *testing.T) {
	t.Parallel()
	nested := func(depth int) grammar.Result {
		return small.Read(sqltext.DuckDB.Lex("SELECT " + strings.Repeat("(", depth) + "1" + strings.Repeat(")", depth)))
	}
	if !nested(1000).Fits {
		t.Error("1,000 levels do not fit")
	}
	if deep := nested(50_000); deep.Fits || !deep.TooDeep {
		t.Errorf("50,000 levels give %+v", deep)
	}
}
