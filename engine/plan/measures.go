package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
)

// measures joins children plainly only where all the measures are theirs. Otherwise it sums them up for each row first.
func (s *scope) measures(all []Measure) []output {
	isPlain := len(all) == 1 && len(joinsOf(all[0].Where)) == 0
	return lists.Map(all, func(m Measure) output {
		name := snake(cmp.Or(m.Name, m.words(s.table)))
		switch {
		case m.Below == nil:
			return output{s.measure(m), name}
		case !m.Mean && (isPlain || s.careless):
			return output{s.ofJoinedChildren(m), name}
		}
		return output{s.ofSummedChildren(m), name}
	})
}

func (m Measure) words(of *Table) string {
	switch {
	case m.Term != nil:
		return m.Term.Name
	case m.Func == Share:
		return "percentage"
	case m.Column == nil && m.Below != nil:
		return m.Below.From.Noun + " count"
	case m.Column == nil:
		return of.Noun + " count"
	case m.Func == Count || m.Func == Distinct:
		return m.Column.stem() + " count"
	}
	return string(m.Func) + " " + strings.TrimPrefix(m.Column.Words, string(m.Func)+" ")
}

func (s *scope) measure(m Measure) string {
	if m.Term != nil {
		return s.term(m.Term)
	}
	value, otherwise := "1", ""
	if m.Column != nil {
		value = s.column(m.Column)
	}
	if m.Func == Sum {
		otherwise = " ELSE 0"
	}
	if len(m.Where) > 0 {
		when := strings.Join(lists.Map(m.Where, s.condition), " AND ")
		value = fmt.Sprintf("CASE WHEN %s THEN %s%s END", when, value, otherwise)
	} else if m.Column == nil {
		value = "*"
	}
	switch m.Func {
	case Count:
		return "COUNT(" + value + ")"
	case Distinct:
		return "COUNT(DISTINCT " + value + ")"
	case Sum:
		return "SUM(" + value + ")"
	case Average:
		if s.dialect.roundsAverage && m.Column.Kind() == result.Integer {
			value = "CAST(" + value + " AS FLOAT)"
		}
		return "AVG(" + value + ")"
	case Highest:
		return "MAX(" + value + ")"
	case Share:
		return "100.0 * COUNT(" + value + ") / COUNT(*)"
	}
	return "MEASURE(" + value + ")"
}

// ofJoinedChildren puts the measure's filters in ON, where they keep a row that has no child left.
func (s *scope) ofJoinedChildren(m Measure) string {
	child := s.joinChildren(m.Below)
	child.on = append(child.on, child.conditions(m.Where)...)
	sql := child.measure(Measure{Func: m.Func, Column: cmp.Or(m.Column, m.Below.Columns[0])})
	if m.Func == Sum {
		return "COALESCE(" + sql + ", 0)"
	}
	return sql
}

func (s *scope) ofSummedChildren(m Measure) string {
	child := s.open(m.Below.From)
	keys := lists.Map(m.Below.Columns, child.column)
	name := s.dialect.name(snake(m.words(s.table)))
	items := append(slices.Clone(keys), child.measure(Measure{Func: m.Func, Column: m.Column})+" AS "+name)
	where := clause("\nWHERE ", child.conditions(m.Where), "\n  AND ")
	query := clause("SELECT ", items, ", ") + child.clause() + where + clause("\nGROUP BY ", keys, ", ")

	summed := &scope{writer: s.writer, table: m.Below.From, alias: s.freeAlias(snake("per " + s.table.Noun))}
	s.joined = append(s.joined, &joined{summed, m.Below, true, nested(query), matching(m.Below, summed, s), !s.careless})
	total := fmt.Sprintf("COALESCE(SUM(%s.%s), 0)", s.dialect.name(summed.alias), name)
	if m.Mean {
		return "1.0 * " + total + " / COUNT(*)"
	}
	return total
}
