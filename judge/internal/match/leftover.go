package match

import (
	"context"
	"fmt"
)

// Leftover is the rows of each side that found no partner. They have one more
// column, twin: whether the other side holds the row too, but less often.
type Leftover struct {
	Pairing
	unsure bool // the search for close rows gave up
}

// Equal reports whether every row has a partner.
func (m *Matcher) Equal(ctx context.Context, p Pairing) (bool, error) {
	if forms, _ := m.Forms(p); len(forms.loose()) == 0 {
		return m.Identical(ctx, p)
	}
	keyed, err := m.Keyed(ctx, p)
	if err != nil {
		return false, err
	}
	if keyed != nil && (keyed.Equal() || !keyed.Sorted) {
		return keyed.Equal(), nil
	}
	rest, err := m.Leftover(ctx, p)
	if rest.unsure {
		return false, errTooManyCloseRows
	}
	return err == nil && rest.Left.Count == 0 && rest.Right.Count == 0, err
}

// Leftover pairs identical rows first, and then rows whose numbers match. The
// other way round, a wrong value among many close ones could be passed along
// from neighbour to neighbour until it vanished.
func (m *Matcher) Leftover(ctx context.Context, p Pairing) (Leftover, error) {
	left, right := m.Forms(p)
	return m.leftovers.Get(fmt.Sprint(p.key(), left), func() (Leftover, error) {
		found, err := m.exactSuspects(ctx, p)
		if err != nil || !found.any {
			return Leftover{Pairing: p.emptied()}, err
		}
		loose := len(left.loose()) > 0
		if loose && p.Left.Count == p.Right.Count && p.Left.Count > ManyRows && found.buckets == nil {
			whenRounded, err := m.fingerprint(ctx, p, left.rounded().Hash(), right.rounded().Hash())
			if err != nil || !whenRounded.any {
				return Leftover{Pairing: p.emptied()}, err
			}
		}
		inexact, err := m.cancel(ctx, p, left.Hash(), right.Hash(), found)
		if err != nil || !loose {
			return Leftover{Pairing: inexact}, err
		}
		rest, unsure, err := m.cancelClose(ctx, inexact)
		return Leftover{rest, unsure}, err
	})
}

// Outside counts the right rows that have no partner among the left ones, of which there may be far more.
func (m *Matcher) Outside(ctx context.Context, p Pairing) (int64, error) {
	p, err := m.Trim(ctx, p)
	if err != nil {
		return 0, err
	}
	rest, err := m.Leftover(ctx, p)
	return rest.Right.Count, err
}

// Trim drops, of many left rows, those whose labels no right row has.
func (m *Matcher) Trim(ctx context.Context, p Pairing) (_ Pairing, err error) {
	if p.Left.Count <= max(ManyRows, 2*p.Right.Count) {
		return p, nil
	}
	left, right := m.Forms(p)
	p.Left, err = m.storePart(ctx, p.Left, fmt.Sprintf("SELECT %s FROM %s WHERE %s IN (SELECT %s FROM %s)",
		p.Left.Names(), p.Left.From, left.labels().Hash(), right.labels().Hash(), p.Right.From))
	return p, err
}

func (p Pairing) emptied() Pairing {
	for _, side := range []*Rows{&p.Left, &p.Right} {
		side.From = "(SELECT " + side.Names() + ", pos, false AS twin FROM " + side.From + " LIMIT 0)"
		side.Count = 0
	}
	return p
}

// cancel strikes out rows of equal hash, one for one.
func (m *Matcher) cancel(ctx context.Context, p Pairing, leftHash, rightHash string, found suspects) (Pairing, error) {
	hashed := func(r Rows, hash string) string {
		const query = "SELECT * FROM (SELECT %s, pos AS was, %s AS h FROM %s) WHERE %s"
		return fmt.Sprintf(query, r.Names(), hash, r.From, found.filter("h"))
	}
	left := "(" + hashed(p.Left, leftHash) + ")"
	right := "(" + hashed(p.Right, rightHash) + ")"
	if found.buckets != nil {
		// The few suspects are read twice below, and the many rows only once here.
		left, right = m.NewTable(), m.NewTable()
		_, err := m.Query(ctx, "CREATE TEMP TABLE %s AS %s; CREATE TEMP TABLE %s AS %s",
			left, hashed(p.Left, leftHash), right, hashed(p.Right, rightHash))
		if err != nil {
			return p, err
		}
	}
	if found.buckets == nil && max(p.Left.Count, p.Right.Count) > ManyRows {
		return m.cancelMany(ctx, p, left, right)
	}
	const surplus = `
		SELECT %s, copies IS NOT NULL AS twin
		FROM %s LEFT JOIN (SELECT h, count(*) AS copies FROM %s GROUP BY h) USING (h)
		QUALIFY row_number() OVER (PARTITION BY h ORDER BY was) > coalesce(copies, 0)
		ORDER BY was`
	leftQuery := fmt.Sprintf(surplus, p.Left.Names(), left, right)
	return m.storeParts(ctx, p, leftQuery, fmt.Sprintf(surplus, p.Right.Names(), right, left))
}

// cancelMany counts the hashes alone, and reads again only a side that has rows to spare.
// It numbers only the rows that the other side has too, as that takes a sort.
func (m *Matcher) cancelMany(ctx context.Context, p Pairing, left, right string) (Pairing, error) {
	uneven := m.NewTable()
	counts, err := m.Integers(ctx, `CREATE TEMP TABLE %[1]s AS
		SELECT h, sum(is_left)::BIGINT AS l, count(*) - l AS r
		FROM (SELECT h, 1 AS is_left FROM %[2]s UNION ALL SELECT h, 0 FROM %[3]s) GROUP BY h HAVING l <> r;
		SELECT count_if(r = 0), count_if(l > r AND r > 0), count_if(l = 0), count_if(r > l AND l > 0) FROM %[1]s`,
		uneven, left, right)
	if err != nil {
		return p, err
	}
	surplus := func(r Rows, hashed, own, other string, alone, twins int64) string {
		return fmt.Sprintf(`SELECT %[1]s, twin FROM (
				SELECT %[1]s, was, false AS twin FROM %[2]s WHERE %[6]t AND h IN (SELECT h FROM %[3]s WHERE %[5]s = 0)
				UNION ALL
				SELECT %[1]s, was, true FROM %[2]s JOIN %[3]s USING (h) WHERE %[7]t AND %[4]s > %[5]s AND %[5]s > 0
				QUALIFY row_number() OVER (PARTITION BY h ORDER BY was) > %[5]s)
			ORDER BY was`, r.Names(), hashed, uneven, own, other, alone > 0, twins > 0)
	}
	leftQuery := surplus(p.Left, left, "l", "r", counts[0], counts[1])
	return m.storeParts(ctx, p, leftQuery, surplus(p.Right, right, "r", "l", counts[2], counts[3]))
}
