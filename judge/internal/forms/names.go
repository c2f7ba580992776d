package forms

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/judge/internal/analysis"
)

// lookup is a table that has the ids of one column of the results, and the names of another.
type lookup struct {
	from     string
	table    engine.Table
	id, name result.Column
}

// findNames turns a name into its id or back, where a table that the queries read has both.
func findNames(s *search, own, other *Side) {
	for _, named := range own.open(func(c *column) bool { return isText(c) && c.isPassedOn() }) {
		for _, ids := range other.open(func(c *column) bool { return c.isPassedOn() && len(c.values) > 0 }) {
			isAsked := s.isAskedFor(named, language.AsksName) || s.isAskedFor(ids, language.AsksID)
			if isAsked || own.hasLike(ids) || other.hasLike(named) {
				continue
			}
			if slices.ContainsFunc(s.lookups(ids, named), func(l lookup) bool { return s.convertNames(l, ids, named) }) {
				break
			}
		}
	}
}

// isAskedFor reports whether the question asks for an expected column as a name, or as an id.
// Its "id" may be about another column, which both sides have.
func (s *search) isAskedFor(c *column, form language.List) bool {
	hasOther := slices.ContainsFunc(c.side.columns, func(o *column) bool { return o.partner != nil && o.name.Has(form) })
	return s.isAskedOf(c.side, form) && (!hasOther || s.question.Contains(c.name) && c.name.Has(form))
}

// hasLike reports whether a side has a column of its own for one of the other side.
func (s *Side) hasLike(other *column) bool {
	return slices.ContainsFunc(s.open(isLabel), func(c *column) bool {
		return c.name != "" && c.name == other.name && c.Kind() == other.Kind() && len(s.columns) > 1
	})
}

// isPassedOn reports whether a column holds stored values, and none that a query worked out.
func (c *column) isPassedOn() bool {
	keeps := strings.Fields("any_value first arg_max arg_min arg_max_null arg_min_null max_by min_by lower upper trim replace")
	return lists.All(c.origin.Functions, func(name string) bool { return slices.Contains(keeps, name) })
}

func (s *search) lookups(ids, named *column) (found []lookup) {
	for _, table := range s.tables {
		from, _ := s.matcher.Session.Scope().Locate(table)
		for _, id := range table.Columns {
			if !analysis.IsKeyName(id.Name) || !ids.holds(table, id) {
				continue
			}
			for _, name := range table.Columns {
				isBehind := named.side.Given || slices.Contains(named.origin.Sources, strings.ToLower(name.Name))
				if name.Kind() == result.Text && name != id && isBehind {
					found = append(found, lookup{from, table, id, name})
				}
			}
		}
	}
	return found
}

// holds reports whether a column has a table's ids: as that very column, which orders.id is not of customers,
// or by a name such as customer_id.
func (c *column) holds(table engine.Table, id result.Column) bool {
	isOwn := slices.Contains(c.origin.Sources, strings.ToLower(id.Name)) && slices.ContainsFunc(c.origin.Tables, table.Is)
	refers := func(source string) bool { return analysis.RefersTo(source, table, id.Name) }
	return c.side.Given || isOwn || slices.ContainsFunc(c.origin.Sources, refers)
}

// convertNames converts the answer, so that the expected query keeps its ties. Names that repeat have no one id,
// so then the ids are converted, in doubt.
func (s *search) convertNames(l lookup, ids, named *column) bool {
	id, name := sqltext.QuoteName(l.id.Name), sqltext.QuoteName(l.name.Name)
	isOneToOne := func(from, to string) bool {
		return s.count("SELECT count(*) FROM (SELECT 1 FROM %s GROUP BY %s HAVING count(DISTINCT %s) > 1)", l.from, from, to) == 0
	}
	if !isOneToOne(id, name) {
		return false
	}
	isName := language.Words(l.name.Name).Has(language.Name) || language.Words(l.id.Name).Shares(language.Words(l.name.Name))
	hasOneID := isOneToOne(name, id)
	if !isName && !hasOneID || !s.doubting && (!isName || !hasOneID) {
		return false
	}
	c, from, to, duckType := ids, id, name, "VARCHAR"
	if named.side == s.Answer && hasOneID {
		c, from, to, duckType = named, name, id, l.id.Type
	}
	spell := "%s::VARCHAR"
	if c == named && c.origin.Calls("lower", "upper", "trim") {
		spell = "lower(trim(%s::VARCHAR))"
	}
	sql := fmt.Sprintf("(SELECT min(_to) FROM (SELECT %s AS _from, %s AS _to FROM %s) WHERE _from = %s)",
		fmt.Sprintf(spell, from), to, l.from, fmt.Sprintf(spell, c.sql()))
	if !s.isExact(c, sql) {
		return false
	}
	s.found(named.side, "the %s of %s for its %s", l.name.Name, l.table.Name, l.id.Name)
	st := c.as(duckType, sql)
	st.looksUp = true
	s.apply(c.side, st)
	return true
}
