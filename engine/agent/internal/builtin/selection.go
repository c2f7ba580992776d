package builtin

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/internal/dialect"
	"github.com/assay-eval/assay/engine/sqltext"
)

var clauses = []string{"WHERE", "GROUP", "HAVING", "ORDER", "LIMIT", "UNION", "INTERSECT", "EXCEPT", "QUALIFY", ";"}

// selection is one SELECT, read from tokens because a query that needs mending may not bind.
type selection struct {
	sources []source
	uses    []use
	defined []string // names given with AS
	opaque  bool     // it also reads something that is not one of the agent's tables
	unknown []sqltext.Token
	inFrom  bool
	outer   *selection
}

type source struct {
	alias string
	*table
}

// qualified writes the name of a column after the source's alias.
func (o source) qualified(column string) string { return o.alias + "." + written(column) }

// use is a place where a column is named, perhaps with the text that it is compared with.
type use struct {
	qualifier, name string
	start, end      int
	equals          *sqltext.Token
}

// lookahead is how many tokens the reader may look past the end of a query.
const lookahead = 5

// selections reads each SELECT of a query.
func (s *Schema) selections(sql, dialectName string) (all []*selection) {
	syntax, _ := dialect.Syntax(dialectName) // checked before the question was asked
	end := sqltext.Token{Kind: sqltext.Symbol, Text: ";", Start: len(sql)}
	tokens := append(syntax.Lex(sql), slices.Repeat([]sqltext.Token{end}, lookahead)...)
	current := &selection{}
	var open []*selection // for each open bracket, the SELECT that it is in
	for at := 0; at < len(tokens)-lookahead; at++ {
		token, next := tokens[at], tokens[at+1]
		level := len(open)
		inBrackets := level > 0 && open[level-1] == current // as is the FROM of extract(year FROM day)
		switch {
		case token.Is("("):
			open = append(open, current)
		case token.Is(")") && level > 0:
			current = open[level-1]
			open = open[:level-1]
		case token.Is("SELECT"):
			current = &selection{}
			if level > 0 {
				current.outer = open[level-1]
			}
			all = append(all, current)
		case token.Is("JOIN"), token.Is("FROM") && !inBrackets, token.Is(",") && current.inFrom && !inBrackets:
			current.inFrom = true
			at += current.addSource(s, tokens[at+1:])
		case token.Is(clauses...):
			current.inFrom = false
		case token.Is("AS") && next.IsName():
			current.defined = append(current.defined, strings.ToLower(next.Name()))
			at++
		case token.IsName() && !next.Is("(") && !isKeyword(token):
			at += current.addUse(tokens[at:])
		}
	}
	return all
}

func isKeyword(token sqltext.Token) bool {
	return token.Is(keywords...) || token.Is(clauses...) ||
		token.Is("INNER", "FULL", "CROSS", "OUTER", "NATURAL", "DISTINCT", "LIKE", "BETWEEN", "THEN", "ELSE", "TOP")
}

// addSource returns how many tokens it took.
func (s *selection) addSource(schema *Schema, tokens []sqltext.Token) (n int) {
	if !tokens[0].IsName() || tokens[1].Is("(") {
		s.opaque = true
		return 0
	}
	name := tokens[0].Name()
	alias := tokens[0].Text
	for n = 1; tokens[n].Is(".") && tokens[n+1].IsName(); n += 2 {
		name += "." + tokens[n+1].Name()
		alias = tokens[n+1].Text
	}
	found := schema.table(name)
	if found == nil {
		s.opaque = true
		s.unknown = append(s.unknown, tokens[n-1])
	}
	if tokens[n].Is("AS") {
		n++
	}
	if tokens[n].IsName() && !isKeyword(tokens[n]) {
		alias = tokens[n].Text
		n++
	}
	if found != nil {
		s.sources = append(s.sources, source{alias, found})
	}
	return n
}

// addUse returns how many tokens it took after the first.
func (s *selection) addUse(tokens []sqltext.Token) (n int) {
	u := use{start: tokens[0].Start}
	for ; tokens[n+1].Is("."); n += 2 {
		u.qualifier = tokens[n].Text
		if !tokens[n+2].IsName() {
			return n + 1
		}
	}
	u.name = tokens[n].Name()
	u.end = tokens[n].End()
	if tokens[n+1].Is("=", "!=", "<>") && strings.ContainsAny(tokens[n+2].Text[:1], `'"`) && !tokens[n+3].Is(".") {
		u.equals = &tokens[n+2]
	}
	s.uses = append(s.uses, u)
	return n
}

// owners returns the sources that a use can mean, in the nearest SELECT that has any.
func (s *selection) owners(u use) []source {
	if s == nil {
		return nil
	}
	found := slices.DeleteFunc(s.having(u.name), func(o source) bool {
		return u.qualifier != "" && !strings.EqualFold(o.alias, u.qualifier)
	})
	if len(found) == 0 {
		return s.outer.owners(u)
	}
	return found
}

func (s *selection) having(column string) []source {
	return slices.DeleteFunc(slices.Clone(s.sources), func(o source) bool { return o.column(column) == nil })
}

// isUnknown reports whether a use names no column that is in scope.
func (s *selection) isUnknown(u use) bool {
	for around := s; around != nil; around = around.outer {
		if around.opaque {
			return false
		}
	}
	return len(s.owners(u)) == 0 && (u.qualifier != "" || !slices.Contains(s.defined, strings.ToLower(u.name)))
}

func (s *selection) tables() (tables []*table) {
	for _, o := range s.sources {
		tables = append(tables, o.table)
	}
	return tables
}
