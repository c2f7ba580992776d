package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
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
	found := breakAllTies(tree)
	if !found.limits && !found.others {
		return nil, nil
	}
	sql, err := a.session.Print(ctx, tree)
	if err != nil {
		return nil, err
	}
	rewritten := &engine.Statement{SQL: sql, Columns: statement.Columns}
	return &Choices{OnlyLimits: !found.others, Separators: found.separators, statement: rewritten}, nil
}

// unsortSets takes out the order that the translation gives to collect_set, which has none in Spark.
func unsortSets(tree sqltree.Node, written []sqltext.Token) {
	if !sqltext.Has(written, "collect_set") || sqltext.Has(written, "sort_array", "array_sort") {
		return
	}
	for node := range tree.All() {
		if node.FunctionName() == "list_sort" && slices.ContainsFunc(node.Arguments()[0].Children(), sqltree.Node.IsDistinct) {
			node.Become(node.Arguments()[0].SetAlias(node.Alias()))
		}
	}
}

// Pick returns the query with every tie going to the row whose key is lowest, until the next call.
// The key is trusted SQL in which the name tied stands for a struct of the values that tell the rows apart.
func (a Analyzer) Pick(ctx context.Context, choices *Choices, key string) (*engine.Statement, error) {
	_, err := a.session.Trusted(ctx, fmt.Sprintf("CREATE OR REPLACE TEMP MACRO %s(tied) AS %s", tieKey, key))
	return choices.statement, err
}
