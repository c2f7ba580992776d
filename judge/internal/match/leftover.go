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
	return remember(&m.leftovers, fmt.Sprint(p.key(), left), func() (Leftover, error) {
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
func (m *Matcher) cancel(ctx context.Context, p Pairing, leftHash, rightHash string, found suspects) (rest Pairing, err error) {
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
			return rest, err
		}
	}
	surplus := func(r Rows, own, other string) (Rows, error) {
		return m.storePart(ctx, r, fmt.Sprintf(`
			SELECT %s, copies IS NOT NULL AS twin
			FROM %s LEFT JOIN (SELECT h, count(*) AS copies FROM %s GROUP BY h) USING (h)
			QUALIFY row_number() OVER (PARTITION BY h ORDER BY was) > coalesce(copies, 0)
			ORDER BY was`, r.Names(), own, other))
	}
	rest.Links = p.Links
	rest.Left, err = surplus(p.Left, left, right)
	if err == nil {
		rest.Right, err = surplus(p.Right, right, left)
	}
	return rest, err
}
