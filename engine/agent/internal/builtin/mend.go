package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/sqltext"
)

func apply(sql string, edits []sqltext.Edit) string {
	slices.SortStableFunc(edits, func(a, b sqltext.Edit) int { return a.Start - b.Start })
	return sqltext.Apply(sql, edits)
}

// respell gives a compared text the letter case, padding and number that it has in the data.
func (s *Schema) respell(sql, dialect string) string {
	var edits []sqltext.Edit
	for _, selection := range s.selections(sql, dialect) {
		for _, u := range selection.uses {
			owners := selection.owners(u)
			if u.equals == nil || len(owners) == 0 {
				continue
			}
			text := strings.Trim(u.equals.Text, `'"`)
			alike := slices.DeleteFunc(slices.Clone(owners[0].column(u.name).values), func(value string) bool {
				value, text := strings.TrimSpace(value), strings.TrimSpace(text)
				return !strings.EqualFold(value, text) && (len(text) < 4 || !strings.EqualFold(value, text+"s"))
			})
			isColumn := u.equals.Kind == sqltext.Name && len(s.owners(text)) > 0
			if len(alike) == 1 && alike[0] != text && !isColumn && !strings.ContainsAny(alike[0], `'\`) {
				value := sqltext.QuoteValue(alike[0])
				edits = append(edits, sqltext.Edit{Start: u.equals.Start, End: u.equals.End(), Text: value})
			}
		}
	}
	return apply(sql, edits)
}

// mend corrects the slips of a failed query that can mean only one thing: a name nearly right,
// or a column put on the wrong table or on none.
func (s *Schema) mend(sql, dialect string) string {
	sql = s.mendTables(sql, dialect)
	var edits []sqltext.Edit
	for _, selection := range s.selections(sql, dialect) {
		edits = append(edits, s.mendColumns(selection)...)
	}
	return apply(sql, edits)
}

func (s *Schema) mendTables(sql, dialect string) string {
	var edits []sqltext.Edit
	for _, selection := range s.selections(sql, dialect) {
		for _, name := range selection.unknown {
			meant := first(s.tables, func(t *table) bool { return sameStems(t.Name, name.Name()) })
			if meant != nil && !strings.EqualFold(meant.Name, name.Name()) {
				edits = append(edits, sqltext.Edit{Start: name.Start, End: name.End(), Text: written(meant.Name)})
			}
		}
	}
	return apply(sql, edits)
}

func (s *Schema) mendColumns(selection *selection) (edits []sqltext.Edit) {
	for _, u := range selection.uses {
		owners := selection.owners(u)
		holders := selection.having(u.name)
		var text string
		switch {
		case len(owners) == 2 && u.qualifier == "" && s.joinedOn(owners[0], owners[1], u.name):
			text = owners[0].qualified(u.name)
		case !selection.isUnknown(u):
		case len(holders) == 1:
			text = holders[0].qualified(u.name)
		default:
			text = selection.nearestColumn(u)
		}
		if text != "" {
			edits = append(edits, sqltext.Edit{Start: u.start, End: u.end, Text: text})
		}
	}
	return edits
}

// joinedOn reports whether a join makes a column of both tables the same.
func (s *Schema) joinedOn(a, b source, name string) bool {
	left, right := a.spell(a.column(name)), b.spell(b.column(name))
	return slices.ContainsFunc(s.joins, func(j join) bool {
		return strings.EqualFold(j.condition, left+" = "+right) || strings.EqualFold(j.condition, right+" = "+left)
	})
}

// nearestColumn returns the one column that a name means but for its ending, underscores or its table's name in front.
func (s *selection) nearestColumn(u use) string {
	var found []string
	for _, o := range s.sources {
		for _, c := range o.columns {
			if sameStems(c.name, u.name) || sameStems(o.Name+" "+c.name, u.name) || sameStems(c.name, o.Name+" "+u.name) {
				found = append(found, o.qualified(c.name))
				if strings.EqualFold(o.alias, u.qualifier) {
					return found[len(found)-1]
				}
			}
		}
	}
	if len(found) != 1 {
		return ""
	}
	return found[0]
}

func (s *Schema) owners(column string) []*table {
	return slices.DeleteFunc(slices.Clone(s.tables), func(t *table) bool { return t.column(column) == nil })
}

// advise says in a few lines what the schema knows about a failed query's names.
func (s *Schema) advise(sql, dialect string) (advice []string) {
	const most = 4
	add := func(format string, args ...any) {
		line := phrase.Excerpt(fmt.Sprintf(format, args...), 300)
		if !slices.Contains(advice, line) && len(advice) < most {
			advice = append(advice, line)
		}
	}
	for _, selection := range s.selections(sql, dialect) {
		for _, u := range selection.uses {
			owners := s.owners(u.name)
			switch {
			case u.qualifier == "" && len(selection.owners(u)) > 1:
				add("Write the table's name before %s.", u.name)
			case !selection.isUnknown(u):
			case len(owners) > 0:
				add("%s is a column of %s.", written(u.name), owners[0].written)
				for _, j := range s.path(selection.tables(), owners[0]) {
					add("Join on %s.", j.condition)
				}
			default:
				if alike := s.alike(u.name); alike != nil {
					add("Columns that exist: %s.", strings.Join(alike, ", "))
				}
			}
		}
	}
	return advice
}

func (s *Schema) alike(name string) []string {
	var all []string
	for _, t := range s.tables {
		for _, c := range t.columns {
			all = append(all, t.spell(c))
		}
	}
	return mostAlike(all, wordsOf(name), 3, 0.25, func(column string) []string { return []string{column} })
}
