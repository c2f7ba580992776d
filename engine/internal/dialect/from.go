package dialect

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltree"
)

// fromClause translates a FROM clause and adds its tables to a scope.
type fromClause struct {
	*translator
	scope *scope
	late  []lateJoin
}

// lateJoin is an inner join whose ON may name a table that is joined after it.
type lateJoin struct {
	join   node
	tables int
}

// read returns the translated table and the columns that * stands for.
func (f *fromClause) read(n node) (node, []*column) {
	var columns []*column
	name := n.Alias()
	kind := n.Kind()
	switch kind {
	case sqltree.NoTable:
		return n, nil
	case sqltree.Join:
		return f.join(n)
	case sqltree.BaseTable:
		n, columns = f.baseTable(n)
		name = cmp.Or(name, n.TableName())
	case sqltree.DerivedTable:
		var query node
		query, columns = f.query(n.Query(), new(*f.scope))
		n = n.Copy().SetQuery(query)
	case sqltree.Values:
		n, columns = f.values(n)
	case sqltree.TableFunction:
		n, columns = f.tableFunction(n)
		name = n.Alias()
	case sqltree.Pivot:
		n, columns = f.pivot(n)
	default:
		f.untranslatable("it cannot read a table of the kind %s", kind)
	}
	if name == "" {
		name = "_table" + strconv.Itoa(len(f.scope.sources)+1)
		n = n.Copy().SetAlias(name)
	}
	from := newSource(name, columns, n.ColumnAliases())
	from.scalar = kind == sqltree.TableFunction && len(columns) == 1
	if kind == sqltree.BaseTable && (len(n.Path()) > 1 || f.scope.cte(n.Path()[0]) == nil) {
		from.stored = n
	}
	f.scope.sources = append(f.scope.sources, from)
	return n, from.columns
}

func (f *fromClause) baseTable(n node) (node, []*column) {
	path := n.Path()
	if cte := f.scope.cte(path[0]); cte != nil && len(path) == 1 {
		return n, cte.columns
	}
	columns, err := f.host.Columns(f.ctx, path)
	schema := len(path) - 2
	if columns == nil && err == nil && schema >= 0 && strings.EqualFold(path[schema], f.defaultSchema) {
		moved := slices.Clone(path)
		moved[schema] = "main" // DuckDB's default schema
		columns, err = f.host.Columns(f.ctx, moved)
		if columns != nil {
			n = n.Copy().SetPath(moved...)
		}
	}
	if err != nil {
		f.fail(err)
		return n, nil
	}
	if columns != nil {
		stored := storedColumns(columns)
		if f.tagColumns != nil {
			f.tagColumns(f.translator, n.Path(), stored)
		}
		return n, stored
	}
	if name := strings.Join(path, "."); f.isSystemTable(path) {
		f.unsupported("the system table %s", name)
	} else {
		f.noteMissing("table", name)
	}
	return n, nil
}

func (t *translator) isSystemTable(path []string) bool {
	system := t.table.words["system tables"]
	return slices.ContainsFunc(path, func(name string) bool {
		prefix, _, _ := strings.Cut(strings.ToLower(name), "_")
		return system[strings.ToLower(name)] || system[prefix+"_*"]
	})
}

func storedColumns(columns []result.Column) []*column {
	return lists.Map(columns, func(c result.Column) *column {
		return &column{name: c.Name, value: unknown().typed(c.Type).tagged("column")}
	})
}

func (f *fromClause) join(n node) (node, []*column) {
	left, leftColumns := f.read(n.Left())
	tables := len(f.scope.sources)
	right, rightColumns := f.read(n.Right())
	n = n.Copy().SetSides(left, right)
	condition := n.On()
	if condition != nil && f.joinsSeeLaterTables && n.IsInner() {
		f.late = append(f.late, lateJoin{n, len(f.scope.sources)})
	} else if condition != nil {
		n.SetOn(f.condition(condition, f.scope))
	}
	if n.OnlyFilters() {
		f.scope.sources = f.scope.sources[:tables:tables]
		return n, leftColumns
	}
	shared := n.Using()
	for _, c := range leftColumns {
		if n.IsNatural() && columnNamed(rightColumns, c.name) >= 0 {
			shared = append(shared, c.name)
		}
	}
	return n, f.joinedColumns(slices.Clone(leftColumns), slices.Clone(rightColumns), shared)
}

func (f *fromClause) joinedColumns(left, right []*column, shared []string) []*column {
	var first []*column
	for _, name := range shared {
		if i := columnNamed(left, name); i >= 0 && columnNamed(left[i+1:], name) >= 0 {
			f.unsupported("a join on %s, which several of the tables before it have", name)
		}
		if i := columnNamed(right, name); i >= 0 {
			right = slices.Delete(right, i, i+1)
		}
		if i := columnNamed(left, name); i >= 0 && f.sharedColumnsFirst {
			first = append(first, &column{name: left[i].name, value: left[i].value})
			left = slices.Delete(left, i, i+1)
		}
	}
	return slices.Concat(first, left, right)
}

// lateConditions translates the conditions that waited for all tables, and returns those that must move to WHERE.
func (f *fromClause) lateConditions() []*expr {
	var moved []*expr
	for _, late := range f.late {
		s := new(*f.scope)
		s.used = map[*source]bool{}
		condition := f.condition(late.join.On(), s)
		if slices.ContainsFunc(s.sources[late.tables:], func(from *source) bool { return s.used[from] }) {
			moved = append(moved, condition)
			condition = f.fill("true")
		}
		late.join.SetOn(condition)
	}
	return moved
}

// values translates a VALUES list, wrapped to give its columns the dialect's names.
func (f *fromClause) values(n node) (node, []*column) {
	rows := lists.Map(n.Rows(), func(row []node) []*expr { return f.exprs(row, f.scope) })
	var columns []*column
	for i := range rows[0] {
		cells, tag := f.unify(lists.Map(rows, func(row []*expr) *expr { return row[min(i, len(row)-1)] }))
		for r, row := range rows {
			row[min(i, len(row)-1)] = cells[r]
		}
		name := f.valuesColumn + strconv.Itoa(i+1)
		columns = append(columns, &column{name: name, value: f.commonTyped(cells[0], cells).tagged(tag)})
	}
	n = n.Copy().SetRows(lists.Map(rows, func(row []*expr) any { return sqltree.List(row) }))
	return sqltree.Derived(sqltree.SelectAll(n), n.Alias(), namesOf(columns)...), columns
}

func (f *fromClause) tableFunction(n node) (node, []*column) {
	call := n.Call()
	name, _ := callName(call)
	alias := n.Alias()
	if alias == "" && f.functionsNameTables {
		alias = name
	}
	if f.roleOf(call) != generator {
		return f.savedTable(n.Copy().SetAlias(alias), call)
	}
	columns := f.generated(call, f.scope, n.ColumnAliases())
	if f.tablesNameColumns {
		columns = f.functionColumns(n, alias, columns)
	}
	items := lists.Map(columns, func(c *column) any { return c.value })
	return sqltree.Derived(sqltree.Select(nil, items...), alias, namesOf(columns)...), columns
}

func (f *fromClause) savedTable(n, call node) (node, []*column) {
	function := f.savedCall(call, f.scope)
	if f.err != nil {
		return n, nil
	}
	standIns := lists.Map(f.finishArguments(function.node), func(value *expr) any {
		if !value.closed && value.typ() != "" {
			return f.fill("CAST(NULL AS " + value.typ() + ")")
		}
		return value
	})
	probe := function.node.Copy().SetArguments(standIns, call.ArgumentNames()...)
	columns, err := f.describe(sqltree.SelectAll(n.Copy().SetCall(probe)), "")
	n.SetCall(function)
	if err != nil {
		return n, nil
	}
	return n, storedColumns(columns)
}
