package dialect

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltext"
)

// A query is called wrong only on evidence that its own engine would refuse it:
//
//   - it does not fit the engine's grammar (syntax.go);
//   - it names a function that the engine lacks, or gives one too few or too many arguments (arity.go);
//   - it breaks a rule of the engine, which the translator states with wrong and a table with error:;
//   - DuckDB refuses it, and the translator saw the cause in the query as written (leavesUngrouped);
//   - it raises an error that a template planted with _raise, or one of the table's [errors].
//
// Any other failure may be the translation's doing, so it is unsupported.

// duckError finds the errors of DuckDB itself, as opposed to assay's refusals and limits.
var duckError = regexp.MustCompile(`^[A-Z][A-Za-z ]* Error: `)

// raised starts the errors that _raise plants.
const raised = "Invalid Input Error: raised: "

// Blame says whose fault it is that DuckDB failed on a query in the named dialect.
func Blame(name string, err error) error { return named(name).blame(err) }

func (d *dialect) blame(err error) error {
	if fault.CodeOf(err) != fault.Query || !duckError.MatchString(err.Error()) {
		return err
	}
	if d.native {
		return blameNative(err)
	}
	if message, planted := strings.CutPrefix(err.Error(), raised); planted {
		return fault.Errorf(fault.Query, "%s", message)
	}
	if slices.ContainsFunc(d.table.errors, func(known *regexp.Regexp) bool { return known.MatchString(err.Error()) }) {
		return err
	}
	return d.cannotRun(err.Error())
}

// blameNative leaves the blame with a query that was not translated, unless it needs what is not built in.
func blameNative(err error) error {
	if strings.Contains(err.Error(), "but it exists in the") {
		first, _, _ := strings.Cut(err.Error(), "\n")
		return fault.Errorf(fault.Unsupported, "assay loads no extension of DuckDB: %s", first)
	}
	return err
}

func (d *dialect) cannotRun(problem string) error {
	return fault.Errorf(fault.Unsupported, "assay cannot run the query, though %s may: %s", d.title, problem)
}

// blameBinding is blame for an error in binding this query's translation.
func (t *translator) blameBinding(err error) error {
	if fault.CodeOf(err) != fault.Query {
		return err
	}
	if strings.Contains(err.Error(), "GROUP BY clause") && slices.ContainsFunc(t.selects, t.leavesUngrouped) {
		return err
	}
	return t.blame(err)
}

// fail keeps the first error, except that any other outranks an unsupported construct.
func (t *translator) fail(err error) *expr {
	outranked := fault.CodeOf(t.err) == fault.Unsupported && fault.CodeOf(err) != fault.Unsupported
	if t.err == nil || outranked && !errors.Is(t.err, errTooLarge) {
		t.err = err
	}
	return unknown()
}

// wrong reports what the real engine is known to refuse.
func (t *translator) wrong(format string, args ...any) *expr {
	return t.fail(fault.Errorf(fault.Query, format, args...))
}

// wrongAt is wrong for a fault that lies at one token.
func (t *translator) wrongAt(token sqltext.Token, format string, args ...any) {
	t.fail(sqltext.ErrorAt(fault.Errorf(fault.Query, format, args...), t.written, token.Start))
}

// unsupported reports a construct that is valid in the dialect but would not give its rows here.
func (t *translator) unsupported(format string, args ...any) *expr {
	construct := fmt.Sprintf(format, args...)
	return t.fail(fault.Errorf(fault.Unsupported, "%s is valid in %s, but assay cannot run it faithfully", construct, t.title))
}

// untranslatable reports what the translator cannot handle, where it does not know whether the engine can.
func (t *translator) untranslatable(format string, args ...any) *expr {
	return t.fail(t.cannotRun(fmt.Sprintf(format, args...)))
}

var errTooLarge = fault.Errorf(fault.Unsupported, "the query is too long or too deeply nested to translate to DuckDB")

func (t *translator) tooLarge() *expr {
	t.steps = t.budget
	return t.fail(errTooLarge)
}
