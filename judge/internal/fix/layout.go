package fix

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/judge/internal/outline"
)

// This file changes a query's clauses in the layout that its author chose.

func replaced(span outline.Span, text string) change {
	return change{Start: span.Start, End: span.End, Text: text}
}

func inserted(at int, text string) change { return change{Start: at, End: at, Text: text} }

// removed takes the spacing before a span with it, unless that ends a comment.
func removed(o *outline.Outline, span outline.Span) change {
	start := len(strings.TrimRight(o.SQL[:span.Start], " \t\r\n"))
	if before := o.TokensIn(outline.Span{End: span.Start}); len(before) > 0 && before[len(before)-1].End() == start {
		span.Start = start
	}
	return replaced(span, "")
}

// spacingBefore is a line break with its indent, if what is at an offset begins a line, and else a space.
func spacingBefore(o *outline.Outline, offset int) string {
	line := strings.TrimRight(o.SQL[:offset], " \t")
	if !strings.HasSuffix(line, "\n") {
		return " "
	}
	return pick(strings.HasSuffix(line, "\r\n"), "\r\n", "\n") + o.SQL[len(line):offset]
}

// keyword writes words in the letter case of a block's SELECT.
func keyword(b *block, words string) string {
	return pick(b.Outline.Text(b.Head) == "select", strings.ToLower(words), words)
}

// insertedAfter leaves a comment on its line, if the new text starts another.
func insertedAfter(o *outline.Outline, at int, text string) change {
	rest, _, _ := strings.Cut(o.SQL[at:], "\n")
	if strings.HasPrefix(strings.TrimLeft(text, " \r"), "\n") && strings.HasPrefix(strings.TrimSpace(rest), "--") {
		at += len(strings.TrimSuffix(rest, "\r"))
	}
	return inserted(at, text)
}

// newClause puts a clause at an offset, on a line of its own if FROM has one.
func newClause(b *block, at int, text string) change {
	return insertedAfter(b.Outline, at, spacingBefore(b.Outline, b.From.Start)+text)
}

// appended adds an item to a clause, and the clause itself if it is absent.
func appended(b *block, list *outline.List, text string) []change {
	if len(list.Items) == 0 {
		if list.Keyword == "ON" {
			return []change{inserted(list.End, " "+keyword(b, "ON ")+text)}
		}
		return []change{newClause(b, list.End, keyword(b, list.Keyword)+" "+text)}
	}
	last := list.Items[len(list.Items)-1]
	between := keyword(b, list.Between())
	if list.Keyword == "WHERE" && spacingBefore(b.Outline, list.Start) != " " {
		between = spacingBefore(b.Outline, list.Start) + " " + between
	}
	if len(list.Items) > 1 {
		written := b.Outline.SQL[list.Items[len(list.Items)-2].End:last.Start]
		between = pick(strings.EqualFold(strings.TrimSpace(written), list.Separator), written, between)
	}
	if list.Separator == "AND" && last.Expr.Level() < outline.Both {
		return []change{inserted(last.Start, "("), inserted(last.End, ")"+between+text)}
	}
	return []change{insertedAfter(b.Outline, last.End, between+text)}
}

// without removes items, of any clauses. It reports false if that would leave a SELECT or an ON with nothing.
func without(o *outline.Outline, items ...*item) (changes []change, ok bool) {
	for _, gone := range items {
		all := gone.List.Items
		at := slices.Index(all, gone)
		isKept := func(other *item) bool { return !slices.Contains(items, other) }
		switch {
		case slices.ContainsFunc(all[:at], isKept):
			changes = append(changes, change{Start: all[at-1].End, End: gone.End})
		case slices.ContainsFunc(all[at:], isKept):
			changes = append(changes, change{Start: gone.Start, End: all[at+1].Start})
		case gone.List.Keyword == "" || gone.List.Keyword == "ON":
			return nil, false
		case at == 0:
			changes = append(changes, removed(o, gone.List.Span))
		}
	}
	return changes, true
}

// oneLine returns a stretch of a query without its comments and line breaks, and with others in place of some parts.
func oneLine(o *outline.Outline, span outline.Span, parts ...change) string {
	var out strings.Builder
	done := span.Start
	for _, token := range o.TokensIn(span) {
		if token.Start < done {
			continue
		}
		if token.Start > done && out.Len() > 0 && !token.Is(",", ")") && !strings.HasSuffix(out.String(), "(") {
			out.WriteByte(' ')
		}
		text, end := token.Text, token.End()
		if at := slices.IndexFunc(parts, func(part change) bool { return part.Start == token.Start }); at >= 0 {
			text, end = parts[at].Text, parts[at].End
		}
		out.WriteString(text)
		done = end
	}
	return out.String()
}

func textOf(e *expr) string { return oneLine(e.Block.Outline, e.Span) }

// nameAsWritten keeps a column's quotes, which in PostgreSQL keep its letter case.
func nameAsWritten(column *expr) string {
	if tokens := column.Block.Outline.TokensIn(column.Span); len(tokens) > 0 {
		return tokens[len(tokens)-1].Text
	}
	return column.Block.Outline.Quoted(column.Name())
}
