package analysis

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltree"
)

// Ranking is a sorted query without its LIMIT and OFFSET, and with its sort keys as columns.
type Ranking struct {
	Statement *engine.Statement // the query's own columns, then the keys that are not among them
	Keys      []int             // the columns that it is sorted by
	Offset    int64             // rows that the query skipped
}

var errNoRanking = fault.Errorf(fault.Query, "the query's sort keys cannot be told apart from it")

// Ranking rewrites a statement that has a top-level ORDER BY or LIMIT. With no ORDER BY it has no keys, and all rows tie.
func (a Analyzer) Ranking(ctx context.Context, statement *engine.Statement) (*Ranking, error) {
	original := statement.Tree
	if statement.StandIn || !original.IsSorted() && inheritsOrder(original, original) {
		return nil, errNoRanking
	}
	tree := original.Clone()
	ranking := &Ranking{}
	if offset := tree.Modifier(sqltree.LimitClause).Offset(); offset != nil {
		var constant bool
		ranking.Offset, constant = integerOf(offset)
		if !constant {
			return nil, errNoRanking
		}
	}
	tree.RemoveModifier(sqltree.LimitClause)

	var hidden []any
	for _, order := range tree.OrderBy() {
		key := order.SortedBy()
		columns := outputColumns(key, tree, statement.Columns)
		if columns == nil {
			hidden = append(hidden, key.Clone())
		}
		ranking.Keys = append(ranking.Keys, columns...)
	}
	if len(hidden) > 0 {
		if !tree.Is(sqltree.SelectQuery) {
			return nil, errNoRanking
		}
		tree.SetSelectList(append(tree.HeldSelectList(), hidden...))
		keepDistinctOn(tree.Modifier(sqltree.DistinctClause), len(statement.Columns))
	}
	var err error
	ranking.Statement, err = a.rewritten(ctx, tree)
	if err != nil {
		return nil, err
	}
	// With COLUMNS(…) in it, one key is several columns.
	for i := len(statement.Columns); i < len(ranking.Statement.Columns); i++ {
		ranking.Keys = append(ranking.Keys, i)
	}
	return ranking, nil
}

// outputColumns returns the columns that a sort key stands for, or nil if it is an expression of its own.
// In doubt it returns every column that may be meant, as a key too many can only hide a tie.
func outputColumns(key, query sqltree.Node, columns []result.Column) (found []int) {
	if key.Is(sqltree.Collate) {
		key = key.Child()
	}
	if position, ok := integerOf(key); ok {
		return []int{int(position) - 1}
	}
	if key.Is(sqltree.Position) {
		return []int{key.Position() - 1}
	}
	all := key.Is(sqltree.Star) && !key.HasPattern()
	path := key.ColumnPath()
	byName := len(path) == 1 || len(path) > 1 && query.Is(sqltree.SetOperation)
	for i, column := range columns {
		if all || byName && (sqltree.SameName(column.Name, key.ColumnName()) || branchSelects(query, i, path)) {
			found = append(found, i)
		}
	}
	return found
}

// branchSelects reports whether a branch of a set operation selects the column of that path at a position.
func branchSelects(query sqltree.Node, position int, path []string) bool {
	return slices.ContainsFunc(query.Operands(), func(branch sqltree.Node) bool {
		selected := branch.SelectList()
		return position < len(selected) && slices.EqualFunc(selected[position].ColumnPath(), path, sqltree.SameName) ||
			branchSelects(branch, position, path)
	})
}

// keepDistinctOn stops added columns from making more rows distinct.
func keepDistinctOn(distinct sqltree.Node, columns int) {
	if distinct == nil || len(distinct.Targets()) > 0 {
		return
	}
	distinct.SetTargets(lists.Times(columns, func(i int) any { return sqltree.Integer(i + 1) }))
}

func integerOf(expression sqltree.Node) (int64, bool) {
	n, err := strconv.ParseInt(strings.ReplaceAll(expression.Literal(), "_", ""), 10, 64)
	return n, err == nil && expression.LiteralKind() == sqltree.IntegerLiteral
}
