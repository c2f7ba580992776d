package outcome

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/match"
)

// bounds is what all the picks that were tried have in common. Its rows are widened.
type bounds struct {
	first    match.Rows // one of the picks
	sure     match.Rows // rows that every pick has
	pool     match.Rows // each row that some pick has, once
	complete bool       // no other row can be picked
	fixed    []int      // columns that are the same in every pick, taken together
}

// widen adds two things to each row: its cells with their parts sorted, so that
// the order of a list does not count, and its position if row order counts.
func (s *Search) widen(rows match.Rows) (columns []result.Column, query string) {
	sorted := match.Each(len(rows.Columns), ", ", func(i int) string {
		value := match.Name(i)
		if rows.Columns[i].Kind() == result.Text {
			value = "array_to_string(list_sort(string_split(" + value + "::VARCHAR, '')), '')"
		} else if strings.HasSuffix(rows.Columns[i].Type, "[]") {
			value = "list_sort(" + value + ")"
		}
		return value + " AS " + match.Name(len(rows.Columns)+i)
	})
	columns = slices.Concat(rows.Columns, rows.Columns, []result.Column{{Type: "BIGINT"}})
	return columns, fmt.Sprintf("SELECT %s, %s, %s::BIGINT AS %s FROM %s", rows.Names(), sorted, s.placeOfRow(),
		match.Name(len(columns)-1), rows.From)
}

// spelling is SQL that is equal for rows whose columns are the same but for noise.
func spelling(all []result.Column, columns []int) string {
	return "row(" + match.Each(len(columns), ", ", func(i int) string {
		if all[columns[i]].Kind() == result.Float {
			return "printf('%.9g', " + match.Name(columns[i]) + " + 0)"
		}
		return match.Name(columns[i])
	}) + ")::VARCHAR"
}

func upTo(n int) []int { return lists.Times(n, func(i int) int { return i }) }

func (s *Search) findBounds(ctx context.Context, steerable bool) (b bounds, err error) {
	columns, query := s.widen(s.Rows.Left)
	b.first, err = s.Store(ctx, columns, query)
	if err != nil {
		return b, err
	}
	picks := s.NewTable()
	spelled := spelling(columns, upTo(len(columns)))
	all := match.Each(len(s.picks), " UNION ALL ", func(i int) string {
		_, query := s.widen(s.picks[i])
		return fmt.Sprintf("SELECT *, %d AS pick FROM (%s)", i, query)
	})
	_, err = s.Query(ctx, "CREATE TEMP TABLE %s AS SELECT *, %s AS spelled FROM (%s)", picks, spelled, all)
	if err != nil {
		return b, err
	}
	copies := "SELECT spelled, count(*) AS copies FROM " + picks + " GROUP BY spelled, pick"
	tally := "SELECT spelled FROM (" + copies + ") GROUP BY spelled"
	sure := fmt.Sprintf("SELECT %s FROM %s WHERE pick = 0 AND spelled IN (%s HAVING count(*) = %d AND min(copies) = max(copies))",
		b.first.Names(), picks, tally, len(s.picks))
	b.sure, err = s.Store(ctx, columns, sure)
	if err != nil {
		return b, err
	}
	pool := fmt.Sprintf("SELECT DISTINCT ON (spelled) %s FROM %s", b.first.Names(), picks)
	b.pool, err = s.Store(ctx, columns, pool)
	if err != nil {
		return b, err
	}
	// If many random picks gave no row exactly once, it is unlikely that any row is still unseen.
	rare, err := s.Query(ctx, "%s HAVING count(*) = 1 LIMIT 1", tally)
	if err != nil {
		return b, err
	}
	b.complete = steerable || len(rare) == 0 && len(s.picks) > randomPicks
	return b, s.findFixed(ctx, picks, &b)
}

// findFixed takes each column as it is if the picks agree on that, or else with its parts sorted.
func (s *Search) findFixed(ctx context.Context, picks string, b *bounds) error {
	width := len(s.Rows.Left.Columns)
	for column := range width {
		for _, form := range []int{column, width + column} {
			longer := append(slices.Clip(b.fixed), form)
			spelled := spelling(b.first.Columns, longer)
			sums, err := s.Query(ctx, "SELECT DISTINCT sum(hash(%s)) FROM %s GROUP BY pick", spelled, picks)
			if err != nil {
				return err
			}
			if len(sums) == 1 {
				b.fixed = longer
				b.complete = b.complete && form == column // a list has too many orders to have seen them all
				break
			}
		}
	}
	return nil
}

// classify says how an answer that no pick has given relates to the picks.
func (s *Search) classify(ctx context.Context, steerable bool) (Kind, error) {
	surplus := s.Rows.Right.Count - s.Rows.Left.Count
	if s.sameCounts() && surplus < 0 {
		return Outside, nil
	}
	kind := Possible
	if s.sameCounts() && surplus > 0 {
		// Steering brings about only one row of a tie, so it is random picks that say what else is in it.
		if steerable {
			if err := s.try(ctx, s.randomKeys()...); err != nil {
				return Outside, err
			}
		}
		kind = WholeTie
		steerable = false
		s.Ordered = false
	}
	b, err := s.findBounds(ctx, steerable)
	if err != nil {
		return Outside, err
	}
	test, err := s.fits(ctx, b, kind)
	if err != nil {
		return Outside, err
	}
	links, err := s.Search(ctx, s.Rows, nil, test)
	if links == nil {
		kind = Outside
	}
	return kind, err
}

// fits tests that the answer keeps within the bounds.
func (s *Search) fits(ctx context.Context, b bounds, kind Kind) (match.Test, error) {
	columns, query := s.widen(s.Rows.Right)
	answer, err := s.Store(ctx, columns, query)
	if err != nil {
		return nil, err
	}
	distinct, err := s.Store(ctx, columns, "SELECT DISTINCT * FROM ("+query+")")
	if err != nil {
		return nil, err
	}
	width := len(s.Rows.Left.Columns)
	return func(links []match.Link) (bool, error) {
		var fixed []match.Link
		for _, link := range links {
			if slices.Contains(b.fixed, link.Left) {
				fixed = append(fixed, link)
			} else if slices.Contains(b.fixed, width+link.Left) {
				fixed = append(fixed, match.Link{Left: width + link.Left, Right: width + link.Right})
			}
		}
		links = append(slices.Clip(links), match.Link{Left: 2 * width, Right: 2 * width})
		checks := []inclusion{{match.Pairing{Left: b.sure, Right: answer, Links: links}, true}}
		if kind == WholeTie {
			checks = append(checks, inclusion{match.Pairing{Left: b.pool, Right: answer, Links: links}, true})
		} else if fixed != nil && s.sameCounts() {
			checks = append(checks, inclusion{match.Pairing{Left: b.first, Right: answer, Links: fixed}, true})
		}
		if b.complete {
			checks = append(checks, inclusion{match.Pairing{Left: b.pool, Right: distinct, Links: links}, false})
		}
		return s.allHold(ctx, checks)
	}, nil
}

// inclusion says that all rows of one side are among the other's.
type inclusion struct {
	match.Pairing
	ofLeft bool
}

func (s *Search) allHold(ctx context.Context, checks []inclusion) (bool, error) {
	for _, check := range checks {
		p, err := s.Measure(ctx, check.Pairing)
		if err != nil {
			return false, err
		}
		rest, err := s.Leftover(ctx, p)
		if err != nil || check.ofLeft && rest.Left.Count > 0 || !check.ofLeft && rest.Right.Count > 0 {
			return false, err
		}
	}
	return true, nil
}
