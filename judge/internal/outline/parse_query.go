package outline

import (
	"strings"

	"github.com/assay-eval/assay/engine/sqltext"
)

type parser struct {
	*Outline
	at     int
	block  *Block
	failed bool
}

// peek returns a token that is nothing past the end.
func (p *parser) peek(ahead int) sqltext.Token {
	if p.at+ahead >= len(p.Tokens) {
		return sqltext.Token{Kind: sqltext.Symbol, Start: len(p.SQL)}
	}
	return p.Tokens[p.at+ahead]
}

func (p *parser) sees(words ...string) bool { return p.peek(0).Is(words...) }

func (p *parser) take(words ...string) bool {
	found := p.sees(words...)
	if found {
		p.at++
	}
	return found
}

func (p *parser) expect(word string) {
	if !p.take(word) {
		p.fail()
	}
}

func (p *parser) fail() { p.failed, p.at = true, len(p.Tokens) }

func (p *parser) isDone() bool { return p.at >= len(p.Tokens) }

// end is where the last token that was taken ends.
func (p *parser) end() int {
	if p.at == 0 {
		return 0
	}
	return p.Tokens[min(p.at, len(p.Tokens))-1].End()
}

func (p *parser) since(start int) Span { return Span{start, max(start, p.end())} }

// skip passes over a token, or over all that it opens.
func (p *parser) skip() {
	for depth := 0; !p.isDone(); {
		depth += p.peek(0).Nesting()
		if p.at++; depth <= 0 {
			return
		}
	}
}

// skipDeclarations goes to the last statement of a script.
func (p *parser) skipDeclarations() {
	for i, token := range p.Tokens {
		if token.Is(";") {
			p.at = i + 1
		}
	}
}

var (
	setWords    = strings.Fields("UNION INTERSECT EXCEPT MINUS")
	clauseWords = append(strings.Fields("FROM WHERE GROUP HAVING WINDOW QUALIFY ORDER LIMIT OFFSET FETCH )"), setWords...)
	joinWords   = strings.Fields("JOIN INNER LEFT RIGHT FULL OUTER CROSS NATURAL SEMI ANTI ASOF APPLY")
)

func (p *parser) endsItem() bool {
	return p.isDone() || p.sees(clauseWords...) || p.sees(",") || p.seesJoin()
}

// seesJoin tells LEFT JOIN from left(name, 1).
func (p *parser) seesJoin() bool {
	return p.sees("JOIN") || p.sees(joinWords...) && p.peek(1).Is(joinWords...)
}

func (p *parser) seesSubquery() bool {
	ahead := 0
	for p.peek(ahead).Is("(") {
		ahead++
	}
	if ahead < 2 || !p.peek(ahead).Is("SELECT", "WITH") {
		return ahead > 0 && p.peek(ahead).Is("SELECT", "WITH")
	}
	// ((SELECT …) UNION …) is a query, and ((SELECT …) + 1) is not.
	inner := *p
	inner.at++
	inner.skip()
	return inner.sees(setWords...)
}

func (p *parser) subquery() *Query {
	p.expect("(")
	q := p.query()
	p.expect(")")
	return q
}

func (p *parser) query() *Query {
	q, start := &Query{}, p.peek(0).Start
	for more := p.take("WITH"); more; more = p.take(",") {
		p.take("RECURSIVE")
		name := p.peek(0)
		cte := &CTE{Name: name.Name(), Named: Span{name.Start, name.End()}}
		p.at, p.ctes = p.at+1, append(p.ctes, cte)
		cte.Columns = p.names()
		for p.take("AS", "NOT", "MATERIALIZED") {
		}
		cte.Query = p.subquery()
		q.With = append(q.With, cte)
	}
	for !p.failed {
		p.arm(q)
		operator := p.peek(0).Start
		if !p.take(setWords...) {
			break
		}
		for p.take("ALL", "DISTINCT", "BY", "NAME") {
		}
		q.Operators = append(q.Operators, p.since(operator))
	}
	q.Span = p.since(start)
	return q
}

// names takes a list of names in brackets, if one comes next.
func (p *parser) names() (names []string) {
	if !p.take("(") {
		return nil
	}
	for ; !p.isDone() && !p.take(")"); p.at++ {
		if p.peek(0).IsName() {
			names = append(names, p.peek(0).Name())
		}
	}
	return names
}

func (p *parser) arm(q *Query) {
	if !p.sees("(") {
		q.Arms = append(q.Arms, p.selection())
		return
	}
	inner := p.subquery()
	q.With = append(q.With, inner.With...)
	q.Arms = append(q.Arms, inner.Arms...)
	q.Operators = append(q.Operators, inner.Operators...)
	for !p.isDone() && !p.sees(")") && !p.sees(setWords...) { // a sort of them all
		p.skip()
	}
}

func (p *parser) selection() *Block {
	b, start, around := &Block{Outline: p.Outline}, p.peek(0).Start, p.block
	p.Blocks, p.block = append(p.Blocks, b), b
	p.expect("SELECT")
	b.Head = p.since(start)
	if word := p.peek(0).Start; p.take("DISTINCT") {
		if p.take("ON") {
			p.skip()
		}
		b.Distinct = p.since(word)
	}
	p.take("ALL")
	if word := p.peek(0).Start; p.sees("TOP") && (p.peek(1).Kind == sqltext.Number || p.peek(1).Is("(")) {
		p.at++
		count := p.primary()
		for p.take("PERCENT", "WITH", "TIES") {
		}
		b.Limit = &Limit{p.since(word), count}
	}
	p.list(&b.Select, "")
	if word := p.peek(0).Start; p.take("FROM") {
		b.From = p.since(word)
		p.sources(b)
	}
	p.conditions(&b.Where, "WHERE")
	p.list(&b.Group, "GROUP BY")
	b.GroupsByAll = len(b.Group.Items) == 1 && !p.failed && strings.EqualFold(b.Group.Items[0].Expr.Text(), "ALL")
	if b.GroupsByAll {
		b.Group.Items = nil
	}
	p.conditions(&b.Having, "HAVING")
	for named := p.take("WINDOW"); named && !p.isDone() && !p.sees(clauseWords...); {
		p.skip()
	}
	p.conditions(&b.Qualify, "QUALIFY")
	p.list(&b.Order, "ORDER BY")
	p.limit(b)
	b.Span, p.block = p.since(start), around
	for _, item := range b.Items() {
		item.Expr.walk(func(e *Expr) bool { e.Item = item; return true })
	}
	return b
}

func (p *parser) limit(b *Block) {
	start := p.peek(0).Start
	if !p.sees("LIMIT", "OFFSET", "FETCH") {
		return
	}
	b.Limit = &Limit{}
	for !p.isDone() && !p.sees(")") && !p.sees(setWords...) {
		if p.take("LIMIT", "FIRST", "NEXT") {
			b.Limit.Count = p.expr(Either)
		} else {
			p.skip()
		}
	}
	b.Limit.Span = p.since(start)
}

// open takes a clause's keyword, if it comes next.
func (p *parser) open(list *List, keyword, separator string) bool {
	*list = List{Span: Span{p.end(), p.end()}, Keyword: keyword, Separator: separator}
	words := strings.Fields(keyword)
	if len(words) > 0 && !p.sees(words[0]) {
		return false
	}
	list.Start = p.peek(0).Start
	p.at += len(words)
	return true
}

func (p *parser) list(list *List, keyword string) {
	if !p.open(list, keyword, ",") {
		return
	}
	for more := true; more; more = p.take(",") && !p.sees("FROM") {
		item := &Item{Expr: p.expr(Either), List: list}
		for ; !p.endsItem() && (keyword == "" || !p.sees("ROWS", "RANGE", "GROUPS")); p.skip() {
			item.Descending = item.Descending || p.sees("DESC")
			if keyword == "" && !p.sees("AS") {
				item.Alias = strings.Trim(p.peek(0).Name(), `'"`)
			}
		}
		item.Span = p.since(item.Expr.Start)
		list.Items = append(list.Items, item)
	}
	list.End = p.end()
}

func (p *parser) conditions(list *List, keyword string) {
	if !p.open(list, keyword, "AND") {
		return
	}
	all := p.expr(Either)
	tests := []*Expr{all}
	if all.Is("AND") {
		tests = all.Args
	}
	for _, test := range tests {
		test.Parent = nil
		list.Items = append(list.Items, &Item{Span: test.Span, Expr: test, List: list})
	}
	for !p.endsItem() {
		p.skip()
	}
	list.End = p.end()
}

func (p *parser) sources(b *Block) {
	for first := true; first || p.sees(",") || p.seesJoin(); first = false {
		s, start := &Source{Block: b}, p.peek(0).Start
		if !first {
			s.Join = "INNER"
			for p.sees(joinWords...) || p.sees(",") {
				if p.sees("LEFT", "RIGHT", "FULL", "SEMI", "ANTI") {
					s.Join = strings.Replace(strings.ToUpper(p.peek(0).Text), "ANTI", "SEMI", 1)
				}
				p.at++
			}
		}
		s.JoinWords = p.since(start)
		p.table(s)
		p.conditions(&s.On, "ON")
		if p.take("USING") {
			s.Using = p.names()
		}
		for !p.endsItem() {
			p.skip()
		}
		s.Span = p.since(start)
		b.Sources = append(b.Sources, s)
	}
}

func (p *parser) table(s *Source) {
	p.take("LATERAL")
	start := p.peek(0).Start
	path := sqltext.DottedName(p.Tokens[min(p.at, len(p.Tokens)):])
	switch {
	case p.seesSubquery():
		s.Query = p.subquery()
	case path == nil: // VALUES, or a join in brackets
		p.skip()
	default:
		if p.at += 2*len(path) - 1; p.sees("(") { // a function
			p.skip()
		} else {
			s.Path, s.called = path, path[len(path)-1]
		}
	}
	s.Name = p.since(start)
	others := []string{"ON", "USING", "WITH", "LATERAL", "PIVOT", "UNPIVOT", "TABLESAMPLE"}
	if p.take("AS") || p.peek(0).IsName() && !p.endsItem() && !p.sees(others...) {
		s.Alias, s.called = p.peek(0).Text, p.peek(0).Name()
		p.at++
		s.renames = p.names()
	}
	s.Named = p.since(start)
	for !p.endsItem() && !p.sees("ON", "USING") {
		p.skip()
	}
}
