// Package outline reads a query as its author wrote it, in any dialect: its clauses, where each part stands in the
// text, and which stored column each name comes down to. DuckDB's tree is of the translated query and cannot tell that.
//
// It checks no grammar. What it does not know it passes over, so nothing may be concluded from it without a run.
package outline

import (
	"iter"
	"slices"

	"github.com/assay-eval/assay/engine/sqltext"
)

// mostTokens keeps the work on one query small.
const mostTokens = 4000

// Schema gives the names of a stored table's columns, or nil if there is no such table.
type Schema func(path []string) []string

// Outline is a query's text and its parts.
type Outline struct {
	SQL    string
	Tokens []sqltext.Token
	Root   *Query
	Blocks []*Block // each SELECT, at any depth

	syntax sqltext.Syntax
	exprs  []*Expr
	ctes   []*CTE
}

// Read returns nil if the text is not one query, or is too long.
func Read(sql string, syntax sqltext.Syntax, schema Schema) *Outline {
	o := &Outline{SQL: sql, Tokens: sqltext.TrimSemicolons(syntax.Lex(sql)), syntax: syntax}
	if len(o.Tokens) > mostTokens {
		return nil
	}
	p := &parser{Outline: o}
	p.skipDeclarations()
	o.Root = p.query()
	if p.failed || p.at < len(o.Tokens) {
		return nil
	}
	resolver{schema: schema}.query(o.Root, nil)
	return o
}

// Span is a stretch of the text, in bytes.
type Span struct{ Start, End int }

// Holds reports whether another span lies within this one.
func (s Span) Holds(other Span) bool { return s.Start <= other.Start && other.End <= s.End }

// Text returns a span as it is written.
func (o *Outline) Text(s Span) string { return o.SQL[s.Start:s.End] }

// Query is one SELECT, or several with UNION and its kin between them.
type Query struct {
	Span
	With      []*CTE
	Arms      []*Block
	Operators []Span // between the arms
}

// CTE is an entry of WITH.
type CTE struct {
	Name    string
	Named   Span
	Columns []string
	Query   *Query
}

// Block is one SELECT with its clauses.
type Block struct {
	Span
	Outline *Outline
	Outer   *Block // whose tables it may name, if it is a subquery

	Head     Span // the word SELECT
	Distinct Span // empty if it has none
	From     Span // the word FROM
	Sources  []*Source
	Limit    *Limit

	Select, Where, Group, Having, Qualify, Order List

	GroupsByAll bool
	Outputs     []Output
}

// IsDistinct reports whether it is a SELECT DISTINCT.
func (b *Block) IsDistinct() bool { return b.Distinct.End > b.Distinct.Start }

// Output is a column of a block's result. Each of those behind a * has an Expr that is nowhere in the text.
type Output struct {
	Name string // "" if the engine makes it up
	Expr *Expr
}

// Limit is a LIMIT, TOP or FETCH.
type Limit struct {
	Span
	Count *Expr // nil if there is only an OFFSET
}

// List is a clause that has items. Those of WHERE and its kin are the conditions that AND joins.
type List struct {
	Span             // with its keyword; if it is absent, the place where it would go
	Keyword   string // "" for the select list
	Separator string
	Items     []*Item
}

// Item is one entry of a List.
type Item struct {
	Span       // with its alias or direction
	Expr       *Expr
	List       *List
	Alias      string
	Descending bool
}

// Source is a table in FROM.
type Source struct {
	Span             // from the words that join it to the end of its ON
	Block     *Block // that has it
	Join      string // INNER, LEFT, RIGHT, FULL or SEMI; "" for the first
	JoinWords Span   // LEFT OUTER JOIN, or a comma
	Name      Span   // the table's, or the subquery
	Named     Span   // that and its alias
	Path      []string
	Alias     string // as written
	On        List
	Using     []string

	Table   string // in lower case, if it names a stored table or one that does not exist
	Label   string // Table, with a number if the block has that table before
	Query   *Query // if it is a subquery or a CTE
	Columns []Output

	called  string // by which its columns are qualified
	renames []string
}

// IsMissing reports whether it names a table that does not exist.
func (s *Source) IsMissing() bool { return s.Table != "" && s.Columns == nil }

// Qualifier is what stands before its columns, as written.
func (s *Source) Qualifier() string {
	if s.Alias != "" || s.Path == nil {
		return s.Alias
	}
	tokens := s.Block.Outline.TokensIn(s.Name)
	return tokens[len(tokens)-1].Text
}

// TokensIn returns the tokens of a span.
func (o *Outline) TokensIn(s Span) []sqltext.Token {
	at := func(offset int) int {
		i, _ := slices.BinarySearchFunc(o.Tokens, offset, func(t sqltext.Token, offset int) int { return t.Start - offset })
		return i
	}
	return o.Tokens[at(s.Start):at(s.End)]
}

// Conditions returns the items of a block's ON, WHERE, HAVING and QUALIFY.
func (b *Block) Conditions() (items []*Item) {
	for _, source := range b.Sources {
		items = append(items, source.On.Items...)
	}
	return slices.Concat(items, b.Where.Items, b.Having.Items, b.Qualify.Items)
}

// Items returns those of all a block's clauses.
func (b *Block) Items() []*Item {
	return slices.Concat(b.Select.Items, b.Conditions(), b.Group.Items, b.Order.Items)
}

// Exprs yields each expression of a block and its parts, but not those of its subqueries.
func (b *Block) Exprs() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) {
		for _, item := range b.Items() {
			if !item.Expr.walk(yield) {
				return
			}
		}
	}
}

// Exprs returns those of all blocks.
func (o *Outline) Exprs() []*Expr {
	if o.exprs == nil {
		for _, block := range o.Blocks {
			o.exprs = slices.AppendSeq(o.exprs, block.Exprs())
		}
	}
	return slices.Clip(o.exprs)
}
