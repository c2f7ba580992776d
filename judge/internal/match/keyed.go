package match

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// Where its labels identify each row, a row has one possible partner and nothing need be searched or sorted.
// One pass then sets the numbers of both sides side by side, and that narrow table settles the rest.

// Keyed is how many rows differ, in results that were paired by their labels. Its slices go by link.
type Keyed struct {
	Changed, OnlyLeft, OnlyRight int64
	Differ                       []int64 // in how many pairs
	Labels                       []int   // the links that are compared exactly
	sideBySide

	pairing Pairing
	forms   Forms
}

type sideBySide struct {
	table  string // h, on_l and on_r for the sides that have it, and l_0, r_0… for each link that has a tolerance
	Sorted bool   // the labels repeat: see sorted.go
}

// Equal reports whether every row has a partner.
func (k *Keyed) Equal() bool { return k.Changed+k.OnlyLeft+k.OnlyRight == 0 }

func (k *Keyed) hasOneNumber() bool { return len(k.forms)-len(k.Labels) == 1 }

// Keyed returns nil unless the rows are many, differ all over, and can be paired by their labels.
// Where few differ, the buckets of their fingerprints are the quicker way.
func (m *Matcher) Keyed(ctx context.Context, p Pairing) (*Keyed, error) {
	left, _ := m.Forms(p)
	isNested := func(f Form) bool { return f.Number != "" && !f.isPlainNumber() }
	if min(p.Left.Count, p.Right.Count) <= ManyRows || len(left.loose()) == 0 || slices.ContainsFunc(left, isNested) {
		return nil, nil
	}
	found, err := m.exactSuspects(ctx, p)
	if err != nil || !found.any || found.buckets != nil {
		return nil, err
	}
	pairs, err := m.sideBySide.Get(fmt.Sprint(p.key(), left.labels()), func() (sideBySide, error) {
		return m.setSideBySide(ctx, p)
	})
	if err != nil || pairs.table == "" {
		return nil, err
	}
	return m.keyed.Get(fmt.Sprint(pairs.table, left), func() (*Keyed, error) {
		return m.tally(ctx, &Keyed{pairing: p, forms: left, sideBySide: pairs})
	})
}

// KeyedIfChanged is Keyed, but nil unless numbers are what differs. If both sides have labels of their own,
// a shorter key may pair those rows too.
func (m *Matcher) KeyedIfChanged(ctx context.Context, p Pairing) (*Keyed, error) {
	if p.Left.Count != p.Right.Count && p.Left.Count > ManyRows {
		// Mostly a filter is all that is wrong, which needs no second look at the numbers.
		changed, err := m.startIsChanged(ctx, p)
		if err != nil || !changed {
			return nil, err
		}
	}
	k, err := m.Keyed(ctx, p)
	if err != nil || k == nil || k.Changed == 0 || k.OnlyLeft > 0 && k.OnlyRight > 0 {
		return nil, err
	}
	return k, nil
}

// startIsChanged reports whether the first rows of the two sides have any with the same labels and other numbers.
func (m *Matcher) startIsChanged(ctx context.Context, p Pairing) (bool, error) {
	left, right := m.Forms(p)
	if len(left.loose()) == 0 || len(left.labels()) == 0 {
		return false, nil
	}
	byLabel := func(r Rows, forms Forms) string {
		start := first(r, forms.labels().Hash()+" AS h, "+forms.Hash()+" AS whole", ManyRows)
		return "(SELECT h, min(whole) AS whole FROM " + start + " GROUP BY h HAVING count(*) = 1)"
	}
	changed, err := m.Integers(ctx, "SELECT count_if(l.whole <> r.whole) FROM %s l JOIN %s r USING (h)",
		byLabel(p.Left, left), byLabel(p.Right, right))
	return err == nil && changed[0] > 0, err
}

// setSideBySide makes no table if the first rows show that the labels repeat, and the sides are not equally long.
func (m *Matcher) setSideBySide(ctx context.Context, p Pairing) (sideBySide, error) {
	left, right := m.Forms(p)
	repeats, err := m.Integers(ctx, "SELECT count(h) - count(DISTINCT h) FROM %s",
		first(p.Left, left.labels().Hash()+" AS h", ManyRows))
	if err != nil || repeats[0] > 0 && p.Left.Count != p.Right.Count {
		return sideBySide{}, err
	}
	if repeats[0] > 0 {
		table, err := m.sortSideBySide(ctx, p)
		return sideBySide{table: table, Sorted: true}, err
	}
	side := func(r Rows, forms Forms, name string) string {
		const query = "(SELECT %s AS h, true AS on_%s, %s FROM %s)"
		return fmt.Sprintf(query, forms.labels().Hash(), name, forms.numbersAs(name), r.From)
	}
	// Labels that repeat further on would multiply the rows, which the limit ends and tally notices.
	table := m.NewTable()
	_, err = m.Query(ctx, "CREATE TEMP TABLE %s AS FROM %s FULL JOIN %s USING (h) LIMIT %d",
		table, side(p.Left, left, "l"), side(p.Right, right, "r"), p.Left.Count+p.Right.Count+1)
	return sideBySide{table: table}, err
}

// numbersAs selects the numbers that have a tolerance, each named after its side and its link.
func (forms Forms) numbersAs(side string) string {
	return forms.eachNumber(", ", func(i int) string { return fmt.Sprintf("%s AS %s_%d", forms[i].Number, side, i) })
}

const isPair = "((on_l AND on_r) IS TRUE)"

// differs returns SQL for whether the numbers of a link do not match, in a row that both sides have.
func (k *Keyed) differs(link int) string {
	if k.forms[link].Number == "" {
		return "false"
	}
	return fmt.Sprintf("(%s AND NOT %s)", isPair, k.forms[link].close(fmt.Sprint("l_", link), fmt.Sprint("r_", link)))
}

// tally returns nil if the table does not pair the rows after all.
func (m *Matcher) tally(ctx context.Context, k *Keyed) (*Keyed, error) {
	var tests, names []string
	for i, form := range k.forms {
		if form.Number == "" {
			k.Labels = append(k.Labels, i)
		}
		names = append(names, fmt.Sprint("differs_", i))
		tests = append(tests, k.differs(i)+" AS "+names[i])
	}
	counts, err := m.Integers(ctx, `SELECT count(*), count(on_l), count(on_r), count_if(%s), %s
		FROM (SELECT on_l, on_r, %s FROM %s)`, strings.Join(names, " OR "),
		Each(len(names), ", ", func(i int) string { return "count_if(" + names[i] + ")" }), strings.Join(tests, ", "), k.table)
	if err != nil || counts[1] != k.pairing.Left.Count || counts[2] != k.pairing.Right.Count {
		return nil, err
	}
	k.OnlyLeft, k.OnlyRight = counts[0]-counts[2], counts[0]-counts[1]
	k.Changed, k.Differ = counts[3], counts[4:]
	if k.Sorted && k.Equal() {
		if parted, err := m.partsIdenticalRows(ctx, k); parted || err != nil {
			return nil, err
		}
	}
	return k, nil
}

// Pairs returns an item for FROM with the pairs in which a link differs, as l.c0 and r.c0 for a link of those columns.
func (k *Keyed) Pairs(link int) string {
	columns := k.pairing.Links[link]
	return fmt.Sprintf("(SELECT {%s: l_%[3]d} AS l, {%[2]s: r_%[3]d} AS r, %[4]s AS differs_%[3]d FROM %[5]s)",
		Name(columns.Left), Name(columns.Right), link, k.differs(link), k.table)
}

// IsShuffled reports whether the columns that differ have the same values on both sides, but on other rows.
func (m *Matcher) IsShuffled(ctx context.Context, k *Keyed) (bool, error) {
	if k.OnlyLeft+k.OnlyRight > 0 || k.Changed < 2 {
		return false, nil
	}
	same := k.forms.eachNumber(" AND ", func(i int) string {
		return fmt.Sprintf("sum(hash(hash(l_%[1]d))) = sum(hash(hash(r_%[1]d)))", i)
	})
	rows, err := m.Query(ctx, "SELECT %s FROM %s WHERE %s", same, k.table, k.forms.eachNumber(" OR ", k.differs))
	return err == nil && rows[0][0].Text == "true", err
}

// Sample returns some of the rows that have no partner: pairs in which a link differs, and rows that only one side has.
func (m *Matcher) Sample(ctx context.Context, k *Keyed, link int) (rest Pairing, err error) {
	const pairs = 1000
	picked := m.NewTable()
	_, err = m.Query(ctx, `CREATE TEMP TABLE %s AS (SELECT %[7]s FROM %[2]s WHERE %[3]s ORDER BY h, l LIMIT %[4]d)
		UNION ALL (SELECT %[7]s FROM %[2]s WHERE NOT %[5]s ORDER BY h LIMIT %[6]d)`,
		picked, k.table, k.differs(link), pairs, isPair, SampleRows, k.identity("l")+" AS l, "+k.identity("r")+" AS r")
	if err != nil {
		return rest, err
	}
	pick := func(r Rows, forms Forms, side string) string {
		const query = `SELECT %[1]s, false AS twin FROM %[2]s WHERE %[3]s IN (SELECT %[4]s FROM %[5]s)
			GROUP BY %[1]s ORDER BY min(pos)`
		identity := k.identityOf(forms.labels().Hash(), forms, func(link int) string { return forms[link].Number })
		return fmt.Sprintf(query, r.Names(), r.From, identity, side, picked)
	}
	left, right := m.Forms(k.pairing)
	return m.storeParts(ctx, k.pairing, pick(k.pairing.Left, left, "l"), pick(k.pairing.Right, right, "r"))
}

// numberPairs returns the pairs of numbers that do not agree to fineDigits, as findGaps reads them.
func (k *Keyed) numberPairs() string {
	const part = `SELECT true AS paired, %[1]d AS link, l_%[1]d AS x, r_%[1]d AS y FROM %[2]s
		WHERE abs(x - y) > %[3]e * abs(x)`
	return k.forms.eachNumber(" UNION ALL ", func(i int) string { return fmt.Sprintf(part, i, k.table, halfUnit(fineDigits)) })
}
