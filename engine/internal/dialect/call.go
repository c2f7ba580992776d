package dialect

import (
	"slices"
	"strconv"
	"strings"
	"sync"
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
	name := n.Text("function_name")
	if n.Text("class") == "WINDOW" {
		return with(c.over, node{
			"type": n["type"], "function_name": name, "qualified_name": node{"path": []any{name}},
			"arguments": n["arguments"], "ignore_nulls": n["ignore_nulls"], "has_ignore_nulls": n["has_ignore_nulls"],
		})
	}
	if !duckAggregates[name] {
		return n
	}
	filter := n["filter"]
	order := append(slices.Clone(c.order), anys(n.Node("order_bys").Nodes("orders"))...)
	if c.filter != nil && filter != nil {
		filter = t.fill("a AND b", c.filter, t.finish(filter))
	} else if c.filter != nil {
		filter = c.filter
	}
	distinct := c.distinct || n["distinct"] == true
	if c.over == nil {
		return with(n, node{"distinct": distinct, "filter": filter, "order_bys": orderNode(order)})
	}
	return with(c.over, node{
		"type": "WINDOW_AGGREGATE", "function_name": name, "qualified_name": n["qualified_name"], "arguments": n["arguments"],
		"distinct": distinct, "filter_expr": filter, "arg_orders": append([]any{}, order...),
	})
}

// callName returns the table's name for a call, and whether the query spelled it as a call.
func callName(n node) (string, bool) {
	name, written := strings.CutPrefix(n.Text("function_name"), mark)
	return strings.ToLower(name), written
}

// roleOf returns the role that a call has, and "" if the table has no such function.
func (t *translator) roleOf(n node) role {
	name, written := callName(n)
	if written && strings.HasPrefix(name, "_") || len(n.Path()) > 1 {
		return ""
	}
	var found role
	for _, o := range t.table.functions[name] {
		if found == "" || o.takes(len(arguments(n))) {
			found = o.role
		}
		if o.takes(len(arguments(n))) && (o.role != window || n.Text("class") == "WINDOW") {
			break
		}
	}
	return found
}

// call translates a function, an operator or a window function.
func (t *translator) call(n node, s *scope) *expr {
	name, written := callName(n)
	if like, ok := likeOperators[name]; ok && !written {
		return t.like(like, arguments(n), s)
	}
	r := t.roleOf(n)
	switch {
	case r == "":
		return t.savedCall(n, s)
	case written && t.refusesCall(n):
		return t.wrongCount(name, len(arguments(n)))
	case r == generator && t.generatorsAreValues:
		return t.generatedValue(n, s)
	case r == generator:
		return t.wrong("%s gives rows, so it cannot stand inside an expression", name)
	case r == scalar && (n.Text("class") == "WINDOW" || n["distinct"] == true || n["filter"] != nil):
		return t.wrong("%s is not an aggregate or window function", name)
	case n.Text("class") == "WINDOW":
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
	if t.clauses.over != nil && t.ranksNeedOrder && needOrder[name] && len(n.Nodes("orders")) == 0 {
		return t.wrong("%s needs an ORDER BY in its window", name)
	}
	if t.clauses.filter != nil && !t.neverRaises {
		args = mapped(args, t.onlyWhereFiltered)
	}
	e := t.apply(name, args...)
	if e.node.Text("function_name") == "measure" { // DuckDB has none: the host puts a metric view's aggregate there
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
	if arg.closed || arg.call != nil || arg.node.Text("class") == "COLUMN_REF" {
		return arg
	}
	return t.fill("CASE WHEN a THEN b END", t.clauses.filter, arg).like(arg)
}

var needOrder = set("row_number rank dense_rank percent_rank cume_dist ntile lag lead")

// arguments translates the arguments of a call. A named one carries its name as its alias.
func (t *translator) arguments(call node, s *scope) []*expr {
	var args []*expr
	name, _ := callName(call)
	for _, argument := range call.Nodes("arguments") {
		n := argument.Node("expression")
		switch {
		case n.Text("relation_name") != "" && name == "count" && len(call.Nodes("arguments")) == 1:
			args = append(args, t.wrong("count takes * but not table.*"))
		case n.Text("class") == "STAR":
			args = append(args, t.unsupported("* as an argument of %s", name))
		case isLambda(n):
			args = append(args, t.writtenLambda(n, s))
		case name == "struct":
			args = append(args, t.expr(n, s).named(fieldName(argument, len(args))))
		case argument.Text("name") != "":
			args = append(args, t.unsupported("a named argument of %s", name))
		default:
			args = append(args, t.expr(n, s))
		}
	}
	return args
}

func (t *translator) writtenLambda(n node, s *scope) *expr {
	variables := lambdaVariables(n)
	e := unknown()
	e.arity = len(variables)
	e.call = func(args []*expr) *expr { return t.expr(n.Node("expr"), s.withVariables(variables, args)) }
	return e
}

func (t *translator) clausesOf(n node, s *scope) clauses {
	c := clauses{distinct: n["distinct"] == true}
	c.order = t.orders(append(n.Node("order_bys").Nodes("orders"), n.Nodes("arg_orders")...), s)
	for _, key := range []string{"filter", "filter_expr"} {
		if filter := n.Node(key); filter != nil {
			c.filter = t.condition(filter, s)
		}
	}
	if n.Text("class") != "WINDOW" {
		return c
	}
	key := func(n node) any { return t.withoutRaising(t.expr(n, s)) }
	c.over = with(n, node{
		"alias": "", "filter_expr": nil, "arg_orders": []any{}, "partitions": mapped(n.Nodes("partitions"), key),
		"orders": mapped(n.Nodes("orders"), func(order node) any { return t.sortKey(order, key(order.Node("expression"))) }),
	})
	for _, key := range []string{"start_expr", "end_expr"} {
		if bound := n.Node(key); bound != nil {
			c.over[key] = t.expr(bound, s)
		}
	}
	return c
}

// withoutRaising puts NULL in the place of planted errors, which DuckDB does not allow in the keys of a window.
// An error that is assay's own must still stop the query, so it becomes a cast that fails.
func (t *translator) withoutRaising(key *expr) *expr {
	quiet := *key
	quiet.node = plain(key, func(e *expr) node {
		if e.tag == "declined" {
			message := t.finish(e.node.Nodes("arguments")[0]["expression"])
			return t.fill("CAST(CAST(a AS INTEGER) AS VARCHAR)", message).node
		}
		if e.node.Text("function_name") == "error" {
			return unknown().node
		}
		return e.node
	}).(node)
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
		return t.wrongCount(name, len(arguments(n)))
	case t.table.engineHas(writtenName(name)) || t.isSystemTable(path):
		t.timeWindows = t.timeWindows || name == "window" || name == "session_window"
		defer t.arguments(n, s) // a wrong column among them outranks this
		return t.unsupported("the function %s", strings.Replace(name, "_within", " with WITHIN GROUP", 1))
	default:
		return t.wrong("there is no function %s in %s or in the catalog", writtenName(strings.Join(path, ".")), t.title)
	}
	args := mapped(n.Nodes("arguments"), func(argument node) any {
		return with(argument, node{"expression": t.expr(argument.Node("expression"), s)})
	})
	call := with(n, node{"alias": "", "function_name": name, "qualified_name": node{"path": anys(path)}, "arguments": args})
	e := t.finish(call)
	e.closed = false
	e.typ = sync.OnceValue(func() string { // not remembered, since the catalog decides it
		probe, from, _ := detach(e.node)
		typ, _ := t.describeProbe(probe, from)
		return strings.TrimPrefix(typ, nullType) // an untyped parameter looks like NULL, but may be anything
	})
	return e
}

// fieldName is the name that Spark gives an argument of struct.
func fieldName(argument node, i int) string {
	if name := argument.Text("name"); name != "" {
		return name
	}
	names := argument.Node("expression").Texts("column_names")
	if len(names) > 0 {
		return names[len(names)-1]
	}
	return "col" + strconv.Itoa(i+1)
}
