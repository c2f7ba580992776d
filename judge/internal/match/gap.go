package match

import (
	"cmp"
	"context"
	"fmt"
)

const (
	// noiseShare is the relative gap that the order of a sum, or a 32-bit float, can explain.
	noiseShare = 1e-6
	// Among many rows, those that agree to fineDigits are not looked at again.
	fineDigits = 8
)

// Closeness is how close the numbers are in rows that match.
type Closeness struct {
	Within   float64 // a relative gap that is enough to pair all rows, roundings aside; 0 if that is not known
	Decimals int     // the fewest to which a column was rounded; 0 if none was
	Gap      *Gap    // nil if noise and rounding explain every one

	unrounded []Link // columns that could have been roundings, but have a number that is not
}

// Gap is the pair of numbers that are furthest apart for their size.
type Gap struct {
	Column             int // of the left rows
	Left, Right, Share float64
}

// sortedPairsSQL sets the rows side by side in sorted order, and lists each pair of numbers with its column.
const sortedPairsSQL = `
	SELECT paired, unnest(l_links) AS link, unnest(l_numbers) AS x, unnest(r_numbers) AS y
	FROM (SELECT *, %s IS TRUE AS paired FROM %s LEFT JOIN %s ON l = r AND l_place = r_place)`

const gapsSQL = `
	SELECT link, bool_and(paired),
		max(share) FILTER (paired AND NOT rounded),
		max(share) FILTER (paired AND NOT explained),
		arg_max(x, share) FILTER (paired AND NOT explained),
		arg_max(y, share) FILTER (paired AND NOT explained)
	FROM (
		SELECT *, if(isfinite(x) AND x <> y AND NOT %s, abs(x - y) / greatest(abs(x), abs(y)), 0) AS share,
			%s AS rounded, %s AS explained
		FROM (%s))
	WHERE link IS NOT NULL GROUP BY link ORDER BY link`

// Closeness looks at rows that are known to match. The left side may have rows to spare.
func (m *Matcher) Closeness(ctx context.Context, p Pairing) (Closeness, error) {
	left, _ := m.Forms(p)
	c := Closeness{Within: noise}
	if p.Right.Count > ManyRows {
		c.Within = 2 * tolerance{digits: fineDigits}.widest()
	}
	if !m.Policy.ByPrecision || len(left.loose()) == 0 {
		return c, nil
	}
	pairs, err := m.pairsToLookAt(ctx, p)
	if err == nil && pairs != "" {
		err = m.findGaps(ctx, p, pairs, &c)
	}
	for _, form := range left {
		if t := form.tolerance; t.coarser && (c.Decimals == 0 || t.roundedTo() < c.Decimals) {
			c.Decimals = t.roundedTo()
		}
	}
	return c, err
}

// pairsToLookAt returns a query of the pairs of numbers that may have a gap, or "" if there are none.
func (m *Matcher) pairsToLookAt(ctx context.Context, p Pairing) (string, error) {
	keyed, err := m.Keyed(ctx, p)
	if err != nil {
		return "", err
	}
	// Noise in a row's first number can sort it beside a row whose other numbers are merely close.
	if keyed != nil && keyed.Equal() && (!keyed.Sorted || keyed.hasOneNumber()) {
		return keyed.numberPairs(), nil
	}
	fine := func(t tolerance, x string) string {
		if !t.coarser && p.Right.Count <= ManyRows {
			return x
		}
		t.digits = max(t.digits, fineDigits)
		return t.rounded(x)
	}
	left, right := m.Forms(p)
	leftHash, rightHash := left.withNumbers(fine).Hash(), right.withNumbers(fine).Hash()
	found, err := m.fingerprint(ctx, p, leftHash, rightHash)
	if err != nil || !found.any {
		return "", err
	}
	p, err = m.cancel(ctx, p, leftHash, rightHash, found)
	return fmt.Sprintf(sortedPairsSQL, left.Match("l", "r"), left.placed(p.Left, "l"), right.placed(p.Right, "r")), err
}

func (m *Matcher) findGaps(ctx context.Context, p Pairing, pairs string, c *Closeness) error {
	left, _ := m.Forms(p)
	matching := left.halfUnits(func(t tolerance) (int, bool) { return t.roundedTo(), t.coarser })
	// Where the digits agree, a rounding to fewer decimals is no cause for doubt either: 46117 for 46117.3.
	explaining := left.halfUnits(func(t tolerance) (int, bool) { return t.decimals, t.decimals <= mostDecimals })
	explained := isRounding("x", "y", explaining) + " OR " + isRoundingToDigits("x", "y", cmp.Or(m.Policy.Digits, DefaultDigits))
	rows, err := m.Query(ctx, gapsSQL, bothZero("x", "y"), isRounding("x", "y", matching), explained, pairs)
	allPaired := true
	for _, row := range rows {
		at := Integer(row[0])
		share := Float(row[3])
		allPaired = allPaired && row[1].Text == "true"
		c.Within = max(c.Within, Float(row[2]))
		if left[at].tolerance.coarser && Float(row[2]) > noiseShare {
			c.unrounded = append(c.unrounded, p.Links[at])
		}
		if share > noiseShare && (c.Gap == nil || share > c.Gap.Share) {
			c.Gap = &Gap{p.Links[at].Left, Float(row[4]), Float(row[5]), share}
		}
	}
	if !allPaired {
		c.Within = 0
	}
	return err
}

// halfUnits returns SQL for how far a rounding can move a number of the column whose position is link.
func (forms Forms) halfUnits(rounding func(tolerance) (decimals int, allowed bool)) string {
	halves := Each(len(forms), ", ", func(i int) string {
		if decimals, allowed := rounding(forms[i].tolerance); allowed {
			return fmt.Sprintf("%e", halfUnit(decimals))
		}
		return "0"
	})
	return "[" + halves + "][link + 1]"
}

// placed splits rows, and numbers them within their labels: by their rounded numbers first, so that noise does not reorder them.
func (forms Forms) placed(r Rows, name string) string {
	links := forms.eachNumber(", ", func(i int) string {
		return fmt.Sprintf("list_transform(%s, lambda n: %d)", forms[i].numberList(), i)
	})
	rounded := forms.rounded()[len(forms.labels()):]
	return fmt.Sprintf(`(SELECT %[2]s, %[3]s AS %[1]s_numbers, flatten([%[4]s]) AS %[1]s_links,
		row_number() OVER (PARTITION BY %[1]s ORDER BY %[5]s, %[1]s_numbers) AS %[1]s_place FROM %[6]s)`,
		name, forms.Split(name), forms.numberList(), links,
		Each(len(rounded), ", ", func(i int) string { return rounded[i].Value }), r.From)
}
