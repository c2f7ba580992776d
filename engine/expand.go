package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/sandbox"
	"github.com/assay-eval/assay/engine/internal/view"
	"github.com/assay-eval/assay/engine/sqltree"
)

// expand rewrites a statement that the sandbox has passed, so that it reads its views' queries, and nothing that is hidden.
func (s *Session) expand(ctx context.Context, statement *Statement) error {
	lower := strings.ToLower(statement.SQL)
	isPlain := s.scope.Within == nil && s.reads == nil && !s.scope.HasViews() &&
		!strings.Contains(lower, "measure") && !strings.Contains(lower, "information_schema")
	if isPlain {
		return nil
	}
	s.scope.EachTable(statement.Tree, func(_ sqltree.Node, table Table) {
		if table.Kind != "" && !slices.ContainsFunc(statement.Views, table.Is) {
			statement.Views = append(statement.Views, table)
		}
	})
	views, changed, err := s.expandTree(ctx, statement.Tree)
	if err != nil || !changed {
		return err
	}
	if statement.StandIn {
		return fault.Errorf(fault.Unsupported,
			"assay cannot run a PIVOT on a view, or on a part of a table, without the list of its values: add IN (…)")
	}
	seen := map[string]bool{}
	for _, compiled := range views {
		if !seen[compiled.SQL] {
			statement.ViewTokens = append(statement.ViewTokens, compiled.Tokens...)
		}
		seen[compiled.SQL] = true
	}
	statement.SQL, err = s.Print(ctx, statement.Tree)
	return err
}

// expandTree is expand for any tree, and returns the views that it put in.
func (s *Session) expandTree(ctx context.Context, tree sqltree.Node) (views []*view.Compiled, changed bool, err error) {
	schemaViews := tree.Find(sandbox.ReadsSchemaView)
	for _, node := range schemaViews {
		if err := s.fillSchemaView(ctx, node); err != nil {
			return nil, false, err
		}
	}
	s.shortenColumns(tree)
	marked := s.scope.Mark(tree)
	var uses []view.Use
	room := s.workspace.options.MaxSQLBytes
	s.scope.EachTable(tree, func(node sqltree.Node, table Table) {
		if s.reads != nil {
			s.reads.Add(&Access{Tables: []Table{table}})
		}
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
		return nil, false, err
	}
	if room < 0 {
		return nil, false, fault.Errorf(fault.Unsupported, "with its views written out, the query is over the limit (%s)",
			fault.Option("max-sql"))
	}
	return views, marked || views != nil || len(schemaViews) > 0, view.Expand(tree, uses)
}

// shortenColumns makes schema.table.column into table.column where a query takes the table's place, as that has no schema.
func (s *Session) shortenColumns(tree sqltree.Node) {
	for node := range tree.All() {
		path := node.ColumnPath()
		for parts := min(len(path)-1, 3); parts > 1; parts-- {
			table, err := s.scope.Table(path[:parts])
			isReadable := err == nil && s.scope.Within.HasTable(table)
			isReplaced := isReadable && (table.Kind != "" || s.scope.Within.Narrow(table).Only != nil)
			if isReplaced || parts == 2 && sandbox.IsSchemaView(path[:2]) {
				node.SetColumnPath(path[parts-1:])
				break
			}
		}
	}
}

// fillSchemaView puts the tables that this session lists in the place of a view of information_schema.
func (s *Session) fillSchemaView(ctx context.Context, node sqltree.Node) error {
	var tables []Table
	for _, c := range s.scope.All {
		listed, err := s.tablesIn(ctx, c)
		if err != nil {
			return err
		}
		tables = append(tables, listed...)
	}
	name := node.Path()[1]
	rows, err := s.Parse(ctx, s.scope.SchemaViewSQL(name, tables))
	if err != nil {
		return err
	}
	node.Become(sqltree.Derived(rows, cmp.Or(node.Alias(), name), node.ColumnAliases()...))
	return nil
}

// withoutCandidates cuts what DuckDB suggests from an error, where that can be any table or a metric view's source.
func withoutCandidates(err error, statement *Statement) error {
	isMetric := func(t Table) bool { return t.Kind == sandbox.MetricView }
	lacksTable := strings.HasPrefix(err.Error(), "Catalog Error: Table with name")
	if fault.CodeOf(err) != fault.Query || !lacksTable && !slices.ContainsFunc(statement.Views, isMetric) {
		return err
	}
	cause, _, _ := strings.Cut(err.Error(), "\n")
	return fault.Errorf(fault.Query, "%s", cause)
}
