package diagnose

import (
	"context"
	"fmt"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/reason"
)

// diagnosis looks at two results of equal width that are known to differ. Its
// column positions count along the links, and so follow the expected query.
type diagnosis struct {
	*match.Matcher
	whole, rest match.Pairing // all rows, and those that have no partner
	answerJoins bool
	diff        *Diff
}

// hint blames a join only in an answer that has one.
func (d diagnosis) hint(withJoin, without string) string {
	if d.answerJoins {
		return withJoin
	}
	return without
}

// Rows explains how two results differ, and adds samples of them to diff.
func Rows(ctx context.Context, m *match.Matcher, p match.Pairing, answerJoins bool, diff *Diff) (Finding, error) {
	d := diagnosis{Matcher: m, whole: p, answerJoins: answerJoins, diff: diff}
	diff.Columns = result.Names(p.Left.Columns)
	keyed, err := m.KeyedIfChanged(ctx, p)
	if err != nil {
		return Finding{}, err
	}
	if keyed != nil {
		if finding, explained, err := d.keyedChanges(ctx, keyed); explained || err != nil {
			return finding, err
		}
	}
	rest, err := m.Leftover(ctx, p)
	if err != nil {
		return Finding{}, err
	}
	d.rest = rest.Pairing
	if rest.Left.Count == 0 || rest.Right.Count == 0 {
		return d.subset(ctx)
	}
	return d.changes(ctx)
}

// side is one of the two results, with its columns in link order.
type side struct {
	match.Rows
	order []int
}

func sides(p match.Pairing) (expected, actual side) {
	expected.Rows = p.Left
	actual.Rows = p.Right
	for _, link := range p.Links {
		expected.order = append(expected.order, link.Left)
		actual.order = append(actual.order, link.Right)
	}
	return expected, actual
}

func (s side) column(i int) result.Column { return s.Columns[s.order[i]] }

func (s side) name(i int) string { return match.Name(s.order[i]) }

func (s side) table(rows [][]result.Cell) *result.Table {
	return &result.Table{Columns: lists.Times(len(s.order), s.column), Rows: rows}
}

// texts selects the side's cells from a table of the given alias.
func (s side) texts(alias string) string {
	return match.Each(len(s.order), ", ", func(i int) string { return match.SampleText(s.column(i), alias+"."+s.name(i)) })
}

func (d diagnosis) sample(ctx context.Context, s side, where string) (*result.Table, error) {
	rows, err := d.Query(ctx, "SELECT %s FROM %s s WHERE %s ORDER BY pos LIMIT %d", s.texts("s"), s.From, where, match.SampleRows)
	match.MarkCuts(rows)
	return s.table(rows), err
}

// subset explains results of which one is part of the other.
func (d diagnosis) subset(ctx context.Context) (Finding, error) {
	odd, actual := sides(d.rest)
	missing := actual.Count == 0
	if !missing {
		odd = actual
	}
	sample, err := d.sample(ctx, odd, "true")
	if err != nil {
		return Finding{}, err
	}
	counts, err := d.Integers(ctx, "SELECT count_if(twin), %s FROM %s",
		match.Each(len(odd.order), ", ", func(i int) string { return "count(" + odd.name(i) + ")" }), odd.From)
	if err != nil {
		return Finding{}, err
	}
	repeats := counts[0] == odd.Count
	nullColumn, err := d.nullGroup(ctx, missing, counts[1:])
	if err != nil {
		return Finding{}, err
	}
	expected := d.whole.Left.Count
	named := examples(sample, odd.Count)
	if missing {
		d.diff.MissingCount = odd.Count
		d.diff.Missing = sample.Document().Rows
		facts, guess := " The rest match", ", so a "+d.hint("filter, join", "filter")+" or LIMIT may drop too much"
		if repeats {
			facts, guess = " Duplicates alone explain it", ": the answer drops repeated rows, as DISTINCT or UNION does"
		} else if nullColumn != "" {
			facts = " Only the group where " + nullColumn + " is NULL is missing"
			guess = ": " + d.hint("an inner join or a filter", "a filter") + " may drop it"
		}
		return guessing(reason.MissingRows, d.lacks(sample, odd.Count)+facts, guess), nil
	}
	d.diff.ExtraCount = odd.Count
	d.diff.Extra = sample.Document().Rows
	facts, guess := " The rest match", ", so a filter or LIMIT may be missing"
	switch {
	case expected == 0:
		explanation := fmt.Sprintf("No rows were expected, but the answer has %s%s.", number(odd.Count), named)
		return certain(reason.ExtraRows, explanation), nil
	case repeats:
		facts = " Duplicates alone explain it"
		guess = d.hint(": a join may repeat rows, or DISTINCT is missing", ": DISTINCT may be missing")
	case nullColumn != "":
		facts, guess = " Only the group where "+nullColumn+" is NULL is extra", ""
	}
	surplus := fmt.Sprintf("The answer has %s beyond the %s expected%s.", phrase.Count(odd.Count, "row"), number(expected), named)
	return guessing(reason.ExtraRows, surplus+facts, guess), nil
}

func (d diagnosis) lacks(sample *result.Table, n int64) string {
	share := number(n) + " of the "
	if n == d.whole.Left.Count {
		share = agree(n, "the ", "all ")
	}
	return "The answer lacks " + share + phrase.Count(d.whole.Left.Count, "expected row") + examples(sample, n) + "."
}

// nullGroup names a column that is NULL in all the odd rows and in no row of the smaller result.
func (d diagnosis) nullGroup(ctx context.Context, missing bool, filled []int64) (string, error) {
	smaller, actual := sides(d.whole)
	if missing {
		smaller = actual
	}
	for i, count := range filled {
		if count == 0 {
			nulls, err := d.Integers(ctx, "SELECT count_if(%s IS NULL) FROM %s", smaller.name(i), smaller.From)
			if err != nil || nulls[0] == 0 {
				return d.diff.Columns[i], err
			}
		}
	}
	return "", nil
}
