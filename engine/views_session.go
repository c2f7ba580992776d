package engine

import (
	"context"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/dialect"
	"github.com/assay-eval/assay/engine/internal/lineage"
	"github.com/assay-eval/assay/engine/internal/view"
)

// viewKey is all that compiling a view depends on, beyond the data.
type viewKey struct {
	catalog, schema, name string
	ignoreCase            bool
}

// boundView is a compiled view, or why it does not work.
type boundView struct {
	compiled *view.Compiled
	err      error
	reads    *Access                    // what its own text names
	origins  map[string]lineage.Origins // by column, once they are asked for
}

// compileView returns a view on the tables as they are now. One that does not work is not the fault of the query that reads it.
func (s *Session) compileView(ctx context.Context, table Table) (*view.Compiled, error) {
	bound, err := s.bindView(ctx, table)
	if err != nil {
		return nil, err
	}
	return bound.compiled, s.discreet(bound.err, "view "+table.Name)
}

// bindView compiles a view once for each worker.
func (s *Session) bindView(ctx context.Context, table Table) (*boundView, error) {
	key := viewKey{table.Catalog, table.Schema, table.Name, s.settings.IgnoresCase()}
	if known, ok := s.views[key].(*boundView); ok {
		return known, nil
	}
	bound := &boundView{err: fault.Errorf(fault.Unsupported, "view %s reads itself", table.Name)}
	s.views[key] = bound
	saved := s.scope.ViewOf(table)
	err := s.atHome(ctx, table.Catalog, func(inside *Session) error {
		bound.reads = inside.reads
		syntax, err := dialect.Syntax(saved.Dialect)
		if err != nil {
			return err
		}
		definitions, err := view.Parse(syntax, saved.Definition)
		if err != nil {
			return err
		}
		bound.compiled, err = view.Compile(ctx, inside.preparePinned, saved.Name, definitions[0], saved.Dialect)
		return err
	})
	switch fault.CodeOf(err) {
	case "":
		bound.err = nil
	case fault.Query, fault.Invalid, fault.Unsupported:
		bound.err = fault.Errorf(fault.Unsupported, "view %s does not work: %s", table.Name, err)
	default:
		delete(s.views, key)
		return nil, err
	}
	return bound, nil
}

// discreet keeps the reason why a view or function does not work from a reader who may not see what is behind it.
func (s *Session) discreet(err error, what string) error {
	if s.scope.Within == nil || fault.CodeOf(err) != fault.Unsupported {
		return err
	}
	return fmt.Errorf("%s does not work: %w", what, view.ErrAskAnAdmin)
}

// preparePinned prepares a query whose tree can be put into any other.
func (s *Session) preparePinned(ctx context.Context, sql, dialectName string) (*Statement, error) {
	s.settings.Parameters = nil // they are the asker's, not the view's
	statement, err := s.Prepare(ctx, sql, dialectName)
	if err != nil {
		return nil, err
	}
	if statement.StandIn {
		return nil, fault.Errorf(fault.Query, "in a view, PIVOT needs the list of its values: add IN (…)")
	}
	return statement, s.scope.Pin(statement.Tree)
}

// readyView also gives this session what a view needs in order to run.
func (s *Session) readyView(ctx context.Context, table Table) (*view.Compiled, error) {
	compiled, err := s.compileView(ctx, table)
	if err != nil {
		return nil, err
	}
	for _, f := range s.scope.All.Functions() {
		if strings.Contains(compiled.SQL, f.MacroName()) {
			if _, err := s.macroOf(ctx, f); err != nil {
				return nil, err
			}
		}
	}
	if err := s.stopClock(ctx, compiled.SQL); err != nil {
		return nil, err
	}
	if len(compiled.Joins) > 0 {
		err = s.atHome(ctx, table.Catalog, func(inside *Session) error { return inside.checkJoins(ctx, compiled) })
	}
	if s.scope.Within != nil {
		compiled = compiled.Showing(s.scope.Within.Narrow(table).Only)
	}
	return compiled, s.discreet(err, "view "+table.Name)
}

// checkJoins refuses a join that would count a row twice. Databricks picks any one of its matches, which cannot be copied.
func (s *Session) checkJoins(ctx context.Context, compiled *view.Compiled) error {
	for len(compiled.Joins) > 0 {
		join := compiled.Joins[0]
		statement, err := s.preparePinned(ctx, "SELECT ("+join.After+") - ("+join.Before+")", "databricks")
		if err != nil {
			return err
		}
		added, err := s.Trusted(ctx, statement.SQL)
		if err != nil {
			return err
		}
		if added[0][0].Text != "0" {
			return fault.Errorf(fault.Unsupported, "in metric view %s, join %s matches some rows more than once, and Databricks "+
				"would pick any one match: narrow its condition or its source", compiled.Name, join.Name)
		}
		compiled.Joins = compiled.Joins[1:]
	}
	return nil
}

// describeView fills in what only compiling tells of a view.
func (s *Session) describeView(ctx context.Context, table Table) (Table, error) {
	compiled, err := s.compileView(ctx, table)
	if fault.CodeOf(err) == fault.Unsupported {
		table.Problem = err.Error()
		return table, nil
	}
	if err != nil {
		return table, err
	}
	table.Columns = compiled.Columns
	table.Measures = compiled.Measures
	table.Comment = compiled.Comment
	table.ColumnComments = compiled.Comments
	return table, nil
}
