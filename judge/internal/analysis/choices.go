package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
	"github.com/assay-eval/assay/judge/internal/choice"
)

// Choices is a query that is free to pick among rows somewhere else than under its top-level
// ORDER BY and LIMIT: in a window, an aggregate, DISTINCT ON, or a subquery that sorts or has a LIMIT.
type Choices struct {
	OnlyLimits bool     // all such places are LIMITs
	Separators []string // the texts that it may put between the items of a list

	statement *engine.Statement
}

// Choices returns nil if the statement has none.
func (a Analyzer) Choices(ctx context.Context, statement *engine.Statement) (*Choices, error) {
	if statement.StandIn {
		return nil, nil
	}
	tree := statement.Tree.Clone()
	unsortSets(tree, statement.AllTokens())
	found := choice.Rewrite(tree)
	if !found.Limits && !found.Others {
		return nil, nil
	}
	sql, err := a.session.Print(ctx, tree)
	if err != nil {
		return nil, err
	}
	rewritten := &engine.Statement{SQL: sql, Columns: statement.Columns}
	return &Choices{OnlyLimits: !found.Others, Separators: found.Separators, statement: rewritten}, nil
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
// The key is trusted SQL in which the name tied stands for a struct of the values that tell the rows apart.
func (a Analyzer) Pick(ctx context.Context, choices *Choices, key string) (*engine.Statement, error) {
	_, err := a.session.Trusted(ctx, fmt.Sprintf("CREATE OR REPLACE TEMP MACRO %s(tied) AS %s", choice.Key, key))
	return choices.statement, err
}
