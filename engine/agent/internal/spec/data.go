package spec

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/plan"
)

// Data returns what plans can be made of: the tables that an agent may read, with its joins and terms.
func (s *Sources) Data(d Definition) plan.Data {
	data := plan.Data{Catalog: s.Catalog, Dialect: d.Dialect, Settings: d.Settings(engine.QuerySettings{})}
	for _, table := range s.Tables {
		data.Tables = append(data.Tables, d.described(s.Narrow(table)))
	}
	for _, j := range d.Joins {
		data.Joins = append(data.Joins, plan.Declared{Left: j.Left, Right: j.Right, Condition: j.Condition})
	}
	for _, e := range d.Expressions {
		term := plan.Term{Name: e.Name, SQL: e.SQL}
		if e.Filter != "" {
			term.Only = &plan.Term{SQL: e.Filter}
		}
		if !s.UsesHidden(e.SQL + "\n" + e.Filter) {
			data.Terms = append(data.Terms, term)
		}
	}
	return data
}

// About returns what the definition says of a table, which may be nothing.
func (d Definition) About(table engine.Table) AgentTable {
	return lists.Find(d.Tables, func(t AgentTable) bool { return table.IsNamed(t.Name) })
}

// About returns what is said of a column, which may be nothing.
func (t AgentTable) About(column string) AgentColumn {
	return lists.Find(t.Columns, func(c AgentColumn) bool { return strings.EqualFold(c.Name, column) })
}

// described lays an agent's synonyms and descriptions over a table's comments.
func (d Definition) described(table engine.Table) engine.Table {
	own := d.About(table)
	table.Comment = cmp.Or(slices.Concat(own.Synonyms, []string{own.Description, table.Comment})...)
	comments := map[string]string{}
	maps.Copy(comments, table.ColumnComments)
	for _, name := range table.ColumnNames() {
		c := own.About(name)
		comments[name] = cmp.Or(slices.Concat(c.Synonyms, []string{c.Description, comments[name]})...)
	}
	table.ColumnComments = comments
	return table
}
