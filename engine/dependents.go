package engine

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltree"
)

// Dependents returns the views and saved functions that read any of some tables, views or functions, at any depth.
func (w *Workspace) Dependents(ctx context.Context, of *Access) (*Access, error) {
	session, err := w.listingAll(ctx, of)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	all := slices.Concat(
		lists.Map(session.scope.All.Tables(), func(table Table) *Access { return &Access{Tables: []Table{table}} }),
		lists.Map(session.scope.All.Functions(), func(f Function) *Access { return &Access{Functions: []Function{f}} }))
	dependents := &Access{}
	for _, one := range all {
		behind, err := session.behind(ctx, one)
		if err != nil {
			return nil, err
		}
		if behind.Meets(of) && !one.Meets(of) {
			dependents.Add(one)
		}
	}
	return dependents, nil
}

// listingAll returns a session that sees everything. It starts in a catalog of some tables, as the default one may be damaged.
func (w *Workspace) listingAll(ctx context.Context, some *Access) (*Session, error) {
	home := ""
	for _, f := range some.Functions {
		home = f.Catalog
	}
	for _, table := range some.Tables {
		home = table.Catalog
	}
	return w.listing(Unlimited(ctx), home)
}

// behind returns some tables and functions with all that they read, at any depth.
func (s *Session) behind(ctx context.Context, start *Access) (*Access, error) {
	all := &Access{}
	all.Add(start)
	for tables, functions := 0, 0; tables < len(all.Tables) || functions < len(all.Functions); {
		var reads *Access
		var err error
		if tables < len(all.Tables) {
			reads, err = s.readByView(ctx, all.Tables[tables])
			tables++
		} else {
			reads, err = s.readByFunction(ctx, all.Functions[functions])
			functions++
		}
		if err != nil {
			return nil, err
		}
		all.Add(reads)
	}
	return all, nil
}

func (s *Session) readByView(ctx context.Context, table Table) (*Access, error) {
	if table.Kind == "" {
		return &Access{}, nil
	}
	bound, err := s.bindView(ctx, table)
	if err != nil {
		return nil, err
	}
	if bound.err == nil {
		return bound.reads, nil
	}
	return s.mentionedIn(s.scope.ViewOf(table).Definition), nil
}

func (s *Session) readByFunction(ctx context.Context, f Function) (*Access, error) {
	name, err := s.macroOf(ctx, f)
	if fault.CodeOf(err) == fault.Unsupported {
		return s.mentionedIn(f.Definition), nil
	}
	return s.macroReads[name], err
}

// mentionedIn stands in for binding a definition that does not work now: it may read whatever it has the name of.
func (s *Session) mentionedIn(definition string) *Access {
	return &Access{
		Tables:    lists.Filter(s.scope.All.Tables(), func(table Table) bool { return Mentions(definition, table.Name) }),
		Functions: lists.Filter(s.scope.All.Functions(), func(f Function) bool { return Mentions(definition, f.Name) }),
	}
}

// Mentions reports whether a text has a name as a word of its own, in any letter case.
func Mentions(text, name string) bool {
	text, name = strings.ToLower(text), strings.ToLower(name)
	inWord := func(r rune, _ int) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	for from := 0; name != ""; from++ {
		at := strings.Index(text[from:], name)
		if at < 0 {
			break
		}
		from += at
		if !inWord(utf8.DecodeLastRuneInString(text[:from])) && !inWord(utf8.DecodeRuneInString(text[from+len(name):])) {
			return true
		}
	}
	return false
}

// TablesOf returns the tables that the statements read, also through views. With partial they may read more:
// they pivot, or read through a view what their asker may not see.
func (s *Session) TablesOf(statements ...*Statement) (tables []Table, partial bool) {
	for _, statement := range statements {
		partial = partial || statement.StandIn
		s.scope.EachTable(statement.Tree, func(node sqltree.Node, table Table) {
			table = s.scope.Within.Narrow(table)
			isReadWhole := table.Only != nil && node.Node(sqltree.Enclosed) == nil // as a view reads it
			if !s.scope.Within.HasTable(table) || isReadWhole {
				partial = true
			} else if !slices.ContainsFunc(tables, table.Is) {
				tables = append(tables, table)
			}
		})
	}
	return tables, partial
}
