package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/dialect"
	"github.com/assay-eval/assay/engine/internal/function"
	"github.com/assay-eval/assay/engine/internal/sandbox"
	"github.com/assay-eval/assay/engine/sqltext"
)

// Function is a SQL function saved in a catalog. A query of any dialect can call it.
type Function = sandbox.Function

// Functions lists the saved functions of one catalog, or with "" of all.
func (w *Workspace) Functions(ctx context.Context, catalog string) ([]Function, error) {
	return fromCatalogs(ctx, w, catalog, func(s *Session, c *sandbox.Catalog) ([]Function, error) {
		return lists.Filter(c.Functions, s.scope.Within.HasFunction), nil
	})
}

// SaveFunctions saves the CREATE FUNCTION statements in query.SQL, replacing
// functions of the same name. If one of them does not work, none is saved.
func (w *Workspace) SaveFunctions(ctx context.Context, query Query) ([]Function, error) {
	functions, err := w.tryFunctions(ctx, query)
	if err != nil {
		return nil, err
	}
	script := ""
	for _, f := range functions {
		values := sqltext.QuoteValues([]string{f.Name, f.Dialect, f.Definition})
		script += dropFunctionSQL(f) + "INSERT INTO " + functionsTable + " VALUES (" + values + ");"
	}
	home := functions[0].Catalog
	return functions, w.update(ctx, func(change *catalog.Change) error { return runScript(ctx, change, home, script) })
}

// FindFunction finds a saved function by its name.
func (w *Workspace) FindFunction(ctx context.Context, catalog, name string) (Function, error) {
	session, err := w.listing(ctx, catalog)
	if err != nil {
		return Function{}, err
	}
	found, ok := session.scope.Function([]string{name})
	session.Close()
	if !ok {
		return found, fault.Errorf(fault.NotFound,
			"there is no function %s in that catalog: assay function list shows them", name)
	}
	return found, nil
}

// DropFunction deletes a saved function.
func (w *Workspace) DropFunction(ctx context.Context, f Function) error {
	return w.update(ctx, func(change *catalog.Change) error { return runScript(ctx, change, f.Catalog, dropFunctionSQL(f)) })
}

// tryFunctions defines functions in a session as if they were saved.
func (w *Workspace) tryFunctions(ctx context.Context, query Query) (functions []Function, err error) {
	syntax, err := dialect.Syntax(query.Dialect)
	if err != nil {
		return nil, err
	}
	if _, err := w.options.lex(syntax, query.SQL); err != nil {
		return nil, err
	}
	definitions, err := function.Parse(syntax, query.SQL)
	if err != nil {
		return nil, err
	}
	session, err := w.Session(ctx, query.Catalog, QuerySettings{})
	if err != nil {
		return nil, err
	}
	defer session.Close()
	for _, d := range definitions {
		if slices.ContainsFunc(functions, func(f Function) bool { return strings.EqualFold(f.Name, d.Name) }) {
			return nil, fault.Errorf(fault.Invalid, "function %s is defined twice", d.Name)
		}
		functions = append(functions, Function{
			Catalog:    cmp.Or(session.scope.Current.Name, catalog.Default),
			Name:       d.Name,
			Dialect:    cmp.Or(query.Dialect, "duckdb"),
			Definition: d.Text,
		})
	}
	session.scope = session.scope.With(functions)
	for _, f := range functions {
		_, err := session.macroOf(ctx, f)
		if fault.CodeOf(err) == fault.Unsupported {
			return nil, fault.Errorf(fault.Invalid, "%w", err)
		}
		if err != nil {
			return nil, err
		}
	}
	return functions, nil
}

const functionsTable = catalog.OwnSchema + ".functions"

func dropFunctionSQL(f Function) string {
	return "DELETE FROM " + functionsTable + " WHERE lower(name) = lower(" + sqltext.QuoteValue(f.Name) + ");"
}
