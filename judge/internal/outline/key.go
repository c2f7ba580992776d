package outline

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
)

// longestKey keeps a key short where each CTE uses the last one's column twice.
const longestKey = 2000

// Key is an expression in one normal spelling, such as orders.status = 'shipped'. It is the same for expressions that
// differ only in aliases, CTEs, layout, letter case and the order of their operands.
func (e *Expr) Key() string {
	e = e.Meant()
	if e.key == "" {
		e.key = e.normal()
	}
	if len(e.key) > longestKey {
		e.key = fmt.Sprintf("%.100s… %x", e.key, crc32.ChecksumIEEE([]byte(e.key)))
	}
	return e.key
}

func (e *Expr) normal() string {
	switch {
	case e.Stored != "":
		return e.quoted(e.Source.Label) + "." + e.quoted(strings.ToLower(e.Stored))
	case e.Kind == Column:
		return strings.ToLower(e.Name())
	case e.Kind == Star:
		return "*"
	case e.Kind == Literal:
		return e.normalLiteral()
	case e.Kind == Subquery:
		return "(" + e.Query.Key() + ")"
	case e.Is("count") && len(e.Args) == 1 && !e.Windowed && e.Args[0].Key() == "1":
		return "count(*)"
	case e.Kind == Operator && len(e.Args) > 1:
		return e.normalOperation()
	}
	return e.normalWords()
}

var (
	plainName = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)
	reserved  = append(strings.Fields("END SELECT TO DESC ASC TABLE CASE"), clauseWords...)
)

func (e *Expr) quoted(name string) string { return e.Block.Outline.Quoted(name) }

// Quoted returns a name as the query's dialect takes it.
func (o *Outline) Quoted(name string) string {
	switch {
	case plainName.MatchString(name) && !(sqltext.Token{Text: name}).Is(reserved...):
		return name
	case o.syntax.DoubleQuotedStrings:
		return "`" + strings.ReplaceAll(name, "`", "``") + "`"
	}
	return sqltext.QuoteName(name)
}

// StringValue returns the text of a string constant, and whether the expression is one.
func (e *Expr) StringValue() (string, bool) {
	tokens := e.Block.Outline.TokensIn(e.Span)
	if e.Kind != Literal || len(tokens) == 0 {
		return "", false
	}
	text := tokens[len(tokens)-1].Text
	open := strings.IndexAny(text, `'"`)
	if open < 0 || len(text) < open+2 {
		return "", false
	}
	quote := text[open : open+1]
	text = strings.ReplaceAll(text[open+1:len(text)-1], quote+quote, quote)
	if e.Block.Outline.syntax.BackslashEscapes {
		text = strings.NewReplacer(`\\`, `\`, `\`+quote, quote).Replace(text)
	}
	return text, true
}

func (e *Expr) normalLiteral() string {
	tokens := e.Block.Outline.TokensIn(e.Span)
	text, isString := e.StringValue()
	switch {
	case !isString && tokens[0].Kind == sqltext.Word:
		return strings.ToUpper(e.Text())
	case !isString:
		return e.Text()
	case len(tokens) > 1 && (e.Parent == nil || !e.Parent.IsTest()): // a comparison gives its text a type anyway
		return strings.ToUpper(tokens[0].Text) + " " + e.Block.Outline.syntax.Quote(text)
	}
	return e.Block.Outline.syntax.Quote(text)
}

// Mirrors has the comparison that holds with the sides changed.
var Mirrors = map[string]string{"=": "=", "<>": "<>", "<": ">", ">": "<", "<=": ">=", ">=": "<="}

// keyAt is the Key with the brackets that it needs in a place.
func (e *Expr) keyAt(place int) string { return Bracketed(e.Key(), e.Meant().Level(), place) }

// inNormalOrder puts columns first and constants last.
func inNormalOrder(a, b *Expr) int {
	rank := func(e *Expr) int {
		return slices.Index([]Kind{Column, Call, Other, Operator, Subquery, Literal}, e.Meant().Kind)
	}
	return cmp.Or(rank(a)-rank(b), strings.Compare(a.Key(), b.Key()))
}

// Sides returns a comparison with a column before a constant. Its op is "" for any other expression.
func (e *Expr) Sides() (left *Expr, op string, right *Expr) {
	switch {
	case e.Kind != Operator || Mirrors[e.Op] == "":
		return nil, "", nil
	case inNormalOrder(e.Args[0], e.Args[1]) > 0:
		return e.Args[1], Mirrors[e.Op], e.Args[0]
	}
	return e.Args[0], e.Op, e.Args[1]
}

// OneOf reads x = 1, x IN (1, 2) and x = 1 OR x = 2 alike. It returns nil for any other expression.
func (e *Expr) OneOf() (subject *Expr, values []*Expr) {
	e = e.Meant()
	switch left, op, right := e.Sides(); {
	case op == "=":
		return left, []*Expr{right}
	case e.Is("IN") && e.Args[1].Args != nil:
		return e.Args[0], e.Args[1].Args
	case !e.Is("OR"):
		return nil, nil
	}
	for _, arg := range e.Args {
		one, more := arg.OneOf()
		if one == nil || subject != nil && one.Key() != subject.Key() {
			return nil, nil
		}
		subject, values = one, append(values, more...)
	}
	return subject, values
}

func (e *Expr) normalOperation() string {
	if subject, values := e.OneOf(); len(values) > 1 {
		return subject.keyAt(Joining) + " IN " + normalSet(values)
	} else if subject != nil {
		return subject.keyAt(Joining) + " = " + values[0].keyAt(Joining)
	}
	switch left, op, right := e.Sides(); {
	case op != "":
		return left.keyAt(Joining) + " " + op + " " + right.keyAt(Joining)
	case e.Is("NOT IN") && len(e.Args[1].Args) == 1:
		return e.Args[0].keyAt(Joining) + " <> " + e.Args[1].Args[0].keyAt(Joining)
	case e.Is("NOT IN") && e.Args[1].Args != nil:
		return e.Args[0].keyAt(Joining) + " NOT IN " + normalSet(e.Args[1].Args)
	case !e.Is("AND", "OR", "*"): // + also joins texts
		return e.normalWords()
	}
	operands := e.operands()
	slices.SortStableFunc(operands, inNormalOrder)
	return strings.Join(lists.Map(operands, func(arg *Expr) string { return arg.keyAt(e.Level() + 1) }), " "+e.Op+" ")
}

func normalSet(values []*Expr) string {
	return "(" + strings.Join(slices.Sorted(slices.Values(lists.Map(values, (*Expr).Key))), ", ") + ")"
}

// operands returns all of a * b * c.
func (e *Expr) operands() (all []*Expr) {
	for _, arg := range e.Args {
		if arg.Is(e.Op) {
			all = append(all, arg.operands()...)
		} else {
			all = append(all, arg)
		}
	}
	return all
}

// normalWords writes the expression's own words in one case and spacing, with the keys of its arguments between them.
func (e *Expr) normalWords() string {
	var out strings.Builder
	args, last := e.Args, ""
	for _, token := range e.Block.Outline.TokensIn(e.Span) {
		for len(args) > 0 && args[0].End <= token.Start {
			args = args[1:]
		}
		text := strings.ToUpper(token.Text)
		switch {
		case len(args) > 0 && token.Start > args[0].Start:
			continue
		case len(args) > 0 && token.Start == args[0].Start:
			text = args[0].keyAt(args[0].Place())
		case e.Kind == Call && token.Start == e.Start:
			text = strings.ToLower(text)
		}
		isCalled := token.Is("(") && e.Kind == Call && out.Len() == len(e.Op)
		if last != "" && last != "(" && last != "::" && !isCalled && !token.Is(")", ",", "::") {
			out.WriteByte(' ')
		}
		out.WriteString(text)
		last = text
	}
	return out.String()
}

// Key is that of the item's expression, with its direction.
func (i *Item) Key() string {
	if i.Descending {
		return i.Expr.Key() + " DESC"
	}
	return i.Expr.Key()
}

// Key is a clause in the normal spelling, or "" if it is absent.
func (l *List) Key() string {
	keys := lists.Map(l.Items, (*Item).Key)
	if l.Separator == "AND" {
		keys = lists.Map(l.Items, func(item *Item) string { return item.Expr.keyAt(item.Expr.Place()) })
		slices.Sort(keys)
	}
	if len(keys) == 0 {
		return ""
	}
	return strings.TrimSpace(l.Keyword + " " + strings.Join(keys, l.Between()))
}

// Between is what stands between two items on one line.
func (l *List) Between() string {
	if l.Separator == "," {
		return ", "
	}
	return " " + l.Separator + " "
}

// Key is a source in the normal spelling, with its join.
func (s *Source) Key() string {
	name := s.Block.Outline.Text(s.Name)
	if s.Query != nil && s.Path == nil {
		name = "(" + s.Query.Key() + ")"
	} else if s.Table != "" {
		name = s.Block.Outline.Quoted(s.Table)
	}
	return Words(JoinWords(s.Join), name, s.On.Key())
}

// JoinWords spells a kind of join.
func JoinWords(kind string) string {
	if kind == "" {
		return "FROM"
	}
	return strings.TrimPrefix(kind+" JOIN", "INNER ")
}

// Key is a block in the normal spelling.
func (b *Block) Key() string {
	parts := []string{"SELECT", strings.ToUpper(b.Outline.Text(b.Distinct)), b.Select.Key()}
	parts = append(parts, lists.Map(b.Sources, (*Source).Key)...)
	parts = append(parts, b.Where.Key(), b.Group.Key(), b.Having.Key(), b.Qualify.Key(), b.Order.Key())
	if b.Limit != nil {
		parts = append(parts, strings.ToUpper(b.Outline.Text(b.Limit.Span)))
	}
	return Words(parts...)
}

// Key is a query in the normal spelling, but for its CTEs.
func (q *Query) Key() string {
	var parts []string
	for i, b := range q.Arms {
		if i > 0 {
			parts = append(parts, strings.ToUpper(b.Outline.Text(q.Operators[i-1])))
		}
		parts = append(parts, b.Key())
	}
	return Words(parts...)
}

// Words puts a space between the parts that are not empty.
func Words(parts ...string) string {
	return strings.Join(lists.Filter(parts, func(part string) bool { return part != "" }), " ")
}
