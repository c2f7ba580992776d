package match

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine/result"
)

// Likeness is how alike two columns are, each taken as a bag of its own.
type Likeness int

// From least to most alike.
const (
	Different Likeness = iota // they cannot match
	Near                      // they may match
	Same
)

// profile is a column's fingerprint in one form.
type profile struct {
	exact     string
	loose     bool // it holds numbers with a tolerance; the rest is set only then
	labels    string
	sum, size float64 // of its finite numbers, and of their absolute values
}

// Likenesses compares every left column with every right one, in one pass over each of two equally long results.
func (m *Matcher) Likenesses(ctx context.Context, p Pairing) (map[Link]Likeness, error) {
	likenesses := map[Link]Likeness{}
	links := m.possibleLinks(p)
	if p.Left.Count > ManyRows {
		links = slices.DeleteFunc(links, func(link Link) bool { return m.differInSize(p, link) })
		// A link with no rival will be tested on whole rows anyway.
		lefts, rights := map[int]int{}, map[int]int{}
		for _, link := range links {
			lefts[link.Left]++
			rights[link.Right]++
		}
		links = slices.DeleteFunc(links, func(link Link) bool {
			if lefts[link.Left] == 1 && rights[link.Right] == 1 {
				likenesses[link] = Near
			}
			return likenesses[link] == Near
		})
	}
	if len(links) == 0 {
		return likenesses, nil
	}
	leftForms, rightForms := m.Forms(p.With(links))
	left, err := m.profiles(ctx, p.Left, leftForms)
	if err != nil {
		return nil, err
	}
	right, err := m.profiles(ctx, p.Right, rightForms)
	if err != nil {
		return nil, err
	}
	for i, link := range links {
		likeness := left[leftForms[i]].likeness(right[rightForms[i]], leftForms[i].tolerance, p.Left.Count)
		if likeness != Different {
			likenesses[link] = likeness
		}
	}
	return likenesses, nil
}

// differInSize rules out a link by the largest numbers of its columns, which would match if the columns did.
func (m *Matcher) differInSize(p Pairing, link Link) bool {
	left, hasLeft := p.Left.precisions[Name(link.Left)]
	right, hasRight := p.Right.precisions[Name(link.Right)]
	if !hasLeft || !hasRight {
		return false
	}
	t, _ := m.Policy.toleranceOf(m.operands(p, link))
	t.coarser = true // allows for any rounding
	t.decimals = min(t.decimals, 0)
	return math.Abs(left.largest-right.largest) > t.widest()*max(left.largest, right.largest)+t.slack()
}

// SameColumns reports whether each linked column, taken alone, holds the same values on both sides.
func (m *Matcher) SameColumns(ctx context.Context, p Pairing) (bool, error) {
	if p.Left.Count != p.Right.Count || p.Left.Count < 2 || len(p.Links) < 2 {
		return false, nil
	}
	sums := func(forms Forms) string {
		return Each(len(forms), ", ", func(i int) string { return "sum(" + forms[i:i+1].Hash() + ")" })
	}
	left, right := m.Forms(p)
	rows, err := m.Query(ctx, "SELECT %s FROM %s UNION ALL SELECT %s FROM %s", sums(left), p.Left.From, sums(right), p.Right.From)
	return err == nil && slices.Equal(rows[0], rows[1]), err
}

// possibleLinks leaves out what the first rows rule out, which spares reading all text as numbers and dates.
func (m *Matcher) possibleLinks(p Pairing) (links []Link) {
	for l, left := range p.Left.Columns {
		for r, right := range p.Right.Columns {
			if l != r && m.Policy.FixedColumns {
				continue
			}
			if sameFamily(left, right) || p.Left.couldBe(l, right) && p.Right.couldBe(r, left) {
				links = append(links, Link{l, r})
			}
		}
	}
	return links
}

// couldBe reports whether a column's first cells could be values of a column of another family.
func (r Rows) couldBe(column int, other result.Column) bool {
	own := r.Columns[column]
	return !slices.ContainsFunc(r.head, func(row []result.Cell) bool {
		text := row[column].Text
		switch {
		case row[column].Null, text == "", other.Kind() == result.Text:
			return false
		case own.Kind() != result.Text:
			return true
		case other.Kind().IsNumber():
			_, err := strconv.ParseFloat(strings.TrimSuffix(text, "…"), 64)
			return errors.Is(err, strconv.ErrSyntax)
		}
		return isTime(other) && !strings.ContainsAny(text[:1], "0123456789") && !strings.HasSuffix(text, "infinity")
	})
}

func (p profile) likeness(other profile, t tolerance, rows int64) Likeness {
	// Numbers that match one for one have sums that are this close. An overflow proves nothing.
	apart := math.Abs(p.sum-other.sum) > t.widest()*max(p.size, other.size)+t.slack()*float64(rows)
	switch {
	case p.exact == other.exact:
		return Same
	case p.loose && p.labels == other.labels && !apart:
		return Near
	}
	return Different
}

func (m *Matcher) profiles(ctx context.Context, r Rows, forms Forms) (map[Form]profile, error) {
	places := map[Form]int{}
	var sums []string
	for _, form := range forms {
		if _, listed := places[form]; !listed {
			places[form] = len(sums)
			sums = append(sums, form.sums()...)
		}
	}
	rows, err := m.read(ctx, r, strings.Join(sums, ", "), "")
	if err != nil {
		return nil, err
	}
	profiles := map[Form]profile{}
	for form, place := range places {
		cells := rows[0][place:]
		profiles[form] = profile{exact: cells[0].Text}
		if form.Number != "" {
			profiles[form] = profile{cells[0].Text, true, cells[1].Text, Float(cells[2]), Float(cells[3])}
		}
	}
	return profiles, nil
}

// sums returns the aggregates that make a profile.
func (f Form) sums() []string {
	exact := "sum(" + Forms{f}.Hash() + ")"
	switch {
	case f.isPlainNumber():
		finite := fmt.Sprintf("if(isfinite(%[1]s), %[1]s, NULL)", f.Number)
		return []string{exact, "count(" + finite + ")", "sum(" + finite + ")", "sum(abs(" + finite + "))"}
	case f.Number != "":
		return []string{exact, "sum(" + Forms{f}.labels().Hash() + ")", "0", "0"}
	}
	return []string{exact}
}

// Float reads a number. NULL counts as 0.
func Float(cell result.Cell) float64 {
	value, _ := strconv.ParseFloat(cell.Text, 64)
	return value
}
