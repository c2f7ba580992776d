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
	isPlain := len(all) == 1 && len(Plan{Where: all[0].Where}.Reads()) == 0
	return lists.Map(all, func(m Measure) output {
		name := snake(cmp.Or(m.Name, m.words(s.table)))
		switch {
		case m.Below == nil:
			return output{s.measure(m), name, m.Hidden}
		case !m.Mean && (isPlain || s.careless):
			return output{s.ofJoinedChildren(m), name, m.Hidden}
		}
		return output{s.ofSummedChildren(m), name, m.Hidden}
	})
}

func (m Measure) words(of *Table) string {
	switch {
	case m.Term != nil:
		return m.Term.Name
	case m.Func == Per:
		return m.Of.words(of) + " per " + strings.TrimSuffix(m.Base.words(of), " count")
	case m.Func == Growth:
		return "percent change"
	case m.Of != nil:
		return string(m.Func)
	case m.Part != "":
		return string(m.Part) + " count"
	case m.Path != nil && m.Column == m.Column.Table.Key:
		return m.Path.Noun() + " count"
	case m.Column == nil && m.Below != nil:
		return m.Below.From.Noun + " count"
	case m.Column == nil:
		return of.Noun + " count"
	case m.Func == Count || m.Func == Distinct:
		return m.Column.stem() + " count"
	}
	return strings.TrimSpace(string(m.Func) + " " + strings.TrimPrefix(m.Column.Words, string(m.Func)+" "))
}

func (s *scope) measure(m Measure) string {
	if m.Term != nil {
		return s.narrowed(m.Term, m.Where)
	}
	if m.Of != nil {
		return s.derived(m)
	}
	value, otherwise := "1", ""
	if m.Column != nil {
		value = s.dimension(Dimension{Field: Field{m.Path, m.Column}, Part: m.Part}).sql
	}
	if m.Func == Sum {
		otherwise = " ELSE 0"
	}
	if len(m.Where) > 0 {
		value = fmt.Sprintf("CASE WHEN %s THEN %s%s END", s.all(m.Where), value, otherwise)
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
	case Lowest:
		return "MIN(" + value + ")"
	}
	return "MEASURE(" + value + ")"
}

// derived writes a measure that is made from others.
func (s *scope) derived(m Measure) string {
	operand := func(m Measure) string {
		if m.Term != nil && !m.Term.isOneCall() || m.Of != nil {
			return "(" + s.measure(m) + ")"
		}
		return s.measure(m)
	}
	of := operand(*m.Of)
	switch m.Func {
	case Per:
		return fmt.Sprintf("1.0 * %s / NULLIF(%s, 0)", of, operand(*m.Base))
	case Change:
		return of + " - " + operand(*m.Base)
	case Growth:
		return fmt.Sprintf("100.0 * (%s - %s) / NULLIF(%[2]s, 0)", of, operand(*m.Base))
	}
	scale := map[Func]string{Share: "100.0", Fraction: "1.0"}[m.Func]
	if m.Where == nil {
		return fmt.Sprintf("%s * %s / NULLIF(SUM(%[2]s) OVER (), 0)", scale, of)
	}
	part := *m.Of
	part.Where = slices.Concat(part.Where, m.Where)
	return fmt.Sprintf("%s * %s / NULLIF(%s, 0)", scale, operand(part), of)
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
