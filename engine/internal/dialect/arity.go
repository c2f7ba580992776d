package dialect

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/assay-eval/assay/engine/sqltree"
)

// arity is how many arguments the engine's function takes.
type arity struct{ least, most int }

// addKnown reads a word of [functions]: name, name/2, name/1-3, name/1+, or prefix_* for a whole family.
func (t *table) addKnown(word string) {
	name, counts, given := strings.Cut(word, "/")
	a := arity{0, math.MaxInt}
	if given {
		least, most, isRange := strings.Cut(strings.TrimSuffix(counts, "+"), "-")
		a.least, _ = strconv.Atoi(least)
		if isRange {
			a.most, _ = strconv.Atoi(most)
		} else if !strings.HasSuffix(counts, "+") {
			a.most = a.least
		}
	}
	t.known[name] = a
}

// engineHas reports whether the real engine has a function, whether or not a template does.
func (t *table) engineHas(name string) bool {
	_, known := t.known[name]
	prefix, _, _ := strings.Cut(name, "_")
	_, family := t.known[prefix+"_*"]
	return known || family || t.functions[name] != nil && !strings.HasPrefix(name, "_")
}

// refusesCall reports whether the real engine is known to refuse a call's number of arguments.
func (t *translator) refusesCall(call node) bool {
	name, _ := callName(call)
	a, known := t.table.known[name]
	args := call.Arguments()
	star := slices.ContainsFunc(args, sqltree.OfKind(sqltree.Star))
	return known && !star && (len(args) < a.least || len(args) > a.most)
}

// writtenName undoes what the token rules add to the name of a function.
func writtenName(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(name, ignoringNulls), "_within")
}

func (t *translator) wrongCount(name string, n int) *expr {
	return t.wrong("in %s, %s does not take %d %s", t.title, name, n, english.PluralWord(n, "argument", ""))
}
