package outline

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
)

// wordOperators has each before those that it starts with.
var wordOperators = lists.Map(strings.Split("IS NOT DISTINCT FROM,IS DISTINCT FROM,IS NOT,IS,NOT IN,IN,NOT BETWEEN,BETWEEN,"+
	"NOT LIKE,LIKE,NOT ILIKE,ILIKE,NOT RLIKE,RLIKE,REGEXP,GLOB,SIMILAR TO,AT TIME ZONE,COLLATE,ESCAPE,DIV,AND,OR", ","),
	strings.Fields)

func levelOf(op string) int {
	switch op {
	case "OR":
		return Either
	case "AND":
		return Both
	case "NOT":
		return Negating
	case "=", "<>", "<", "<=", ">", ">=", "<=>", "~", "~*":
		return Comparing
	case "+", "-":
		return Adding
	case "*", "/", "%", "//", "DIV":
		return Multiplying
	case "::", ":", ".", "COLLATE", "AT TIME ZONE":
		return Tightest
	}
	if op != "ESCAPE" && op[0] >= 'A' && op[0] <= 'Z' {
		return Comparing
	}
	return Joining
}

// operator returns the one that comes next, if any, and how many tokens it has.
func (p *parser) operator() (string, int) {
	token := p.peek(0)
	switch {
	case token.Is("!="):
		return "<>", 1
	case token.Is("=="):
		return "=", 1
	case token.Kind == sqltext.Symbol && token.Nesting() == 0 && !token.Is(",", ";"):
		return token.Text, 1
	}
	for _, words := range wordOperators {
		matched := 0
		for matched < len(words) && p.peek(matched).Is(words[matched]) {
			matched++
		}
		if matched == len(words) {
			return strings.Join(words, " "), matched
		}
	}
	return "", 0
}

// made returns an expression that ends at the last token taken.
func (p *parser) made(kind Kind, op string, start int, args ...*Expr) *Expr {
	e := &Expr{Span: p.since(start), Kind: kind, Op: op, Args: args, Block: p.block}
	for _, arg := range args {
		arg.Parent = e
	}
	return e
}

// expr takes an expression whose operators bind at least so tightly.
func (p *parser) expr(least int) *Expr {
	left := p.prefixed()
	for {
		if p.sees("[") {
			left = p.made(Other, "", left.Start, append([]*Expr{left}, p.bracketed(nil)...)...)
			continue
		}
		op, tokens := p.operator()
		if op == "" || levelOf(op) < least {
			return left
		}
		p.at += tokens
		args := []*Expr{left}
		if left.Is("AND", "OR") && left.Is(op) {
			args = left.Args
		}
		switch op {
		case "::", ":", ".", "COLLATE": // a type or a field follows
			p.skip()
			if p.sees("(", "PRECISION", "VARYING") {
				p.skip()
			}
		case "BETWEEN", "NOT BETWEEN":
			args = append(args, p.expr(Joining))
			p.expect("AND")
			args = append(args, p.expr(Joining))
		default:
			args = append(args, p.expr(levelOf(op)+1))
		}
		left = p.made(Operator, op, left.Start, args...)
	}
}

func (p *parser) prefixed() *Expr {
	token := p.peek(0)
	switch {
	case p.take("NOT"):
		return p.made(Operator, "NOT", token.Start, p.expr(Negating))
	case p.take("EXISTS"):
		return p.made(Operator, "EXISTS", token.Start, p.primary())
	case p.sees("-", "+") && p.peek(1).Kind == sqltext.Number, p.sees(":", "@", "$"):
		p.at += 2
		return p.made(Literal, "", token.Start)
	case p.take("-", "+", "~"):
		return p.made(Operator, token.Text, token.Start, p.expr(Signing))
	}
	return p.primary()
}

var dateParts = strings.Fields(`year quarter month week day hour minute second years months weeks days hours minutes seconds
	yy yyyy qq mm wk dd weekday dayofyear dow epoch`)

func (p *parser) primary() *Expr {
	token := p.peek(0)
	start := token.Start
	switch {
	case p.seesSubquery():
		query := p.subquery()
		e := p.made(Subquery, "", start)
		e.Query = query
		return e
	case token.Nesting() > 0:
		args := p.bracketed(nil)
		if token.Is("(") && len(args) == 1 {
			return p.made(Brackets, "", start, args...)
		}
		return p.made(Other, "", start, args...)
	case p.take("CASE"):
		args := p.loose("END", nil)
		return p.made(Other, "CASE", start, args...)
	case p.sees("INTERVAL") && !p.peek(1).Is(",", ")"):
		p.at++
		count := p.prefixed()
		p.take(dateParts...)
		return p.made(Other, "INTERVAL", start, count)
	case p.sees("DATE", "TIME", "TIMESTAMP", "TIMESTAMPTZ") && p.peek(1).Kind == sqltext.String:
		p.at += 2
		return p.made(Literal, "", start)
	case token.Kind == sqltext.String, token.Kind == sqltext.Number, p.sees("NULL", "TRUE", "FALSE", "?"):
		p.at++
		return p.made(Literal, "", start)
	case p.take("*"):
		return p.star(start, nil)
	case !token.IsName() || p.sees("FROM", "SELECT", "WHERE"):
		p.fail()
		return p.made(Other, "", start)
	}
	return p.named()
}

// named takes a column, a table's * or a call.
func (p *parser) named() *Expr {
	start := p.peek(0).Start
	path := sqltext.DottedName(p.Tokens[p.at:])
	p.at += 2*len(path) - 1
	if p.sees("(") {
		return p.call(start, strings.ToLower(strings.Join(path, ".")))
	}
	if p.sees(".") && p.peek(1).Is("*") {
		p.at += 2
		return p.star(start, path)
	}
	e := p.made(Column, "", start)
	e.Path = path
	return e
}

func (p *parser) star(start int, path []string) *Expr {
	var except []string
	if p.peek(1).Is("(") && !p.peek(2).Is("SELECT") && p.take("EXCEPT", "EXCLUDE") {
		except = p.names()
	}
	e := p.made(Star, "", start)
	e.Path, e.except = path, except
	return e
}

var takeDatePart = strings.Fields("extract dateadd datediff datepart datename datetrunc date_bucket timestampadd timestampdiff")

func (p *parser) call(start int, name string) *Expr {
	var distinct Span
	var args []*Expr
	order := &List{}
	if p.seesSubquery() { // ANY (SELECT …)
		args = append(args, p.primary())
	} else {
		p.at++
		if word := p.peek(0).Start; p.take("DISTINCT") {
			distinct = p.since(word)
		}
		if slices.Contains(takeDatePart, name) {
			p.take(dateParts...)
		}
		args = p.loose(")", order)
	}
	windowed := false
	for p.sees("FILTER", "WITHIN", "OVER", "IGNORE", "RESPECT") && !p.peek(1).Is(",", "FROM") {
		windowed = windowed || p.sees("OVER")
		p.at++
		if p.take("GROUP"); p.sees("(") {
			args = append(args, p.bracketed(order)...)
		} else {
			p.skip()
		}
	}
	e := p.made(Call, name, start, args...)
	e.Distinct, e.Windowed = distinct, windowed
	if order.Items != nil {
		e.Order = order
	}
	return e
}

func (p *parser) bracketed(order *List) []*Expr {
	closer := map[string]string{"(": ")", "[": "]", "{": "}"}[p.peek(0).Text]
	p.at++
	return p.loose(closer, order)
}

var glue = strings.Fields(`, WHEN THEN ELSE FROM FOR WHERE PARTITION BY ROWS RANGE GROUPS BETWEEN AND UNBOUNDED PRECEDING
	FOLLOWING CURRENT ROW BOTH LEADING TRAILING SEPARATOR IGNORE RESPECT NULLS ALL`)

// loose takes the expressions up to a closing word, whatever words stand between them.
func (p *parser) loose(closer string, order *List) (args []*Expr) {
	for !p.failed && !p.take(closer) {
		switch {
		case p.take(glue...):
		case p.sees("ORDER") && order != nil:
			p.list(order, "ORDER BY")
			args = append(args, lists.Map(order.Items, func(item *Item) *Expr { return item.Expr })...)
		case p.take("AS"): // a type
			for !p.isDone() && !p.sees(closer, ",") {
				p.skip()
			}
		default:
			args = append(args, p.expr(Either))
		}
	}
	return args
}
