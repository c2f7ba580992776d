package engine

import (
	"context"
	_ "embed"
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // a bare machine may have no zones

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/fault"
)

// QuerySettings decide a query's rows, beside its text and the data. IgnoreCase is nil unless someone has chosen.
type QuerySettings struct {
	AsOf       string              `json:"as_of,omitempty" doc:"The date or time that clock functions give, such as 2025-10-20"`
	IgnoreCase *bool               `json:"ignore_case,omitempty" doc:"Compare text without case, as SQL Server does"`
	Parameters datasets.Parameters `json:"parameters,omitempty" doc:"Values for :name and @name"`
}

// IgnoresCase reports whether text compares without case.
func (s QuerySettings) IgnoresCase() bool { return s.IgnoreCase != nil && *s.IgnoreCase }

// Instant reads an AsOf in the workspace's time zone. A date is its midnight, and "" is now.
func (w *Workspace) Instant(asOf string) (time.Time, error) {
	zone, err := time.LoadLocation(w.options.TimeZone)
	if err != nil {
		return time.Time{}, fault.Errorf(fault.Invalid,
			"%q is not a time zone: use a name such as Europe/Amsterdam", w.options.TimeZone)
	}
	if asOf == "" {
		return time.Now().In(zone).Truncate(time.Microsecond), nil
	}
	instant, err := datasets.Instant(asOf, zone)
	if err != nil {
		return instant, fault.Errorf(fault.Invalid, "%s %w", fault.Option("as-of"), err)
	}
	return instant, nil
}

//go:embed ignorecase.sql
var ignoreCaseSQL string

// mostCompared bounds the arguments of greatest and least, as a macro needs an overload for each count.
const mostCompared = 32

// ignoreCase makes text compare without case until the session ends. It works
// below the translation, so it holds for every dialect and for saved functions.
func (s *Session) ignoreCase(ctx context.Context) error {
	_, err := s.run(ctx, ignoreCaseSQL+extremeMacro("greatest", "list_max")+extremeMacro("least", "list_min"))
	return err
}

// extremeMacro replaces a function that knows no collation with one of lists, which does.
func extremeMacro(name, ofList string) string {
	var overloads, parameters []string
	for i := range mostCompared {
		parameters = append(parameters, fmt.Sprint("p", i))
		overloads = append(overloads, fmt.Sprintf("(%[1]s) AS %[2]s([%[1]s])", strings.Join(parameters, ", "), ofList))
	}
	return fmt.Sprintf("CREATE TEMP MACRO %s%s;\n", name, strings.Join(overloads, ", "))
}
