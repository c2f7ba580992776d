package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/match"
)

// ties says which of the expected query's rows share a sort key. Its rows have
// one more column than the query, the tie, which is equal where the keys are.
type ties struct {
	columns []result.Column
	all     string // SQL for every row, had there been no LIMIT
	shown   string // SQL for the rows that the query returns, in order
	cut     []cutTie
	sorted  bool // the query has sort keys; if not, its rows are all one tie
}

// cutTie is a tie of which the LIMIT or OFFSET lets only some rows through.
type cutTie struct {
	tie   string // SQL for its value
	shown int64
}

// findCut finds the ties of a query that keeps only its top rows. Those of any other wait until they are needed.
func (c *comparison) findCut(ctx context.Context) error {
	if c.query.Sorted && c.query.Limited && c.rows.Left.Count > 0 {
		return c.findTies(ctx)
	}
	return nil
}

// findTies runs the expected query with its sort keys, and one row more at each end.
// If that cannot be done, no rows count as tied, so no other pick passes.
func (c *comparison) findTies(ctx context.Context) error {
	if c.ties != nil || !c.query.Sorted && !c.query.Limited {
		return nil
	}
	found, err := c.readTies(ctx)
	if fault.IsOfQuery(err) {
		return nil
	}
	c.ties = found
	return err
}

func (c *comparison) readTies(ctx context.Context) (*ties, error) {
	ranking, err := c.query.ranking()
	if err != nil {
		return nil, err
	}
	names := c.rows.Left.Names()
	tie := match.Name(len(c.expected.Columns))
	before := min(ranking.Offset, 1)
	count := c.rows.Left.Count
	table := c.matcher.NewTable()
	isShown := fmt.Sprintf("rowid >= %d AND rowid < %d", before, before+count)
	t := &ties{
		columns: append(slices.Clip(c.expected.Columns), result.Column{Type: "VARCHAR"}),
		all:     fmt.Sprintf("SELECT %s, _tie AS %s FROM %s", names, tie, c.query.ranked(ranking)),
		shown:   fmt.Sprintf("SELECT * FROM %s WHERE %s", table, isShown),
		sorted:  len(ranking.Keys) > 0,
	}
	cut, err := c.matcher.Query(ctx, `CREATE TEMP TABLE %[1]s AS %[2]s LIMIT %[3]d OFFSET %[4]d;
		SELECT min(rowid), count_if(%[5]s) AS shown FROM %[1]s GROUP BY %[6]s HAVING shown > 0 AND shown < count(*)`,
		table, t.all, before+count+1, ranking.Offset-before, isShown, tie)
	for _, row := range cut {
		value := fmt.Sprintf("(SELECT %s FROM %s WHERE rowid = %d)", tie, table, match.Integer(row[0]))
		t.cut = append(t.cut, cutTie{tie: value, shown: match.Integer(row[1])})
	}
	return t, err
}

// tieOf spells the sort keys as one text. Sums that differ only by floating-point noise tie.
func tieOf(ranking *analysis.Ranking) string {
	if len(ranking.Keys) == 0 {
		return "'all'"
	}
	return "to_json(row(" + match.Each(len(ranking.Keys), ", ", func(i int) string {
		key := ranking.Keys[i]
		if ranking.Statement.Columns[key].Kind() == result.Float {
			return "printf('%.13g', " + match.Name(key) + " + 0)"
		}
		return match.Name(key)
	}) + "))::VARCHAR"
}

// againstAnswer stores some rows that have a tie, and sets them against the answer's.
func (c *comparison) againstAnswer(ctx context.Context, query string) (match.Pairing, error) {
	rows, err := c.matcher.Store(ctx, c.ties.columns, query)
	if err != nil {
		return match.Pairing{}, err
	}
	return c.matcher.Measure(ctx, match.Pairing{Left: rows, Right: c.rows.Right})
}

func (t *ties) isCut() bool { return t != nil && len(t.cut) > 0 }

// showsOneTie reports whether the query sorts, and all its rows are picked from one tie.
func (t *ties) showsOneTie(rows int64) bool {
	return t != nil && t.sorted && len(t.cut) == 1 && t.cut[0].shown == rows
}

func (t *ties) where(from, operator string, group []cutTie) string {
	values := []string{"''"} // no tie is spelled so, and a list cannot be empty
	for _, cut := range group {
		values = append(values, cut.tie)
	}
	tie := match.Name(len(t.columns) - 1)
	return fmt.Sprintf("SELECT * FROM (%s) WHERE %s %s (%s)", from, tie, operator, strings.Join(values, ", "))
}
