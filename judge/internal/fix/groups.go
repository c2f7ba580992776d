package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge/edit"
	"github.com/assay-eval/assay/judge/internal/outline"
)

func (f flow) groupKeys() []*item { return gather(f, func(b *block) []*item { return b.Group.Items }) }

func (f *finder) grouping(own, right flow) {
	if slices.ContainsFunc(slices.Concat(own.blocks, right.blocks), func(b *block) bool { return b.GroupsByAll }) {
		return // the columns are the keys
	}
	extra := firstFew(unmatched(own.groupKeys(), right.groupKeys(), (*item).Key))
	lacking := firstFew(unmatched(right.groupKeys(), own.groupKeys(), (*item).Key))
	for _, key := range extra {
		f.removeGroupKeys([]*item{key}, pick(lacking == nil, likely, possible))
		for _, wanted := range lacking {
			f.compare(key.Expr, wanted.Expr, likely+0.2)
		}
	}
	if len(extra) > 1 && lacking == nil {
		f.removeGroupKeys(extra, likely)
	}
	b := lists.Find(own.blocks, computesGroups)
	for _, wanted := range lacking {
		s := spellerIn(pick(b == nil, own.top(), b))
		text := s.at(wanted.Expr, outline.Either)
		general := edit.General{After: wanted.Key(), Tables: tablesOf(wanted.Expr)}
		if !s.failed && !s.block.IsDistinct() {
			f.offer(candidate{
				Edit:    edit.Edit{Kind: edit.GroupingAdded, After: text, General: general},
				changes: append(appended(s.block, &s.block.Group, text), s.exposing...), cost: likely + 0.1, id: "key",
			})
		}
	}
}

func (f *finder) removeGroupKeys(keys tests, cost float64) {
	changes, _ := without(f.answer.Outline, keys...)
	text := strings.Join(lists.Map(keys, func(key *item) string { return textOf(key.Expr.Meant()) }), ", ")
	general := edit.General{Before: strings.Join(lists.Map(keys, (*item).Key), ", "), Tables: tablesOf(keys.exprs()...)}
	f.offer(candidate{Edit: edit.Edit{Kind: edit.GroupingRemoved, Before: text, General: general}, changes: changes, cost: cost})
}

func (f *finder) distinct(own, right flow) {
	const word = "DISTINCT"
	isWanted := slices.ContainsFunc(right.blocks, (*block).IsDistinct)
	// Groups, UNION and IN give each row once too.
	mayBeWanted := right.groupKeys() != nil || len(f.expected.flows) > 1
	for i, b := range own.blocks {
		general := edit.General{Tables: tablesOf(own.outputs()...)}
		c := candidate{cost: pick(isWanted == b.IsDistinct(), remote, likely) + 0.3*float64(i), id: b.Select.Key()}
		switch {
		case b.IsDistinct() && !isWanted:
			general.Before = word
			c.Edit = edit.Edit{Kind: edit.DistinctRemoved, Before: f.answer.Text(b.Distinct), General: general}
			c.changes = []change{removed(b.Outline, b.Distinct)}
		case !b.IsDistinct() && (isWanted || mayBeWanted && i == 0 && own.isResult && !computesGroups(b)):
			general.After = word
			c.Edit = edit.Edit{Kind: edit.DistinctAdded, After: keyword(b, word), General: general}
			c.changes, c.cost = []change{inserted(b.Head.End, " "+c.After)}, min(c.cost, pick(isWanted, remote, likely))
		}
		f.offer(c)
	}
}

func (f *finder) setOperations() {
	rights := f.expected.Root.Operators
	for i, own := range firstFew(f.answer.Root.Operators) {
		if len(f.answer.Root.Operators) > len(rights) {
			f.removeArm(own, f.answer.Root.Arms[i+1])
		}
		before := strings.ToUpper(oneLine(f.answer.Outline, own))
		after := pick(before == "UNION", "UNION ALL", "UNION")
		if len(rights) > 0 {
			after = strings.ToUpper(oneLine(f.expected.Outline, rights[min(i, len(rights)-1)]))
		}
		if before != after {
			text := keyword(f.answer.Root.Arms[0], after)
			general := edit.General{Before: before, After: after, Tables: []string{}}
			f.offer(candidate{
				Edit:    edit.Edit{Kind: edit.SetOperation, Before: f.answer.Text(own), After: text, General: general},
				changes: []change{replaced(own, text)}, cost: pick(len(rights) > 0, likely, remote), id: fmt.Sprint(i),
			})
		}
	}
}

func (f *finder) removeArm(operator outline.Span, arm *block) {
	span := outline.Span{Start: operator.Start, End: pick(arm.Order.Items == nil, arm.End, arm.Qualify.End)}
	general := edit.General{Before: strings.ToUpper(f.answer.Text(operator)) + " " + arm.Key(), Tables: []string{}}
	f.offer(candidate{
		Edit:    edit.Edit{Kind: edit.SetOperation, Before: oneLine(f.answer.Outline, span), General: general},
		changes: []change{removed(f.answer.Outline, span)}, cost: possible,
	})
}
