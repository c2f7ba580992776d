package match

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/assay-eval/assay/datasets/lists"
)

// A search among columns that tie stops at either bound.
const (
	maxTries      = 2000
	maxSearchTime = 20 * time.Second
)

// Test says whether rows agree on some links. If it fails, it must fail on any more links too.
type Test func(links []Link) (bool, error)

// Search links every column of the narrower side so that test passes, or returns nil.
// It tries only links that are neither barred nor, if there are likenesses, Different.
func (m *Matcher) Search(ctx context.Context, p Pairing, likenesses map[Link]Likeness, test Test) ([]Link, error) {
	s := search{test: test, options: map[int][]Link{}, deadline: time.Now().Add(maxSearchTime), wide: p.Right}
	s.ends = func(link Link) (int, int) { return link.Left, link.Right }
	if len(p.Left.Columns) > len(p.Right.Columns) {
		s.wide = p.Left
		s.ends = func(link Link) (int, int) { return link.Right, link.Left }
	}
	partners := map[int][]int{}
	for _, link := range m.ranked(p, likenesses) {
		narrow, wide := s.ends(link)
		if !m.Barred[link] && (likenesses == nil || likenesses[link] != Different) {
			s.options[narrow] = append(s.options[narrow], link)
			partners[narrow] = append(partners[narrow], wide)
		}
	}
	needed := min(len(p.Left.Columns), len(p.Right.Columns))
	if len(maximumMatching(partners)) < needed {
		return nil, nil
	}
	guess := m.guess(p, likenesses)
	if m.allows(guess) {
		if passes, err := test(guess); passes || err != nil {
			return guess, err
		}
	}
	s.order = lists.Times(needed, func(narrow int) int { return narrow })
	slices.SortStableFunc(s.order, func(a, b int) int { return cmp.Compare(len(s.options[a]), len(s.options[b])) })
	if len(s.options[s.order[needed-1]]) == 1 && m.allows(guess) {
		return nil, nil // the guess was the only way
	}
	var err error
	s.signatures, err = m.signatures(ctx, s.wide)
	if err != nil {
		return nil, err
	}
	// Copies can stand in for each other only if they may take the same links.
	for link := range m.Barred {
		_, wide := s.ends(link)
		s.signatures[wide] += fmt.Sprint(" at ", wide)
	}
	return s.extend(nil)
}

type search struct {
	test       Test
	ends       func(Link) (narrow, wide int)
	wide       Rows
	options    map[int][]Link // for each narrow column
	order      []int          // narrow columns, those with the fewest options first
	signatures []string       // equal for wide columns that are copies of each other
	tries      int
	deadline   time.Time
}

func (s *search) extend(links []Link) ([]Link, error) {
	if len(links) == len(s.order) {
		return sorted(links), nil
	}
	tried := map[string]bool{}
	for _, link := range s.options[s.order[len(links)]] {
		_, wide := s.ends(link)
		taken := slices.ContainsFunc(links, func(other Link) bool {
			_, otherWide := s.ends(other)
			return otherWide == wide
		})
		if taken || tried[s.signatures[wide]] {
			continue
		}
		tried[s.signatures[wide]] = true
		s.tries++
		if s.tries > maxTries || time.Now().After(s.deadline) {
			return nil, errSearchTooLong
		}
		longer := append(slices.Clip(links), link)
		passes, err := s.test(sorted(longer))
		if err != nil {
			return nil, err
		}
		if passes {
			if found, err := s.extend(longer); found != nil || err != nil {
				return found, err
			}
		}
	}
	return nil, nil
}

// signatures fingerprints each column together with the rows that its values are on.
func (m *Matcher) signatures(ctx context.Context, r Rows) ([]string, error) {
	self := Pairing{r, r, lists.Times(len(r.Columns), func(i int) Link { return Link{i, i} })}
	forms, _ := m.Forms(self)
	r.From = "(SELECT *, " + forms.Hash() + " AS h FROM " + r.From + ")"
	sums := Each(len(forms), ", ", func(i int) string { return "sum(" + Forms{forms[i], {Value: "h"}}.Hash() + ")" })
	rows, err := m.read(ctx, r, sums, "")
	if err != nil {
		return nil, err
	}
	return lists.Times(len(forms), func(i int) string { return r.Columns[i].Type + " " + rows[0][i].Text }), nil
}
