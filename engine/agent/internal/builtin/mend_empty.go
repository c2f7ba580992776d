package builtin

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/internal/dialect"
	"github.com/assay-eval/assay/engine/sqltext"
)

// mendEmpty mends two slips that run but can give no rows: a value sought in the wrong column of
// its table, and an inner join that is then asked for the rows that had no match.
func (s *Schema) mendEmpty(sql, dialectName string) string {
	edits := s.moveValues(sql, dialectName)
	if edits != nil {
		return apply(sql, edits)
	}
	join, found := onlyPlainJoin(sql, dialectName)
	if found && s.seeksNoMatch(sql, dialectName) {
		return sql[:join.Start] + "LEFT " + sql[join.Start:]
	}
	return sql
}

// moveValues compares each text with the one column of its table that holds it.
func (s *Schema) moveValues(sql, dialectName string) (edits []sqltext.Edit) {
	for _, selection := range s.selections(sql, dialectName) {
		for _, u := range selection.uses {
			owners := selection.owners(u)
			if u.equals == nil || len(owners) != 1 {
				continue
			}
			owner := owners[0]
			asked := owner.column(u.name)
			if owner.Rows > keptValues || asked.values == nil {
				continue // without all the values of the column, it may have this one after all
			}
			value := strings.Trim(u.equals.Text, `'"`)
			holders := slices.DeleteFunc(slices.Clone(owner.columns), func(c *column) bool {
				return !slices.Contains(c.values, value)
			})
			if len(holders) == 1 && holders[0] != asked {
				edits = append(edits, sqltext.Edit{Start: u.start, End: u.end, Text: owner.qualified(holders[0].name)})
			}
		}
	}
	return edits
}

// onlyPlainJoin returns the word JOIN of a single SELECT that has one join outside brackets, of no stated kind.
func onlyPlainJoin(sql, dialectName string) (join sqltext.Token, found bool) {
	syntax, _ := dialect.Syntax(dialectName) // checked before the question was asked
	tokens := sqltext.TrimSemicolons(syntax.Lex(sql))
	if len(tokens) == 0 || !tokens[0].Is("SELECT") {
		return join, false
	}
	var depth, joins int
	var pastFrom bool
	for _, token := range tokens {
		depth += token.Nesting()
		switch {
		case depth != 0:
		case !pastFrom:
			pastFrom = token.Is("FROM")
		case token.Is("UNION", "INTERSECT", "EXCEPT", "LEFT", "RIGHT", "FULL", "INNER", "CROSS", "NATURAL"):
			return join, false
		case token.Is("JOIN"):
			join = token
			joins++
		}
	}
	return join, joins == 1
}

// seeksNoMatch reports whether a query wants NULL in a key of the second of its two tables.
func (s *Schema) seeksNoMatch(sql, dialectName string) bool {
	outer := s.selections(sql, dialectName)[0]
	return len(outer.sources) == 2 && slices.ContainsFunc(outer.uses, func(u use) bool {
		owners := outer.owners(u)
		ofSecondTable := len(owners) == 1 && owners[0] == outer.sources[1]
		return ofSecondTable && wordsOf(u.name)["id"] && strings.HasPrefix(strings.ToUpper(sql[u.end:]), " IS NULL")
	})
}
