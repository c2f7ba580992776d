package engine

import (
	"context"
	_ "embed"
	"fmt"
	"strings"
)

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
