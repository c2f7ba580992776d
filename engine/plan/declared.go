package plan

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
)

func (l learner) table(name string) *Table {
	return lists.Find(l.Tables, func(t *Table) bool { return t.Source.IsNamed(name) })
}

func (l learner) declareJoins(ctx context.Context) error {
	for _, declared := range l.data.Joins {
		before := len(l.Joins)
		if err := l.declareJoin(ctx, declared); err != nil {
			return err
		}
		if len(l.Joins) == before {
			l.note("The join of %s and %s is left out: it must match columns of one with a key of the other.",
				declared.Left, declared.Right)
		}
	}
	return nil
}

// declareJoin lets the data say which side is the parent.
func (l learner) declareJoin(ctx context.Context, declared Declared) error {
	left, right := l.equalColumns(declared)
	if left == nil {
		return nil
	}
	if len(left) == 1 && left[0].Unique && (!right[0].Unique || left[0].claim() > right[0].claim()) {
		left, right = right, left
	}
	for _, j := range []*Join{{Columns: left, Keys: right, Fixed: true}, {Columns: right, Keys: left, Fixed: true}} {
		if unique, err := l.areUnique(ctx, j.Keys...); err != nil {
			return err
		} else if unique {
			return l.addJoin(ctx, j)
		}
	}
	return nil
}

// equalColumns reads a.x = b.y AND so on. It returns nil for any other condition.
func (l learner) equalColumns(declared Declared) (left, right []*Column) {
	one, other := l.table(declared.Left), l.table(declared.Right)
	if one == nil || other == nil {
		return nil, nil
	}
	paths := [][]string{nil}
	for _, token := range l.dialect.syntax.Lex(declared.Condition) {
		switch last := len(paths) - 1; {
		case token.Is("=") && last%2 == 0, token.Is("AND") && last%2 == 1:
			paths = append(paths, nil)
		case token.IsName() && !token.Is("OR"):
			paths[last] = append(paths[last], token.Name())
		case !token.Is(".", "(", ")"):
			return nil, nil
		}
	}
	for pair := range slices.Chunk(paths, 2) {
		a, b := pair[0], pair[len(pair)-1]
		if one.at(a) == nil || other.at(b) == nil {
			a, b = b, a
		}
		if len(pair) < 2 || one.at(a) == nil || other.at(b) == nil {
			return nil, nil
		}
		left, right = append(left, one.at(a)), append(right, other.at(b))
	}
	return left, right
}

// at returns the column that a dotted name stands for in the table, or nil.
func (t *Table) at(path []string) *Column {
	if len(path) == 0 || len(path) > 1 && !t.Source.IsNamed(path[len(path)-2]) {
		return nil
	}
	return t.column(path[len(path)-1])
}

var aggregate = regexp.MustCompile(`(?i)\b(sum|count|count_if|count_big|avg|mean|median|min|max|measure)\s*\(`)

func (l learner) addTerms(ctx context.Context) error {
	for _, term := range l.data.Terms {
		term.IsMeasure = aggregate.MatchString(term.SQL)
		term.SQL = strings.TrimSpace(term.SQL)
		term.arguments = argumentsOf(l.dialect.syntax.Lex(term.SQL))
		works, err := l.place(ctx, &term)
		if err != nil {
			return err
		}
		if works {
			l.Terms = append(l.Terms, &term)
		} else {
			l.note("The term %s is left out: it must be a measure or a condition, of a table and its parents.", term.Name)
		}
	}
	return nil
}

// place finds the table from which a term's other tables can be reached, and on which it runs.
func (l learner) place(ctx context.Context, term *Term) (bool, error) {
	whole := term.SQL
	if term.Only != nil {
		term.Only = &Term{SQL: term.Only.SQL}
		whole += "\n" + term.Only.SQL
	}
	tokens := l.dialect.syntax.Lex(whole)
	named := lists.Filter(l.Tables, func(t *Table) bool { return qualifies(tokens, t) })
	homes := slices.Concat(named, lists.Filter(l.Tables, func(t *Table) bool {
		return slices.ContainsFunc(t.Columns, func(c *Column) bool { return engine.Mentions(term.SQL, c.Name) })
	}))
	for _, home := range homes {
		term.Table, term.Paths = home, nil
		for _, other := range lists.Filter(named, func(t *Table) bool { return t != home }) {
			term.Paths = append(term.Paths, lists.Find(home.Paths(), func(p Path) bool { return p.End() == other }))
		}
		if slices.ContainsFunc(term.Paths, func(p Path) bool { return p == nil }) {
			continue
		}
		if term.Only != nil {
			term.Only.Table, term.Only.Paths = home, term.Paths
		}
		if works, err := l.works(ctx, term); works || err != nil {
			return works, err
		}
	}
	return false, nil
}

func qualifies(tokens []sqltext.Token, t *Table) bool {
	for i := 1; i < len(tokens); i++ {
		if tokens[i].Is(".") && tokens[i-1].IsName() && t.Source.IsNamed(tokens[i-1].Name()) {
			return true
		}
	}
	return false
}

// works reports whether a term binds, and gives a number if it is a measure, else true or false.
func (l learner) works(ctx context.Context, term *Term) (bool, error) {
	session, err := l.workspace.Session(ctx, l.data.Catalog, l.data.Settings)
	if err != nil {
		return false, err
	}
	defer session.Close()
	p := Plan{From: term.Table, Measures: []Measure{{Term: term}}}
	if term.Only != nil && !term.IsMeasure {
		return false, nil
	}
	if !term.IsMeasure && !l.dialect.hasBooleans { // there, a condition cannot be selected
		p = Plan{From: term.Table, Measures: []Measure{{Func: Count}}, Where: []Filter{{Term: term}}}
	}
	statement, err := session.Prepare(ctx, l.SQL(p), l.data.Dialect)
	if err != nil {
		return false, ctx.Err()
	}
	kind := statement.Columns[0].Kind()
	if p.Where != nil {
		return comparison.MatchString(term.SQL), nil
	}
	return kind == result.Boolean && !term.IsMeasure || kind.IsNumber() && term.IsMeasure, nil
}

var comparison = regexp.MustCompile(`(?i)[<>=]|\b(is|in|like|between)\b`)
