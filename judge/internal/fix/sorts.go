package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge/edit"
	"github.com/assay-eval/assay/judge/internal/outline"
)

// orders returns a flow's ORDER BY clauses, and those of its windows.
func (f flow) orders() []*outline.List {
	return gather(f, func(b *block) (orders []*outline.List) {
		if b.Order.Items != nil {
			orders = append(orders, &b.Order)
		}
		for e := range b.Exprs() {
			if e.Order != nil {
				orders = append(orders, e.Order)
			}
		}
		return orders
	})
}

func (f *finder) sorts(own, right flow) {
	for _, wanted := range firstFew(right.orders()) {
		if own.orders() == nil || own.top().Order.Items == nil && wanted == &right.top().Order {
			f.addSort(own, right, wanted)
		}
		for _, order := range firstFew(own.orders()) {
			f.changeSort(own, order, wanted)
		}
	}
}

func (f *finder) changeSort(own flow, order, wanted *outline.List) {
	for i, key := range order.Items[:min(len(order.Items), len(wanted.Items), mostUnmatched)] {
		later := 0.5 * float64(i)
		f.compare(key.Expr, wanted.Items[i].Expr, likely+later+0.1)
		if key.Descending != wanted.Items[i].Descending {
			f.reverse(own, key, likely+later)
		}
	}
	s := spellerIn(order.Items[0].Expr.Block)
	s.aliases = order == &s.block.Order
	text := keyword(s.block, "ORDER BY ") + sortKeys(s, wanted)
	general := edit.General{Before: order.Key(), After: wanted.Key(), Tables: tablesOf(tests(wanted.Items).exprs()...)}
	if !s.failed && general.Before != general.After {
		f.offer(candidate{
			Edit:    edit.Edit{Kind: edit.Sort, Before: oneLine(f.answer.Outline, order.Span), After: text, General: general},
			changes: append(s.exposing, replaced(order.Span, text)), cost: possible,
		})
	}
}

func sortKeys(s *speller, order *outline.List) string {
	return strings.Join(lists.Map(order.Items, func(key *item) string {
		direction := oneLine(key.Expr.Block.Outline, outline.Span{Start: key.Expr.End, End: key.End})
		return outline.Words(s.at(key.Expr, outline.Either), keyword(s.block, strings.ToUpper(direction)))
	}), ", ")
}

// reverse turns a key round in all of a flow's sorts.
func (f *finder) reverse(own flow, key *item, cost float64) {
	b := key.Expr.Block
	before, after := pick(key.Descending, "DESC", "ASC"), pick(key.Descending, "ASC", "DESC")
	var changes []change
	for _, order := range own.orders() {
		for _, same := range lists.Filter(order.Items, func(other *item) bool { return other.Key() == key.Key() }) {
			words := f.answer.TokensIn(outline.Span{Start: same.Expr.End, End: same.End})
			if len(words) > 0 && words[0].Is(before) {
				changes = append(changes, change{Start: words[0].Start, End: words[0].End(), Text: keyword(b, after)})
			} else {
				changes = append(changes, inserted(same.Expr.End, " "+keyword(b, after)))
			}
		}
	}
	sort, general := keyword(b, "ORDER BY "), "ORDER BY "+key.Expr.Key()+" "
	was, now := sort+oneLine(f.answer.Outline, key.Span), sort+textOf(key.Expr)+" "+keyword(b, after)
	f.offer(candidate{
		Edit: edit.Edit{
			Kind: edit.Sort, Before: was, After: now,
			General: edit.General{Before: general + before, After: general + after, Tables: tablesOf(key.Expr)},
		},
		changes: changes, cost: cost,
	})
}

// addSort adds the limit too if the answer has none: the top rows are one thing.
func (f *finder) addSort(own, right flow, wanted *outline.List) {
	b := own.top()
	s := spellerIn(b)
	s.aliases = true
	keys := sortKeys(s, wanted)
	if s.failed {
		return
	}
	general := edit.General{After: wanted.Key(), Tables: tablesOf(tests(wanted.Items).exprs()...)}
	c := candidate{Edit: edit.Edit{Kind: edit.Sort, After: keyword(b, "ORDER BY ") + keys, General: general}, cost: likely}
	c.changes = append(appended(b, &b.Order, keys), s.exposing...)
	if counts := right.counts(); counts != nil && own.counts() == nil {
		limit, text := f.newLimit(b, counts[0])
		both := pick(limit.Start < b.Select.Start, "%[2]s … %[1]s", "%s %s")
		c.changes = append(c.changes, limit)
		c.After, c.General.After = fmt.Sprintf(both, c.After, text), fmt.Sprintf(both, general.After, strings.ToUpper(text))
	}
	f.offer(c)
}

// counts returns how many rows a flow keeps, by LIMIT or by their number in a window.
func (f flow) counts() []*expr {
	return gather(f, func(b *block) (counts []*expr) {
		if b.Limit != nil && b.Limit.Count != nil {
			counts = append(counts, b.Limit.Count)
		}
		return append(counts, lists.Filter(lists.Map(b.Conditions(), cutOf), func(e *expr) bool { return e != nil })...)
	})
}

// cutOf returns the 3 of row_number() OVER (…) <= 3, or nil for any other condition.
func cutOf(test *item) *expr {
	left, op, right := test.Expr.Meant().Sides()
	if (op == "<=" || op == "=") && left.Meant().Is("row_number", "rank", "dense_rank") && right.Kind == outline.Literal {
		return right
	}
	return nil
}

// newLimit writes one as the expected query does, which is in the same dialect.
func (f *finder) newLimit(b *block, count *expr) (change, string) {
	text := keyword(b, "LIMIT ") + count.Text()
	if limit := count.Block.Limit; limit != nil && limit.Count == count {
		text = keyword(b, strings.ToUpper(oneLine(f.expected.Outline, limit.Span)))
		if limit.Start < count.Block.Select.Start {
			return inserted(max(b.Head.End, b.Distinct.End), " "+text), text
		}
	}
	return newClause(b, b.End, text), text
}

func (f *finder) limits(own, right flow) {
	offer := func(before, after string, changes ...change) {
		general := edit.General{Before: strings.ToUpper(before), After: strings.ToUpper(after), Tables: []string{}}
		c := edit.Edit{Kind: edit.Limit, Before: before, After: after, General: general}
		f.offer(candidate{Edit: c, changes: changes, cost: likely})
	}
	wanted := right.counts()
	if own.counts() == nil && wanted != nil && own.top().Limit == nil {
		limit, text := f.newLimit(own.top(), wanted[0])
		offer("", text, limit)
	}
	for _, count := range own.counts() {
		clause := count.Block.Limit
		if count.Item != nil {
			clause = &outline.Limit{Span: count.Item.Span}
		}
		before := oneLine(f.answer.Outline, clause.Span)
		if wanted == nil && count.Item == nil {
			offer(before, "", removed(f.answer.Outline, clause.Span))
		}
		if wanted != nil && !slices.ContainsFunc(wanted, func(other *expr) bool { return other.Key() == count.Key() }) {
			other := replaced(count.Span, wanted[0].Key())
			offer(before, oneLine(f.answer.Outline, clause.Span, other), other)
		}
	}
}
