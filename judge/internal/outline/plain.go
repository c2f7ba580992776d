package outline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
)

// Plain returns the same text for queries that differ only in layout, comments, letter case and aliases.
// Unlike a Key it keeps every other word, so two queries with one Plain do the same. It needs no schema.
func Plain(sql string, syntax sqltext.Syntax) string {
	r := renaming{}
	if o := Read(sql, syntax, func([]string) []string { return nil }); o != nil {
		r.numberNames(o)
	}
	var words []string
	for _, piece := range r.pieces(sqltext.TrimSemicolons(syntax.Lex(sql))) {
		words = append(words, piece.Text)
	}
	return Words(words...)
}

// renaming has what stands for some stretches of a query, by where they start.
type renaming map[int]sqltext.Edit

func (r renaming) set(s Span, text string) {
	if s.End > s.Start {
		r[s.Start] = sqltext.Edit{Start: s.Start, End: s.End, Text: text}
	}
}

func (r renaming) pieces(tokens []sqltext.Token) (pieces []sqltext.Edit) {
	done := 0
	for _, token := range tokens {
		piece, isRenamed := r[token.Start]
		if !isRenamed {
			piece = sqltext.Replace(token, token, plainWord(token))
		}
		if token.Start >= done {
			pieces, done = append(pieces, piece), piece.End
		}
	}
	return pieces
}

// plainWord keeps the case within double quotes, which matters to PostgreSQL and to SQLite's strings.
func plainWord(token sqltext.Token) string {
	name := strings.ToLower(token.Name())
	isQuoted := token.Kind == sqltext.Name && plainName.MatchString(name) && (token.Text[0] != '"' || name == token.Name())
	if token.Kind == sqltext.Word || isQuoted {
		return name
	}
	return token.Text
}

// numberNames puts numbers in the place of the names that a query gives, and leaves out where it gives them.
func (r renaming) numberNames(o *Outline) {
	var sources []*Source
	var items []*Item
	for _, b := range o.Blocks {
		sources, items = append(sources, b.Sources...), append(items, b.Select.Items...)
	}
	for i, cte := range o.ctes {
		r.set(cte.Named, fmt.Sprint("#cte", i))
		for _, s := range lists.Filter(sources, func(s *Source) bool { return s.Query == cte.Query }) {
			r.set(s.Name, fmt.Sprint("#cte", i))
		}
	}
	for _, e := range o.Exprs() {
		r.numberColumn(e, sources, items)
	}
	givings := map[Span]string{}
	for _, s := range sources {
		if tokens := o.TokensIn(Span{s.Name.End, s.Named.End}); len(tokens) > 0 && !tokens[len(tokens)-1].Is(")") {
			givings[Span{tokens[0].Start, s.Named.End}] = s.called
		}
	}
	for _, item := range items {
		if tokens := o.TokensIn(Span{item.Expr.End, item.End}); len(tokens) == 1 || len(tokens) == 2 && tokens[0].Is("AS") {
			givings[Span{tokens[0].Start, item.End}] = item.Alias
			if item.shadows() { // where it has no number, the name means the stored column
				r.set(Span{tokens[0].Start, item.End}, "")
			}
		}
	}
	// A name that is still used, as in USING or PIVOT, must stay.
	uses := map[string]int{}
	for _, piece := range r.pieces(o.Tokens) {
		uses[piece.Text]++
	}
	for span := range givings {
		uses[plainWord(o.TokensIn(span)[len(o.TokensIn(span))-1])]--
	}
	for span, name := range givings {
		if uses[strings.ToLower(name)] <= 0 && uses[sqltext.QuoteName(name)] <= 0 {
			r.set(span, "")
		}
	}
}

func (r renaming) numberColumn(e *Expr, sources []*Source, items []*Item) {
	tokens := e.Block.Outline.TokensIn(e.Span)
	if e.Path == nil || e.except != nil {
		return
	}
	name, from := plainWord(tokens[len(tokens)-1]), e.Source
	if len(tokens) > 1 {
		if from = e.Block.sourceCalled(tokens[len(tokens)-3].Name()); from == nil {
			return // a field of a struct
		}
	}
	isAlias := e.Defined != nil && e.Defined.Item != nil && e.Defined.Item.Alias != "" && (e.Source != nil || e.meansAlias())
	if isAlias {
		name = fmt.Sprint("#column", slices.Index(items, e.Defined.Item))
	}
	if from != nil && (from.Block != e.Block || len(e.Block.Sources) > 1) {
		name = fmt.Sprint("#table", slices.Index(sources, from), ".", name)
	}
	r.set(e.Span, name)
}

func (b *Block) sourceCalled(name string) (found *Source) {
	for ; b != nil && found == nil; b = b.Outer {
		found = lists.Find(b.Sources, func(s *Source) bool { return s.IsCalled(name) })
	}
	return found
}

// meansAlias reports whether a name that its own block has as an alias cannot be a stored column.
func (e *Expr) meansAlias() bool {
	for around := e.Parent; around != nil; around = around.Parent {
		if around.IsAggregate() {
			return false
		}
	}
	b, list := e.Block, e.Item.List
	isLate := list == &b.Order || list == &b.Group || list == &b.Having || list == &b.Qualify
	return list == &b.Order && e.Parent == nil || isLate && !e.Defined.Item.shadows()
}

// shadows reports whether an item takes the name of a column that it reads, as sum(total) AS total does.
func (i *Item) shadows() bool {
	return !i.Expr.walk(func(e *Expr) bool { return e.Kind != Column || !strings.EqualFold(e.Name(), i.Alias) })
}
