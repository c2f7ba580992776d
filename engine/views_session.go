package engine

import (
	"context"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/dialect"
	"github.com/assay-eval/assay/engine/internal/prepared"
	"github.com/assay-eval/assay/engine/internal/sqltree"
	"github.com/assay-eval/assay/engine/internal/view"
)

// compileView binds a view once for each worker. A view that does not work is not the fault of the query that reads it.
func (s *Session) compileView(ctx context.Context, table Table) (*view.Compiled, error) {
	key := view.Key{Catalog: table.Catalog, Schema: table.Schema, Name: table.Name, IgnoreCase: s.settings.IgnoreCase}
	if known, found := s.views[key]; found {
		return known.View, known.Err
	}
	s.views[key] = view.Outcome{Err: fault.Errorf(fault.Unsupported, "view %s reads itself", table.Name)}
	saved := s.scope.ViewOf(table)
	var compiled *view.Compiled
	err := s.atHome(ctx, table.Catalog, func(inside *Session) error {
		syntax, err := dialect.Syntax(saved.Dialect)
		if err != nil {
			return err
		}
		definitions, err := view.Parse(syntax, saved.Definition)
		if err != nil {
			return err
		}
		compiled, err = view.Compile(ctx, inside.preparePinned, saved.Name, definitions[0], saved.Dialect)
		return err
	})
	switch fault.CodeOf(err) {
	case "":
		s.views[key] = view.Outcome{View: compiled}
	case fault.Query, fault.Invalid, fault.Unsupported:
		s.views[key] = view.Outcome{Err: fault.Errorf(fault.Unsupported, "view %s does not work: %s", table.Name, err.Error())}
	default:
		delete(s.views, key)
		return nil, err
	}
	return s.views[key].View, s.views[key].Err
}

// preparePinned prepares a query whose tree can be put into any other.
func (s *Session) preparePinned(ctx context.Context, sql, dialectName string) (*Statement, error) {
	s.settings.Parameters = nil // they are the asker's, not the view's
	statement, err := s.Prepare(ctx, sql, dialectName)
	if err != nil {
		return nil, err
	}
	source := prepared.SourceOf(statement)
	if source.StandIn {
		return nil, fault.Errorf(fault.Query, "in a view, PIVOT needs the list of its values: add IN (…)")
	}
	return statement, s.scope.Pin(source.Tree)
}

// readyView also gives this session what a view needs in order to run.
func (s *Session) readyView(ctx context.Context, table Table) (*view.Compiled, error) {
	compiled, err := s.compileView(ctx, table)
	if err != nil {
		return nil, err
	}
	for _, c := range s.scope.All {
		for _, f := range c.Functions {
			if !strings.Contains(compiled.SQL, f.MacroName()) {
				continue
			}
			if _, err := s.macroOf(ctx, f); err != nil {
				return nil, err
			}
		}
	}
	if err := s.stopClock(ctx, compiled.SQL); err != nil {
		return nil, err
	}
	if len(compiled.Joins) == 0 {
		return compiled, nil
	}
	return compiled, s.atHome(ctx, table.Catalog, func(inside *Session) error { return inside.checkJoins(ctx, compiled) })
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

// expandViews puts the views into a tree that the sandbox has passed, and returns them.
func (s *Session) expandViews(ctx context.Context, tree sqltree.Node) (views []*view.Compiled, err error) {
	var uses []view.Use
	room := s.workspace.options.MaxSQLBytes
	s.scope.EachTable(tree, func(node sqltree.Node, table Table) {
		if table.Kind == "" || err != nil {
			return
		}
		var compiled *view.Compiled
		if compiled, err = s.readyView(ctx, table); err == nil {
			uses = append(uses, view.Use{Table: node, View: compiled})
			views = append(views, compiled)
			room -= int64(len(compiled.SQL))
		}
	})
	if err != nil {
		return nil, err
	}
	if room < 0 {
		return nil, fault.Errorf(fault.Unsupported, "with its views written out, the query is over the limit (--max-sql)")
	}
	s.shortenColumnsOfViews(tree)
	return views, view.Expand(tree, uses)
}

// shortenColumnsOfViews makes schema.view.column into view.column, as a subquery has no schema.
func (s *Session) shortenColumnsOfViews(tree sqltree.Node) {
	tree.Walk(func(node sqltree.Node) bool {
		path := node.Texts("column_names")
		for parts := min(len(path)-1, 3); parts > 1; parts-- {
			if table, err := s.scope.Table(path[:parts]); err == nil && table.Kind != "" {
				node["column_names"] = sqltree.List(path[parts-1:])
				break
			}
		}
		return true
	})
}

// withViews rewrites a statement that reads views to read their queries.
func (s *Session) withViews(ctx context.Context, statement *Statement) error {
	if !s.scope.HasViews() && !view.MayHaveMeasure(statement.SQL) {
		return nil
	}
	source := prepared.SourceOf(statement)
	s.scope.EachTable(source.Tree, func(_ sqltree.Node, table Table) {
		if table.Kind != "" {
			source.Views = append(source.Views, []string{table.Catalog, table.Schema, table.Name})
		}
	})
	views, err := s.expandViews(ctx, source.Tree)
	if err != nil || views == nil {
		return err
	}
	if source.StandIn {
		return fault.Errorf(fault.Unsupported, "assay cannot run a PIVOT on a view without the list of its values: add IN (…)")
	}
	seen := map[*view.Compiled]bool{}
	for _, compiled := range views {
		if !seen[compiled] {
			source.ViewTokens = append(source.ViewTokens, compiled.Tokens...)
		}
		seen[compiled] = true
	}
	statement.SQL, err = host{s}.Print(ctx, source.Tree)
	return err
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
