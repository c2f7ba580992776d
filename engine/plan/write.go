package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/engine/result"
)

// SQL writes a plan's query in the model's dialect.
func (m *Model) SQL(p Plan) string { return (&writer{Model: m}).query(p) }

// CarelessSQL writes the query that a hasty author would: each table that it needs is a plain JOIN.
// That repeats a row for each of its children, and loses one that has no child or no parent.
func (m *Model) CarelessSQL(p Plan) string { return (&writer{Model: m, careless: true}).query(p) }

// writer writes one query.
type writer struct {
	*Model
	careless bool
	bare     bool     // it reads one table, so a column needs no table's name
	aliases  []string // that are taken, in lower case
}

// output is an item of the select list.
type output struct {
	sql, name string
	hidden    bool
}

func (w *writer) query(p Plan) string {
	p = withOwnFilters(p)
	hasTerm := slices.ContainsFunc(p.Parts(), func(f Filter) bool { return f.Term != nil })
	w.bare = len(p.Reads()) == 0 && !hasTerm
	from := w.open(p.From)
	measures := from.measures(p.Measures) // first, as a term calls its tables by their own names
	where := from.conditions(slices.Concat(p.Where, rankable(p)))
	dimensions := lists.Map(p.By, from.dimension)
	outputs := slices.Concat(dimensions, measures)
	last := outputs[len(outputs)-1]

	body := from.clause() + clause("\nWHERE ", where, "\n  AND ")
	if len(measures) > 0 || p.Distinct {
		body += clause("\nGROUP BY ", sqlOf(dimensions), ", ")
	}
	if p.Having != nil {
		body += fmt.Sprintf("\nHAVING %s %s %s", last.sql, p.Having.Op, w.dialect.value(result.Decimal, p.Having.Value))
	}
	list := w.selectList(shown(outputs))
	switch {
	case p.Rank == nil:
		return "SELECT " + list + body + clause("\nORDER BY ", lists.Map(shown(dimensions), w.sortKey), ", ")
	case p.Rank.Within > 0:
		return w.rankedWithin(*p.Rank, outputs, body)
	}
	body += "\nORDER BY " + w.sortKey(last) + p.Rank.direction()
	switch {
	case p.Rank.Top == 0:
		return "SELECT " + list + body
	case w.dialect.hasTop:
		return fmt.Sprintf("SELECT TOP %d %s%s", p.Rank.Top, list, body)
	}
	return fmt.Sprintf("SELECT %s%s\nLIMIT %d", list, body, p.Rank.Top)
}

func shown(outputs []output) []output {
	return lists.Filter(outputs, func(o output) bool { return !o.hidden })
}

// rankable keeps NULL out of a ranking, as each engine sorts it in its own way.
func rankable(p Plan) []Filter {
	var ranked Field
	switch {
	case p.Rank == nil || p.Rank.Top == 0:
	case len(p.Measures) == 0:
		ranked = p.By[len(p.By)-1].Field
	case p.Measures[len(p.Measures)-1].Below == nil && len(p.Measures) == 1 && p.Measures[0].Path == nil:
		ranked.Column = p.Measures[len(p.Measures)-1].Column
	}
	if ranked.Column == nil || !ranked.Column.HasNulls {
		return nil
	}
	return []Filter{{Field: ranked, Op: NotNull}}
}

func (r Rank) direction() string {
	if r.Lowest {
		return ""
	}
	return " DESC"
}

func (w *writer) rankedWithin(rank Rank, outputs []output, body string) string {
	groups := outputs[:rank.Within]
	place := fmt.Sprintf("RANK() OVER (PARTITION BY %s ORDER BY %s%s)",
		strings.Join(sqlOf(groups), ", "), outputs[len(outputs)-1].sql, rank.direction())
	inner := "SELECT " + strings.Join(append(w.items(outputs), place+" AS place_in_group"), ",\n    ") + body
	return fmt.Sprintf("SELECT %s\nFROM %s AS ranked\nWHERE place_in_group <= %d\nORDER BY %s, place_in_group",
		strings.Join(w.namesOf(shown(outputs)), ", "), nested(inner), rank.Top, strings.Join(w.namesOf(groups), ", "))
}

func (w *writer) items(outputs []output) []string {
	return lists.Map(outputs, func(o output) string {
		if w.needsAlias(o) {
			return o.sql + " AS " + w.dialect.name(o.name)
		}
		return o.sql
	})
}

func (w *writer) needsAlias(o output) bool {
	name := w.dialect.name(o.name)
	return o.sql != name && !strings.HasSuffix(o.sql, "."+name)
}

// sortKey is an item's alias if it has one. To SQLite, the bare name of a column could be that of another table.
func (w *writer) sortKey(o output) string {
	if w.needsAlias(o) && !o.hidden {
		return w.dialect.name(o.name)
	}
	return o.sql
}

func (w *writer) selectList(outputs []output) string {
	items := w.items(outputs)
	if line := strings.Join(items, ", "); len(line) < 100 {
		return line
	}
	return strings.Join(items, ",\n  ")
}

func (w *writer) namesOf(outputs []output) []string {
	return lists.Map(outputs, func(o output) string { return w.dialect.name(o.name) })
}

func sqlOf(outputs []output) []string {
	return lists.Map(outputs, func(o output) string { return o.sql })
}

// freeAlias returns the first of some names that no table of the query has, or else the last with a number.
func (w *writer) freeAlias(names ...string) string {
	for n := 2; ; n++ {
		for _, name := range names {
			if !slices.Contains(w.aliases, strings.ToLower(name)) {
				w.aliases = append(w.aliases, strings.ToLower(name))
				return name
			}
		}
		names = append(names, fmt.Sprint(names[0], "_", n))
	}
}

func clause(opening string, items []string, separator string) string {
	if len(items) == 0 {
		return ""
	}
	return opening + strings.Join(items, separator)
}

// nested puts a query in brackets. It indents only the lines that start a clause, as a value may hold a line break.
func nested(query string) string {
	var pairs []string
	for _, start := range []string{"FROM ", "JOIN ", "LEFT JOIN ", "WHERE ", "GROUP BY ", "  AND "} {
		pairs = append(pairs, "\n"+start, "\n  "+start)
	}
	return "(\n  " + strings.NewReplacer(pairs...).Replace(query) + "\n)"
}

func snake(words string) string { return strings.Join(naming.Split(words), "_") }
