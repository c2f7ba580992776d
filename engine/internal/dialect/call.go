package dialect

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltree"
)

// clauses is what stands around the arguments of the aggregate or window call being translated.
type clauses struct {
	distinct bool
	filter   *expr
	order    []any
	over     node // a WINDOW node with its partitions, order and frame translated
}

// duckAggregates are the DuckDB aggregates that templates use.
var duckAggregates = set(`any_value arg_max arg_max_null arg_max_nulls_last arg_min arg_min_null arg_min_nulls_last
	avg bit_and bit_or bit_xor bool_and bool_or corr count count_star covar_pop covar_samp first kurtosis_pop last list
	max min mode quantile_cont quantile_disc regr_avgx regr_avgy regr_count regr_intercept regr_r2 regr_slope regr_sxx
	regr_sxy regr_syy stddev_pop stddev_samp string_agg sum var_pop var_samp skewness measure`)

// addClauses gives an aggregate or window function in a template the clauses of the call.
func (t *translator) addClauses(n node) node {
	c := t.clauses
	if n.Is(sqltree.Window) {
		return n.Over(c.over)
	}
	if !duckAggregates[n.FunctionName()] {
		return n
	}
	filter := n.HeldFilter()
	if c.filter != nil && filter != nil {
		filter = t.fill("a AND b", c.filter, t.finish(filter))
	} else if c.filter != nil {
		filter = c.filter
	}
	order := slices.Concat(c.order, sqltree.List(n.ArgumentOrder()))
	distinct := c.distinct || n.IsDistinct()
	if c.over != nil {
		n = n.Over(c.over)
	}
	return n.SetDistinct(distinct).SetFilter(filter).SetArgumentOrder(order)
}

// callName returns the table's name for a call, and whether the query spelled it as a call.
func callName(n node) (string, bool) {
	name, written := strings.CutPrefix(n.FunctionName(), mark)
	return strings.ToLower(name), written
}

// roleOf returns the role that a call has, and "" if the table has no such function.
func (t *translator) roleOf(n node) role {
	name, written := callName(n)
	if written && strings.HasPrefix(name, "_") || len(n.Path()) > 1 {
		return ""
	}
	var found role
	count := len(n.Arguments())
	for _, o := range t.table.functions[name] {
		if found == "" || o.takes(count) {
			found = o.role
		}
		if o.takes(count) && (o.role != window || n.Is(sqltree.Window)) {
			break
		}
	}
	return found
}

// call translates a function, an operator or a window function.
func (t *translator) call(n node, s *scope) *expr {
	name, written := callName(n)
	if likeOperators[name] != "" && !written {
		return t.like(name, n.Arguments(), s)
	}
	r := t.roleOf(n)
	switch {
	case r == "":
		return t.savedCall(n, s)
	case written && t.refusesCall(n):
		return t.wrongCount(name, len(n.Arguments()))
	case r == generator && t.generatorsAreValues:
		return t.generatedValue(n, s)
	case r == generator:
		return t.wrong("%s gives rows, so it cannot stand inside an expression", name)
	case r == scalar && (n.Is(sqltree.Window) || n.IsDistinct() || n.Filter() != nil):
		return t.wrong("%s is not an aggregate or window function", name)
	case n.Is(sqltree.Window):
		s = s.inWindow()
	case r == aggregate:
		s = s.inAggregate()
	}
	args := t.arguments(n, s)
	t.checkCollated(name, args)
	outer := t.clauses
	t.clauses = t.clausesOf(n, s)
	defer func() { t.clauses = outer }()
	if t.clauses.over != nil && t.clauses.distinct {
		return t.wrong("a window function cannot take DISTINCT")
	}
	if t.clauses.over != nil && t.ranksNeedOrder && needOrder[name] && len(n.SortKeys()) == 0 {
		return t.wrong("%s needs an ORDER BY in its window", name)
	}
	if t.clauses.filter != nil && !t.neverRaises {
		args = lists.Map(args, t.onlyWhereFiltered)
	}
	e := t.apply(name, args...)
	if e.node.FunctionName() == "measure" { // DuckDB has none: the host puts a metric view's aggregate there
		t.measures = true
		return e.like(args[0])
	}
	if t.table.words["integers"][name] && e.typ() == "BIGINT" {
		return t.duckCast(e, "INTEGER")
	}
	return e
}

// onlyWhereFiltered keeps DuckDB from computing an argument for rows that FILTER leaves out, on which it may fail.
func (t *translator) onlyWhereFiltered(arg *expr) *expr {
	if arg.closed || arg.call != nil || arg.node.Is(sqltree.ColumnRef) {
		return arg
	}
	return t.fill("CASE WHEN a THEN b END", t.clauses.filter, arg).like(arg)
}

var needOrder = set("row_number rank dense_rank percent_rank cume_dist ntile lag lead")

// arguments translates the arguments of a call. A named one carries its name as its alias.
func (t *translator) arguments(call node, s *scope) []*expr {
	var args []*expr
	name, _ := callName(call)
	names := call.ArgumentNames()
	for i, n := range call.Arguments() {
		switch {
		case n.StarTable() != "" && name == "count" && len(names) == 1:
			args = append(args, t.wrong("count takes * but not table.*"))
		case n.Is(sqltree.Star):
			args = append(args, t.unsupported("* as an argument of %s", name))
		case n.Is(sqltree.Lambda):
			args = append(args, t.writtenLambda(n, s))
		case name == "struct": // its fields get the names that Spark gives them
			args = append(args, t.expr(n, s).named(cmp.Or(names[i], n.ColumnName(), "col"+strconv.Itoa(i+1))))
		case names[i] != "":
			args = append(args, t.unsupported("a named argument of %s", name))
		default:
			args = append(args, t.expr(n, s))
		}
	}
	return args
}

func (t *translator) writtenLambda(n node, s *scope) *expr {
	variables := n.Variables()
	e := unknown()
	e.arity = len(variables)
	e.call = func(args []*expr) *expr { return t.expr(n.Body(), s.withVariables(variables, args)) }
	return e
}

func (t *translator) clausesOf(n node, s *scope) clauses {
	c := clauses{distinct: n.IsDistinct(), order: t.orders(n.ArgumentOrder(), s)}
	if filter := n.Filter(); filter != nil {
		c.filter = t.condition(filter, s)
	}
	if !n.Is(sqltree.Window) {
		return c
	}
	key := func(n node) any { return t.withoutRaising(t.expr(n, s)) }
	c.over = n.Copy().SetAlias("").SetFilter(nil).SetArgumentOrder(nil)
	c.over.SetPartitions(lists.Map(n.Partitions(), key))
	c.over.SetSortKeys(t.sortKeys(n.SortKeys(), key))
	c.over.ChangeFrameCounts(func(count node) any { return t.expr(count, s) })
	return c
}

// withoutRaising puts NULL in the place of planted errors, which DuckDB does not allow in the keys of a window.
// An error that is assay's own must still stop the query, so it becomes a cast that fails.
func (t *translator) withoutRaising(key *expr) *expr {
	withoutError := func(e *expr) node {
		if e.tag == "declined" {
			return t.fill("CAST(CAST(a AS INTEGER) AS VARCHAR)", t.finishArguments(e.node)[0]).node
		}
		if e.node.FunctionName() == "error" {
			return unknown().node
		}
		return e.node
	}
	quiet := *key
	quiet.node = sqltree.Resolve(withoutError(key), withoutError)
	return &quiet
}

// savedCall translates a call of a function that is not in the table.
func (t *translator) savedCall(n node, s *scope) *expr {
	name, written := callName(n)
	path := n.Path()
	path[len(path)-1] = name
	if len(path) == 2 && strings.EqualFold(path[0], t.defaultSchema) {
		path = path[1:]
	}
	switch {
	case written && t.host.IsSaved(name):
	case !written:
		return t.untranslatable("it cannot translate the operator %s", name)
	case len(path) == 1 && t.refusesCall(n):
		return t.wrongCount(name, len(n.Arguments()))
	case t.table.engineHas(writtenName(name)) || t.isSystemTable(path):
		t.timeWindows = t.timeWindows || name == "window" || name == "session_window"
		defer t.arguments(n, s) // a wrong column among them outranks this
		return t.unsupported("the function %s", strings.Replace(name, "_within", " with WITHIN GROUP", 1))
	default:
		return t.wrong("there is no function %s in %s or in the catalog", writtenName(strings.Join(path, ".")), t.title)
	}
	args := sqltree.List(t.exprs(n.Arguments(), s))
	e := t.finish(n.Copy().SetAlias("").SetFunction(path...).SetArguments(args, n.ArgumentNames()...))
	e.closed = false
	e.typ = sync.OnceValue(func() string { // not remembered, since the catalog decides it
		probe, from, _ := detach(e.node)
		typ, _ := t.describeProbe(probe, from)
		return strings.TrimPrefix(typ, nullType) // an untyped parameter looks like NULL, but may be anything
	})
	return e
}
