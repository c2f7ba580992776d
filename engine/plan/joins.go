package plan

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/engine/result"
)

// dirt is the share of a column's values that may lack a parent, in a join that nobody declared.
const dirt = 0.1

// stem is a column's words without the one that makes it a key: "customer" of customer_id.
func (c *Column) stem() string {
	if !isKeyName(c.Words) && !strings.HasSuffix(c.Words, " name") {
		return c.Words
	}
	if rest, isFirst := strings.CutPrefix(c.Words, "id "); isFirst {
		return rest
	}
	return c.Words[:max(strings.LastIndex(c.Words, " "), 0)]
}

// claim says how surely a column is its own table's key and not another's, from 0 to 3.
func (c *Column) claim() int {
	stem, noun := c.stem(), c.Table.Noun
	switch {
	case c != c.Table.Columns[0] && !isKeyName(c.Words), !c.Unique, c.Kind() != result.Integer && c.Kind() != result.Text:
		return 0
	case !isKeyName(c.Words) && c.Kind() == result.Text:
		return 1
	case stem == "" || stem == noun:
		return 3
	case isShortFor(stem, noun):
		return 2
	case c == c.Table.Columns[0] && isKeyName(c.Words):
		return 1
	}
	return 0
}

// isShortFor holds for doc and doctor, and for offering and course offering.
func isShortFor(stem, noun string) bool {
	return strings.HasPrefix(noun, stem) && !strings.Contains(noun, " ") || strings.HasSuffix(noun, " "+stem)
}

func keyOf(t *Table) *Column {
	best := slices.MaxFunc(t.Columns, func(a, b *Column) int { return cmp.Compare(a.claim(), b.claim()) })
	if best.claim() == 0 || t.IsMetricView() {
		return nil
	}
	return best
}

// fit says how surely a column is named for another table's key, and is 0 if it is not.
func fit(c, key *Column) int {
	stem, noun := c.stem(), key.Table.Noun
	isOwn := c == c.Table.Key && (c.claim() >= key.claim() || c.claim() > 1 && stem != noun)
	switch {
	case c == key, c.Kind() != result.Integer && c.Kind() != result.Text, stem == "", isOwn, c.Role == Amount:
		return 0
	case stem == noun, stem == key.Table.Plural:
		return 8
	case c.Words == key.Words && c.Table != key.Table:
		return 4 + key.claim()
	case !isKeyName(c.Words):
		return 0
	case strings.HasSuffix(stem, " "+noun), key.stem() != "" && strings.HasSuffix(c.Words, " "+key.Words):
		return 3
	case c.Table == key.Table && slices.Contains([]string{"parent", "manager", "supervisor"}, stem):
		return 1
	case c.Table != key.Table && len(stem) > 2 && isShortFor(stem, noun):
		return 2
	}
	return 0
}

// findJoins ties each column to the key that its name fits best, if that has its values. Small numbers fit any id,
// so values alone are no evidence.
func (l learner) findJoins(ctx context.Context) error {
	loaded := lists.Filter(l.Tables, func(t *Table) bool { return t.Source.Kind == "" })
	keys := lists.Map(lists.Filter(loaded, func(t *Table) bool { return t.Key != nil }), func(t *Table) *Column { return t.Key })
	for _, t := range loaded {
		for _, c := range t.Columns {
			if slices.ContainsFunc(t.Parents, func(j *Join) bool { return slices.Contains(j.Columns, c) }) {
				continue
			}
			rank := func(key *Column) int {
				if key.Table.Source.Schema == t.Source.Schema {
					return 2*fit(c, key) + 1
				}
				return 2 * fit(c, key)
			}
			fitting := lists.Filter(keys, func(key *Column) bool {
				return fit(c, key) > 0 && (c.Kind() == key.Kind() || l.dialect.mixesTypes)
			})
			if len(fitting) == 0 {
				continue
			}
			key := slices.MaxFunc(fitting, func(a, b *Column) int { return cmp.Compare(rank(a), rank(b)) })
			if err := l.addJoin(ctx, &Join{Columns: []*Column{c}, Keys: []*Column{key}}); err != nil {
				return err
			}
		}
	}
	return nil
}

// findPairedJoins ties a table to one whose key is a pair of parents that it has too.
func (l learner) findPairedJoins(ctx context.Context) error {
	for _, parent := range l.Tables {
		if parent.Key != nil || len(parent.Parents) != 2 || len(parent.Columns) == 2 {
			continue
		}
		if one, other := parent.Parents[0].Noun, parent.Parents[1].Noun; parent.Noun == one+" "+other {
			parent.Noun = one + "-" + other + " pair" // a row of part_supplier is no supplier
			parent.Plural = parent.Noun + "s"
		}
		keys := slices.Concat(parent.Parents[0].Columns, parent.Parents[1].Columns)
		for _, child := range l.Tables {
			var columns []*Column
			for _, own := range parent.Parents {
				if j := lists.Find(child.Parents, func(j *Join) bool { return j.To == own.To && j.Noun == own.Noun }); j != nil {
					columns = append(columns, j.Columns...)
				}
			}
			isJoined := slices.ContainsFunc(child.Parents, func(j *Join) bool { return j.To == parent })
			if len(columns) != len(keys) || child.Rows <= parent.Rows || isJoined {
				continue
			}
			unique, err := l.areUnique(ctx, keys...)
			if unique {
				err = l.addJoin(ctx, &Join{Columns: columns, Keys: keys})
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// addJoin keeps a join to unique keys if the data bears it out.
func (l learner) addJoin(ctx context.Context, j *Join) error {
	j.From, j.To = j.Columns[0].Table, j.Keys[0].Table
	equal := lists.Times(len(j.Keys), func(i int) string { return "c." + quoted(j.Columns[i]) + " = p." + quoted(j.Keys[i]) })
	counts, err := l.row(ctx, "SELECT count(*), count(c.%s), count(p.%s) FROM %s AS c LEFT JOIN %s AS p ON %s",
		quoted(j.Columns[0]), quoted(j.Keys[0]), j.From.relation(), j.To.relation(), strings.Join(equal, " AND "))
	if IsQueryFault(err) {
		return nil
	} else if err != nil {
		return err
	}
	all, filled, matched := integer(counts[0]), integer(counts[1]), integer(counts[2])
	if matched == 0 || !j.Fixed && float64(filled-matched) > max(dirt*float64(filled), min(1, float64(matched)/4)) {
		return nil
	}
	j.Partial = matched < all
	j.Noun = nounOf(j)
	for _, c := range j.Columns {
		if c.Kind().IsNumber() && c.Role != Year || isKeyName(c.Words) {
			c.Role = Unused
		}
	}
	j.From.Parents = append(j.From.Parents, j)
	j.To.Children = append(j.To.Children, j)
	l.Joins = append(l.Joins, j)
	return nil
}

// nounOf is the parent's own noun, unless the column gives it another part to play.
func nounOf(j *Join) string {
	stem := strings.TrimPrefix(j.Columns[0].stem(), j.From.Noun+" ")
	if len(j.Keys) > 1 || !naming.IsClear(stem) || strings.Contains(j.To.Noun, stem) || stem == j.To.Plural {
		return j.To.Noun
	}
	if strings.HasSuffix(stem, " by") || strings.HasSuffix(stem, " to") {
		return `"` + stem + `" ` + j.To.Noun
	}
	return stem
}
