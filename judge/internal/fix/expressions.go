package fix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge/internal/outline"
)

// deepest is how far into two expressions their differences are followed.
const deepest = 8

// compare offers each way to bring an expression nearer to the expected one: as a whole, or in one of its parts.
func (f *finder) compare(own, right *expr, cost float64) { f.descend(own, right, cost, 0) }

func (f *finder) descend(own, right *expr, cost float64, depth int) {
	if right = right.Meant(); own.Key() == right.Key() || depth > deepest || f.isSpent() {
		return
	}
	// A name from a CTE or an alias may be the wrong one, or may be wrongly defined.
	switch isPassedOn := own.Source != nil && own.Meant().Stored != ""; {
	case own.Defined == nil || !own.IsWritten():
	case isPassedOn:
		f.swap(own, right, cost)
		cost += 0.3
	case depth == 0 && own.Item.List != &own.Block.Select:
		f.swap(own, right, cost+0.3)
	}
	if own = own.Meant(); !own.IsWritten() || own.Kind == outline.Star && own.Parent == nil {
		return
	}
	inner := nearest(own.Args, right)
	if own.IsTest() == right.IsTest() || own.Kind == outline.Column || right.Kind == outline.Column {
		isWrapped := inner != nil && own.Op != right.Op && resemblance(inner, right) > resemblance(own, right)
		f.swap(own, right, cost+pick(isWrapped, 0.7, 0))
	}
	ownArgs, rightArgs := own.Args, right.Args
	ownLeft, ownOp, ownRight := own.Sides()
	if left, op, other := right.Sides(); op != "" && ownOp != "" {
		ownArgs, rightArgs = []*expr{ownLeft, ownRight}, []*expr{left, other}
		if op != ownOp && ownLeft.Key() == left.Key() {
			f.otherOperator(own, pick(own.Args[0] == ownLeft, op, outline.Mirrors[op]), cost)
		}
	}
	if own.Kind == right.Kind && len(ownArgs) == len(rightArgs) && (own.Op == right.Op || ownOp != "" || own.IsAggregate()) {
		ownArgs, rightArgs = unmatched(ownArgs, rightArgs, (*expr).Key), unmatched(rightArgs, ownArgs, (*expr).Key)
		for i := range firstFew(ownArgs) {
			if ownArgs[i].Kind != outline.Star && rightArgs[i].Kind != outline.Star {
				f.descend(ownArgs[i], rightArgs[i], cost+0.2*float64(len(ownArgs)-1), depth+1)
			}
		}
		return
	}
	// One of them may be the other in a rounding, a format or a CASE.
	if inner != nil {
		f.descend(inner, right, cost+0.1, depth+1)
	}
	if inner := nearest(right.Args, own); inner != nil {
		f.descend(own, inner, cost+0.1, depth+1)
	}
	if ownTest, rightTest := firstTest(own), firstTest(right); ownTest != nil && rightTest != nil && !own.IsTest() {
		f.descend(ownTest, rightTest, cost, depth+1)
	}
}

func firstTest(e *expr) *expr { return lists.Find(slices.Collect(e.Parts()), (*expr).IsTest) }

// nearest returns the argument that could do the job of another expression, or nil.
func nearest(args []*expr, other *expr) (best *expr) {
	highest := -1.0
	for _, arg := range args {
		score := resemblance(arg, other)
		isValue := arg.Meant().Kind != outline.Literal && arg.Kind != outline.Star
		if isValue && arg.Meant().IsTest() == other.IsTest() && isMeasure(arg) == isMeasure(other) && score > highest {
			best, highest = arg, score
		}
	}
	return best
}

func isMeasure(e *expr) bool { return e.Has((*expr).IsAggregate) }

// atomsOf lists the columns, constants and functions of an expression.
func atomsOf(e *expr) (atoms []string) {
	for part := range e.Parts() {
		switch part.Kind {
		case outline.Column, outline.Literal:
			atoms = append(atoms, strings.ToLower(part.Key()))
		case outline.Call:
			atoms = append(atoms, part.Op)
		case outline.Subquery:
			atoms = append(atoms, featuresOf(part.Query.Arms[0])...)
		}
	}
	return atoms
}

func resemblance(a, b *expr) float64 { return likeness(atomsOf(a), atomsOf(b)) }

// swap offers to put the expected expression in the place of the answer's.
func (f *finder) swap(own, right *expr, cost float64) {
	if f.isSpent() {
		return
	}
	cost += 0.04 * float64(apart(atomsOf(own), atomsOf(right))+len(atomsOf(own))/2)
	if own.Has((*expr).IsSubquery) && right.Has((*expr).IsSubquery) {
		cost++ // an edit within the subquery would say more
	}
	for i, places := range f.repeats(own) {
		changes, ok := respelled(places, right)
		if !ok || !slices.Contains(places, own) {
			continue
		}
		// A sort that follows its column is not the mistake.
		own := cmp.Or(lists.Find(places, func(e *expr) bool { return isInSort(own) && !isInSort(e) }), own)
		c := changed(own, cost+0.2*float64(i), changes...)
		c.id = fmt.Sprint(own.Key(), right.Key(), len(places))
		c.rename(own, right)
		f.offer(c)
	}
}

// respelled writes one expression in several places.
func respelled(places []*expr, right *expr) (changes []change, ok bool) {
	for _, place := range places {
		s := spellerIn(place.Block)
		s.aliases = place.Parent == nil && place.Item.List == &place.Block.Order
		s.qualifies = s.qualifies && (place.Kind != outline.Column || len(place.Path) > 1 || len(place.Block.Sources) > 1)
		text := s.at(right, place.Place())
		if isUsedByName(place) {
			text += keyword(place.Block, " AS ") + place.Block.Outline.Quoted(place.Name())
		}
		if s.failed || s.aggregates && place.Item.List == &place.Block.Where {
			return nil, false
		}
		changes = append(append(changes, replaced(place.Span, text)), s.exposing...)
	}
	return changes, true
}

// isUsedByName reports whether a column of a select list is known elsewhere by the name that it would lose.
func isUsedByName(e *expr) bool {
	if e.Kind != outline.Column || e.Parent != nil || e.Item.List != &e.Block.Select || e.Item.Alias != "" {
		return false
	}
	isUse := func(other *expr) bool { return other.Defined == e && other.Kind == outline.Column }
	return slices.ContainsFunc(e.Block.Outline.Exprs(), isUse)
}

// otherOperator offers a comparison with another sign.
func (f *finder) otherOperator(test *expr, op string, cost float64) {
	for _, places := range f.repeats(test) {
		c := changed(test, cost)
		for _, place := range lists.Filter(places, func(other *expr) bool { return other.Op == test.Op }) {
			sign := f.answer.TokensIn(outline.Span{Start: place.Args[0].End, End: place.Args[1].Start})[0]
			c.changes = append(c.changes, change{Start: sign.Start, End: sign.End(), Text: op})
		}
		c.id = fmt.Sprint(op, len(places))
		f.offer(c)
	}
}
