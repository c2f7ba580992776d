package judge

import (
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/judge/internal/forms"
	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/reason"
)

// stage is how far a comparison has gone in converting its results.
type stage int

const (
	asGiven stage = iota
	converted
	supposed // doubtful forms are converted too
)

func (c *comparison) results() (expected, answer forms.Result) {
	return forms.Result{Statement: c.expected, Rows: c.rows.Left, Given: c.truth.Rows != nil},
		forms.Result{Statement: c.actual, Rows: c.rows.Right, Given: c.answer.Rows != nil}
}

// sides returns the two results with what their queries say of each column.
func (c *comparison) sides() *forms.Pair {
	if c.forms == nil {
		expected, answer := c.results()
		c.forms = forms.New(c.matcher, c.question, expected, answer)
	}
	return c.forms
}

// gradeConverted goes on with converted results, and with queries that give them.
func (c *comparison) gradeConverted(ctx context.Context, sides *forms.Pair, reached stage) (Grade, error) {
	c.forms = sides
	c.rows = match.Pairing{Left: sides.Expected.Rows, Right: sides.Answer.Rows}
	c.actual = sides.Answer.Statement
	if c.expected != sides.Expected.Statement {
		c.expected = sides.Expected.Statement
		c.query = c.asked.converted(ctx, c.matcher.Session, sides.Expected)
		c.ties = nil
		if err := c.findCut(ctx); err != nil {
			return Grade{}, err
		}
	}
	return c.gradeResults(ctx, reached)
}

// gradeSupposed leaves an answer to a person if it is right in a form that nothing vouches for.
func (c *comparison) gradeSupposed(ctx context.Context) (g Grade, decided bool, err error) {
	sides, err := c.sides().Suppose(ctx)
	if sides == nil {
		return g, false, err
	}
	other := *c
	other.brief = true
	g, err = other.gradeConverted(ctx, sides, supposed)
	c.readyMatcher()
	if g.Verdict == Bad || err != nil {
		return g, false, err
	}
	doubtful := lists.Filter(sides.Used, func(form string) bool { return !slices.Contains(c.forms.Used, form) })
	g = NeedsReview.Because(reason.OtherForm, "%s The rest matches, so it may be right in another form.", inWords(doubtful))
	return g, true, nil
}

// withForms says which forms were converted.
func (c *comparison) withForms(g Grade) Grade {
	if c.forms == nil || len(c.forms.Used) == 0 {
		return g
	}
	g.Forms = c.forms.Used
	if g.Verdict == Good {
		g.Reason = reason.SameInAnotherForm
		g.Explanation = inWords(g.Forms) + " Once that is converted, " + inLowerCase(g.Explanation)
	} else { // what is wrong comes first
		g.Explanation += " Forms were converted first: " + inLowerCase(inWords(g.Forms))
	}
	return g
}

func inLowerCase(sentence string) string { return strings.ToLower(sentence[:1]) + sentence[1:] }

// inWords makes a sentence of forms, and names each side once for those in a row.
func inWords(used []string) string {
	const most = 8
	var parts []string
	last := ""
	for _, form := range used {
		side, what, _ := strings.Cut(form, " has ")
		parts = append(parts, pick(side == last, what, form))
		last = side
	}
	text := strings.Join(parts[:min(len(parts), most)], "; ")
	if len(parts) > most {
		text += "; and " + phrase.Count(len(parts)-most, "more form")
	}
	return strings.ToUpper(text[:1]) + text[1:] + "."
}

// showOwnRows puts the answer's own rows beside the converted ones in the diff.
func (c *comparison) showOwnRows(ctx context.Context, links []match.Link) error {
	if c.forms == nil || len(c.forms.Used) == 0 || len(c.diff.Changed)+len(c.diff.Extra) == 0 {
		return nil
	}
	own, err := c.forms.Own(ctx, lists.Map(links, func(link match.Link) int { return link.Right }))
	if own == nil {
		return err
	}
	for i, change := range c.diff.Changed {
		c.diff.Changed[i].Own = own(change.Actual)
	}
	c.diff.ExtraOwn = lists.Map(c.diff.Extra, own)
	return nil
}
