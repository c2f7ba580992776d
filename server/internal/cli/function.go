package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
)

func (a *app) functionCommand() *cobra.Command {
	var query engine.Query
	const short = "Save CREATE FUNCTION statements in a catalog"
	add := a.command("add SQL|FILE.sql", short, func(ctx context.Context, args []string) error {
		query.SQL = args[0]
		if strings.HasSuffix(strings.ToLower(args[0]), ".sql") {
			text, err := readText(args[0])
			if err != nil {
				return err
			}
			query.SQL = text
		}
		functions, err := a.workspace.SaveFunctions(ctx, query)
		return a.printFunctions("Saved ", functions, err)
	})
	addHomeFlags(add, &query.Catalog, &query.Dialect)
	list := a.command("list", "List the saved functions", func(ctx context.Context, _ []string) error {
		functions, err := a.workspace.Functions(ctx, query.Catalog)
		return a.printFunctions("", functions, err)
	})
	list.Flags().StringVar(&query.Catalog, "catalog", "", "list only this catalog")
	drop := a.command("drop NAME", "Delete a saved function", func(ctx context.Context, args []string) error {
		function, affects, err := a.service.DropFunction(ctx, query.Catalog, args[0])
		return a.printFunctions("Dropped ", []engine.Function{function}, err, affects...)
	})
	drop.Flags().StringVar(&query.Catalog, "catalog", "", "its catalog (default the only one, else local)")
	return group("function", "Save SQL functions for queries to call", add, list, drop)
}

func (a *app) printFunctions(verb string, functions []engine.Function, err error, affects ...string) error {
	if err != nil {
		return err
	}
	for _, f := range functions {
		a.say("%s%s.%s (%s)\n  %s", verb, f.Catalog, f.Name, f.Dialect, oneLine(f.Definition))
	}
	a.sayEach(affects)
	if len(functions) == 0 {
		a.say("There are no saved functions.")
		a.next("function", "add", "FILE.sql")
	}
	return a.document(map[string]any{"functions": functions})
}

// readText reads a file in UTF-8, or in the UTF-16 that SQL Server's tools save.
func readText(path string) (string, error) {
	content, err := os.ReadFile(path)
	if err == nil {
		content, _, err = transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), content)
	}
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		err = fmt.Errorf("%s is not UTF-8 text: save it as that", path)
	}
	return string(content), fault.OfInput(err)
}
