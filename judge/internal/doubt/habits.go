package doubt

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge/internal/outline"
)

// leastOthers is how many different queries make a habit.
const leastOthers = 3

// Truth is a question with its right queries.
type Truth struct {
	Question, Group string
	Queries         []string
}

// usage is what a question's right queries, and those of its phrasings, do with one table.
type usage struct {
	conditions map[string]condition // by their normal spelling
	columns    map[string]bool      // that they name anywhere
	asked      string               // the questions' words, in lower case
	truths     []int
}

// condition is one that keeps some of one table's rows.
type condition struct{ columns, words []string }

// LackingConditions says for each truth which conditions it lacks that all the others on the same table have, or "".
func LackingConditions(truths []Truth, tables []engine.Table, dialect string) []string {
	byTable := usagesOf(truths, tables, dialect)
	findings := make([][]string, len(truths))
	for _, table := range slices.Sorted(maps.Keys(byTable)) {
		usages := slices.Collect(maps.Values(byTable[table]))
		having := map[string][]*usage{}
		for _, u := range usages {
			for key := range u.conditions {
				having[key] = append(having[key], u)
			}
		}
		for _, key := range slices.Sorted(maps.Keys(having)) {
			lacking := loneException(usages, having[key], key)
			if lacking == nil {
				continue
			}
			finding := fmt.Sprintf("%d others have %s.", len(having[key]), phrase.Excerpt(key, longest))
			for _, at := range lacking.truths {
				findings[at] = append(findings[at], finding)
			}
		}
	}
	const opening = "The expected query is the only one on its table that leaves out a usual condition."
	return lists.Map(findings, func(found []string) string { return sentences(opening, found) })
}

// loneException returns the one usage that pays no heed to a condition which is a habit of the others, or nil.
// One that names the condition's column in another way, as to group by it, has not forgotten it.
func loneException(all, having []*usage, key string) *usage {
	if len(having) < leastOthers || 2*len(having) < len(all) {
		return nil
	}
	c := having[0].conditions[key]
	heedless := lists.Filter(all, func(u *usage) bool {
		return !slices.ContainsFunc(c.columns, func(column string) bool { return u.columns[column] })
	})
	if len(heedless) != 1 {
		return nil
	}
	// What each of the other questions asks for in so many words is no rule for one that does not.
	asks := func(u *usage) bool {
		return slices.ContainsFunc(c.words, func(word string) bool { return strings.Contains(u.asked, word) })
	}
	if lists.All(having, asks) && !asks(heedless[0]) {
		return nil
	}
	return heedless[0]
}

// usagesOf returns them by table, and then by question. Questions of one group, or with the same query, are one.
func usagesOf(truths []Truth, tables []engine.Table, dialect string) map[string]map[string]*usage {
	byTable := map[string]map[string]*usage{}
	schema := func(path []string) []string { return tableAt(tables, path).ColumnNames() }
	for at, truth := range truths {
		queries := lists.Map(truth.Queries, func(sql string) *outline.Outline { return read(sql, dialect, schema) })
		if slices.Contains(queries, nil) {
			continue
		}
		question := "group " + truth.Group
		if truth.Group == "" {
			question = fmt.Sprint(lists.Map(queries, keyOf))
		}
		usageOf := func(s *outline.Source) *usage {
			table := tableAt(tables, s.Path)
			name := table.Schema + "." + table.Name
			if byTable[name] == nil {
				byTable[name] = map[string]*usage{}
			}
			if byTable[name][question] == nil {
				byTable[name][question] = &usage{conditions: map[string]condition{}, columns: map[string]bool{}}
			}
			return byTable[name][question]
		}
		for _, query := range queries {
			note(query, at, truth.Question, usageOf)
		}
	}
	return byTable
}

// tableAt returns the table that a name stands for, or one without columns.
func tableAt(tables []engine.Table, path []string) engine.Table {
	named := lists.Filter(tables, func(t engine.Table) bool { return strings.EqualFold(t.Name, path[len(path)-1]) })
	if len(named) == 1 {
		return named[0]
	}
	return lists.Find(named, func(t engine.Table) bool { return len(path) > 1 && strings.EqualFold(t.Schema, path[len(path)-2]) })
}

// keyOf is the same for queries that differ only in aliases and layout.
func keyOf(query *outline.Outline) string {
	return fmt.Sprint(lists.Map(query.Blocks, (*outline.Block).Key))
}

// note adds what a query does to the usages of its tables.
func note(query *outline.Outline, at int, question string, usageOf func(*outline.Source) *usage) {
	for _, block := range query.Blocks {
		for _, source := range block.Sources {
			if source.Table != "" && !source.IsMissing() {
				u := usageOf(source)
				u.asked += strings.ToLower(question) + "\n"
				u.truths = append(u.truths, at)
			}
		}
		for e := range block.Exprs() {
			if column := e.Meant(); column.Stored != "" {
				usageOf(column.Source).columns[column.Stored] = true
			}
		}
		for _, item := range block.Conditions() {
			for _, test := range conjuncts(item.Expr) {
				if source, c := conditionOf(test); source != nil {
					usageOf(source).conditions[unnumbered(spelling(test), source)] = c
				}
			}
		}
	}
}

func conjuncts(test *outline.Expr) (all []*outline.Expr) {
	if test = test.Meant(); !test.Is("AND") {
		return []*outline.Expr{test}
	}
	for _, arg := range test.Args {
		all = append(all, conjuncts(arg)...)
	}
	return all
}

var firstWord = regexp.MustCompile(`[\pL\d]{2,}`)

// conditionOf returns no source unless a test reads just one row of one table.
func conditionOf(test *outline.Expr) (source *outline.Source, c condition) {
	for part := range test.Parts() {
		switch {
		case part.IsSubquery(), part.IsAggregate(), part.IsWindow(), part.Stored != "" && source != nil && part.Source != source:
			return nil, c
		case part.Stored != "":
			source = part.Source
			c.columns = append(c.columns, part.Stored)
		case part.Kind == outline.Literal:
			c.words = append(c.words, firstWord.FindAllString(strings.ToLower(part.Key()), 1)...)
		}
	}
	return source, c
}

// spelling is a test's Key, with one spelling for a flag that is set and one for a flag that is not.
func spelling(test *outline.Expr) string {
	flag, op, value := test.Sides()
	if test.Is("IS") {
		flag, op, value = test.Args[0], "=", test.Args[1]
	}
	switch {
	case op == "=" && value.Key() == "TRUE", op == "<>" && value.Key() == "FALSE":
		return flag.Key()
	case op == "=" && value.Key() == "FALSE", op == "<>" && value.Key() == "TRUE":
		return "NOT " + flag.Key()
	}
	return test.Key()
}
