package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/engine/internal/choice"
	"github.com/assay-eval/assay/engine/internal/sqltext"
	"github.com/assay-eval/assay/engine/internal/sqltree"
)

// Choices is a query that is free to pick among rows somewhere else than under its top-level
// ORDER BY and LIMIT: in a window, an aggregate, DISTINCT ON, or a subquery that sorts or has a LIMIT.
type Choices struct {
	OnlyLimits bool     // all such places are LIMITs
	Separators []string // with which it may join a list

	statement *Statement
}

// Choices returns nil if the statement has none.
func (s *Session) Choices(ctx context.Context, statement *Statement) (*Choices, error) {
	if statement.standIn {
		return nil, nil
	}
	tree := statement.tree.Clone()
	unsortSets(tree, statement.written)
	found := choice.Rewrite(tree)
	if !found.Limits && !found.Others {
		return nil, nil
	}
	sql, err := host{s}.Print(ctx, tree)
	if err != nil {
		return nil, err
	}
	return &Choices{!found.Others, found.Separators, &Statement{SQL: sql, Columns: statement.Columns}}, nil
}

// unsortSets takes out the order that the translation gives to collect_set, which has none in Spark.
func unsortSets(tree sqltree.Node, written []sqltext.Token) {
	writes := func(names ...string) bool {
		return slices.ContainsFunc(written, func(token sqltext.Token) bool { return token.Is(names...) })
	}
	if !writes("collect_set") || writes("sort_array", "array_sort") {
		return
	}
	tree.Walk(func(node sqltree.Node) bool {
		if node.Text("function_name") != "list_sort" {
			return true
		}
		list := node.Nodes("arguments")[0].Node("expression")
		if slices.ContainsFunc(list.Children(), func(part sqltree.Node) bool { return part["distinct"] == true }) {
			list["alias"] = node.Text("alias")
			node.Become(list)
		}
		return true
	})
}

// Pick returns the query with every tie going to the row whose key is lowest, until the next call.
// The key is trusted SQL of the name tied, a struct of values that tell the rows apart.
func (s *Session) Pick(ctx context.Context, choices *Choices, key string) (*Statement, error) {
	_, err := s.Trusted(ctx, fmt.Sprintf("CREATE OR REPLACE TEMP MACRO %s(tied) AS %s", choice.Key, key))
	return choices.statement, err
}

// TieBroken returns the statement with its ties broken towards the lowest values, or the highest,
// until the next call of it or of Pick. It returns nil if the statement has no Choices.
func (s *Session) TieBroken(ctx context.Context, statement *Statement, highest bool) (*Statement, error) {
	choices, err := s.Choices(ctx, statement)
	if choices == nil {
		return nil, err
	}
	if highest {
		return s.Pick(ctx, choices, "create_sort_key(tied, 'DESC NULLS LAST')")
	}
	return s.Pick(ctx, choices, "tied")
}
