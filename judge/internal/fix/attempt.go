package fix

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/judge/edit"
	"github.com/assay-eval/assay/judge/internal/outline"
)

// attempt is the answer after some edits.
type attempt struct {
	*side
	parent *attempt // nil for the answer itself
	made   candidate

	rank       float64
	outcome    Outcome
	candidates []candidate
	normal     string
}

// apply returns nil if the edit gives no query.
func (s *search) apply(parent *attempt, c candidate) *attempt {
	edited := outline.Read(sqltext.Apply(parent.SQL, c.changes), s.Syntax, s.Schema)
	if edited == nil {
		return nil
	}
	return &attempt{side: sideOf(edited), parent: parent, made: c}
}

// spelling is the same for attempts that come to the same query.
func (a *attempt) spelling() string {
	if a.normal == "" {
		a.normal = a.Root.Key() + strings.Join(lists.Map(a.Blocks, (*block).Key), ";")
	}
	return a.normal
}

// steps returns the attempts that led here, one for each edit.
func (a *attempt) steps() []*attempt {
	if a.parent == nil {
		return nil
	}
	return append(a.parent.steps(), a)
}

// isRewrite reports whether the edits put most of the expected query in the place of much of the answer.
// Its rows would be right, and the reader no wiser.
func (s *search) isRewrite(a *attempt) bool {
	own, now := s.answerWords, wordsOf(a.Tokens)
	taken, dropped := len(unmatched(now, own, itself)), len(unmatched(own, now, itself))
	return 2*taken > len(s.expectedWords) && 4*dropped > len(own)
}

// moved returns where a stretch of a text is once some changes are made. It takes in what is put at its edges if wide.
func moved(span outline.Span, changes []change, wide bool) outline.Span {
	after := span
	for _, c := range changes {
		growth := len(c.Text) - (c.End - c.Start)
		isAt := func(edge int) bool { return c.Start == edge && c.End == edge }
		if c.End <= span.Start && (!wide || !isAt(span.Start)) {
			after.Start += growth
		} else if c.Start < span.Start {
			after.Start += c.Start - span.Start
		}
		if c.End <= span.End && (!isAt(span.End) || span.Start == span.End) {
			after.End += growth
		} else if c.Start < span.End {
			after.End += c.Start + len(c.Text) - span.End
		}
	}
	return after
}

// undoing returns the changes that take an attempt's last edit back. Each covers what one of the edit's changes put in.
func (a *attempt) undoing() (changes []change) {
	growth := 0
	for _, c := range a.made.changes {
		start := c.Start + growth
		changes = append(changes, change{Start: start, End: start + len(c.Text), Text: a.parent.SQL[c.Start:c.End]})
		growth += len(c.Text) - (c.End - c.Start)
	}
	return changes
}

// asAnswered returns a stretch of an attempt as it was before any edit.
func (a *attempt) asAnswered(span outline.Span) string {
	if a.parent == nil {
		return oneLine(a.Outline, span)
	}
	return a.parent.asAnswered(moved(span, a.undoing(), false))
}

// described returns an attempt's last edit, with its marks in a later attempt.
func (a *attempt) described(later []*attempt) edit.Edit {
	e := a.made.Edit
	if a.made.part.End > 0 {
		if original := a.parent.asAnswered(a.made.part); original != "" && a.parent.parent != nil {
			e.Before = original
		}
		span := moved(a.made.part, a.made.changes, true)
		if part := lists.Find(a.Exprs(), func(e *expr) bool { return span.Holds(e.Span) }); part != nil {
			e.After, e.General.After = textOf(part), part.Key()
			if tables := tablesOf(part); len(tables) > 0 {
				e.General.Tables = tables
			}
		}
	}
	for _, c := range a.undoing() {
		written := strings.TrimLeft(a.SQL[c.Start:c.End], " \t\r\n")
		span := outline.Span{Start: c.End - len(written), End: c.End}
		sql := a.SQL
		for _, step := range later {
			span, sql = moved(span, step.made.changes, false), step.SQL
		}
		start, end := utf8.RuneCountInString(sql[:span.Start]), utf8.RuneCountInString(sql[:span.End])
		e.Marks = append(e.Marks, edit.Mark{Start: start, End: end})
	}
	return e
}

func (a *attempt) fix() *edit.Fix {
	steps := a.steps()
	edits := lists.Times(len(steps), func(i int) edit.Edit { return steps[i].described(steps[i+1:]) })
	for i, e := range edits {
		if e.Kind == edit.Name && !steps[0].parent.lacks(e.General.Before) {
			edits[i].Kind = edit.Column // it was another edit that took its table away
		}
		// A join that is added for a column, or that a column has left behind, is not a mistake of its own.
		isJoin := e.Kind == edit.JoinAdded || e.Kind == edit.JoinRemoved
		edits[i].Serves = isJoin && slices.ContainsFunc(edits, func(other edit.Edit) bool { return needs(other, e) })
	}
	slices.SortStableFunc(edits, func(a, b edit.Edit) int { return pick(a.Serves, 1, 0) - pick(b.Serves, 1, 0) })
	return &edit.Fix{Summary: summaryOf(edits), SQL: a.SQL, Edits: edits}
}

// needs reports whether an edit cannot do without a join's being added or removed.
func needs(e, join edit.Edit) bool {
	table := join.General.Tables[0]
	if e.Kind == join.Kind {
		return e.Kind == edit.JoinAdded && slices.Contains(e.General.Tables[1:], table) && e.General.After != join.General.After
	}
	return strings.Contains(pick(join.Kind == edit.JoinAdded, e.General.After, e.General.Before), table+".")
}
