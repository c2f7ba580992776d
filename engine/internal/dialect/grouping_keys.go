package dialect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// PostgreSQL lets a query that groups by a table's primary key use the table's other columns.
// A loaded table has no keys, so its data and the names of its columns stand in for them.

// groupDependentColumns adds such columns to the GROUP BY of a translated query, in place.
func (t *translator) groupDependentColumns(query, written node, star []*column, s *scope) {
	if len(query.GroupSets()) != 1 || len(s.grouped) == 0 {
		return
	}
	var needed []*column
	for _, n := range t.groupingOf(written, s).ungrouped {
		if found, _ := s.find(n.ColumnPath()); found != nil {
			needed = append(needed, found)
		} else {
			columns, _ := t.starColumns(n, star, s)
			needed = append(needed, columns...)
		}
	}
	for _, from := range s.sources {
		key := lists.Filter(from.columns, func(c *column) bool { return s.grouped[c] })
		dependent := lists.Filter(from.columns, func(c *column) bool { return !s.grouped[c] && slices.Contains(needed, c) })
		if from.stored == nil || len(key) == 0 || len(dependent) == 0 {
			continue
		}
		for _, c := range dependent {
			query.AddGroupKeys(sqltree.Column(from.name, c.name))
			s.grouped[c] = true
		}
		check := t.keyCheck(from, key, dependent[0])
		if having, ok := query.HeldHaving().(*expr); ok {
			check = t.fill("a AND b", check, having)
		}
		query.SetHaving(check)
	}
}

// keyCheck is true if some columns can be taken to hold their table's primary key, and fails otherwise.
// Repeated values prove that they do not. Unique ones may be so by chance, so a column must also look like a key.
func (t *translator) keyCheck(from *source, key []*column, dependent *column) *expr {
	ifUnique := t.fill("true")
	if !slices.ContainsFunc(key, func(c *column) bool { return c == from.columns[0] || strings.EqualFold(c.name, "id") }) {
		doubt := fmt.Sprintf("%s is outside GROUP BY, and %s may or may not be a primary key", dependent.name, key[0].name)
		ifUnique = t.apply("_decline", t.string(doubt))
	}
	complaint := fmt.Sprintf("the column %s must be in GROUP BY or in an aggregate", dependent.name)
	names := lists.Map(key, func(c *column) string { return sqltext.QuoteName(from.name, c.name) })
	values := t.finish(t.template("count(DISTINCT row(" + strings.Join(names, ", ") + "))"))
	rows := t.finish(sqltree.Call("count_star"))
	verdict := t.fill("CASE WHEN a = b THEN c ELSE _raise(d) END", values, rows, ifUnique, t.string(complaint))
	return t.finish(sqltree.Scalar(sqltree.Select(from.stored, verdict))).typed("BOOLEAN")
}
