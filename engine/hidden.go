package engine

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/dialect"
	"github.com/assay-eval/assay/engine/internal/function"
	"github.com/assay-eval/assay/engine/internal/lineage"
)

// HiddenColumn names a column that is not to exist for some readers.
type HiddenColumn struct {
	Table Table
	Name  string
}

// Is reports whether it stands for a column of its table. A field of a struct takes its whole column with it.
func (h HiddenColumn) Is(column string) bool {
	name := strings.ToLower(strings.TrimSpace(strings.ReplaceAll(h.Name, "`", "")))
	column = strings.ToLower(column)
	return name == column || strings.HasPrefix(name, column+".")
}

// Without returns an access without some columns, and without all that would give their values away: the columns
// of views that are made from them, and the functions that read them. A table that has no column left goes too.
// The tables must be as Tables lists them.
func (w *Workspace) Without(ctx context.Context, access *Access, hidden []HiddenColumn) (*Access, error) {
	if len(hidden) == 0 {
		return access, nil
	}
	session, err := w.listingAll(ctx, access)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	left := &Access{}
	for _, table := range access.Tables {
		only, err := session.columnsLeft(ctx, table, hidden)
		if err != nil {
			return nil, err
		}
		if only == nil || len(only) > 0 || table.Problem != "" {
			left.Tables = append(left.Tables, table.Keeping(only))
		}
	}
	for _, f := range access.Functions {
		reads, err := session.readsHidden(ctx, f, hidden)
		if err != nil {
			return nil, err
		}
		if !reads {
			left.Functions = append(left.Functions, f)
		}
	}
	return left, nil
}

// columnsLeft returns nil if nothing hidden is in a table or behind it.
func (s *Session) columnsLeft(ctx context.Context, table Table, hidden []HiddenColumn) ([]string, error) {
	if table.Problem != "" {
		return []string{}, nil // nobody knows what it will give once it works
	}
	own := lists.Filter(hidden, func(h HiddenColumn) bool { return h.Table.Is(table) })
	others := lists.Filter(hidden, func(h HiddenColumn) bool { return !h.Table.Is(table) })
	secret, err := s.secretsBehind(ctx, &Access{Tables: []Table{table}}, others)
	if err != nil || len(own) == 0 && secret == nil {
		return nil, err
	}
	var origins map[string]lineage.Origins
	if secret != nil {
		if origins, err = s.originsOf(ctx, table); err != nil {
			return nil, err
		}
	}
	return lists.Filter(table.ColumnNames(), func(name string) bool {
		isMarked := slices.ContainsFunc(own, func(h HiddenColumn) bool { return h.Is(name) })
		isDerived := secret != nil && (origins[name] == nil || origins[name].Meet(secret))
		return !isMarked && !isDerived
	}), nil
}

// readsHidden counts a filter too, as with a function it is the caller who chooses what to look for.
func (s *Session) readsHidden(ctx context.Context, f Function, hidden []HiddenColumn) (bool, error) {
	secret, err := s.secretsBehind(ctx, &Access{Functions: []Function{f}}, hidden)
	if err != nil || secret == nil {
		return false, err
	}
	syntax, _ := dialect.Syntax(f.Dialect) // both were checked when it was saved
	definitions, _ := function.Parse(syntax, f.Definition)
	call := f.MacroName() + "(" + strings.Join(slices.Repeat([]string{"NULL"}, len(definitions[0].Parameters)), ", ") + ")"
	query := "SELECT " + call
	if definitions[0].IsTable {
		query = "FROM " + call
	}
	_, read, err := s.trace(ctx, query)
	return read == nil || read.Meet(secret), err
}

// secretsBehind returns the origins of the hidden columns of what a view or function reads, or nil if that has none.
func (s *Session) secretsBehind(ctx context.Context, reader *Access, hidden []HiddenColumn) (secret lineage.Origins, _ error) {
	behind, err := s.behind(ctx, reader)
	if err != nil {
		return nil, err
	}
	for _, h := range hidden {
		if !behind.Lists(h.Table) {
			continue
		}
		origins, err := s.originsOf(ctx, h.Table)
		if err != nil {
			return nil, err
		}
		if secret == nil {
			secret = lineage.Origins{}
		}
		for _, name := range lists.Filter(h.Table.ColumnNames(), h.Is) {
			maps.Copy(secret, origins[name])
		}
	}
	return secret, nil
}

// originsOf returns the stored columns that each column of a table or view is made from. It leaves out any that it cannot tell.
func (s *Session) originsOf(ctx context.Context, table Table) (map[string]lineage.Origins, error) {
	origins := map[string]lineage.Origins{}
	name, _ := s.scope.Locate(table)
	if table.Kind == "" {
		for _, column := range table.ColumnNames() {
			origins[column] = lineage.Origins{{Table: name, Column: column}: true}
		}
		return origins, nil
	}
	bound, err := s.bindView(ctx, table)
	if err != nil || bound.err != nil {
		return origins, err
	}
	if bound.origins != nil {
		return bound.origins, nil
	}
	columns, query := bound.compiled.WholeQuery(name)
	statement, err := s.bind(ctx, query)
	if fault.CodeOf(err) == fault.Unsupported {
		return origins, nil
	}
	if err != nil {
		return nil, err
	}
	traced, _, err := s.trace(ctx, statement.SQL)
	if err != nil {
		return nil, err
	}
	if len(traced) == len(columns) {
		for i, column := range columns {
			origins[column] = traced[i]
		}
	}
	bound.origins = origins
	return origins, nil
}

// trace is lineage.Trace of a query.
func (s *Session) trace(ctx context.Context, query string) (columns []lineage.Origins, read lineage.Origins, err error) {
	plan, err := s.run(ctx, lineage.PlanSQL(query))
	if err != nil {
		return nil, nil, err
	}
	columns, read = lineage.Trace(plan[0][0].Text)
	return columns, read, nil
}
