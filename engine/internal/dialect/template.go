package dialect

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/memo"
	"github.com/assay-eval/assay/engine/sqltree"
)

// bindings gives the names in a template their values. Only a variadic parameter has several.
type bindings map[string][]*expr

// smallSize is the most nodes of an argument that a template may repeat.
const smallSize = 12

var parsedTemplates = memo.Memo[node]{Size: 4096}

// template returns the tree of one of our own expressions, which callers must not change.
func (t *translator) template(sql string) node {
	query, err := parsedTemplates.Get(sql, func() (node, error) { return t.host.Parse(t.ctx, "SELECT "+sql) })
	if err != nil {
		return t.fail(t.blame(err)).node
	}
	return query.SelectList()[0]
}

// fill fills in a template whose names are a, b, c and so on.
func (t *translator) fill(template string, args ...*expr) *expr {
	env := bindings{}
	for i, arg := range args {
		env[string(rune('a'+i))] = []*expr{arg}
	}
	return t.expand(t.template(template), env)
}

// expand fills in a scalar template. An argument that would be costly or wrong to write out
// at each use is computed once, as the argument of a lambda.
func (t *translator) expand(template node, env bindings) *expr {
	uses := map[string]int{}
	countUses(template, 1, uses)
	names := lists.Filter(slices.Sorted(maps.Keys(env)), func(name string) bool { return len(env[name]) == 1 })
	loose := slices.ContainsFunc(names, func(name string) bool { return env[name][0].whole != nil })
	needed := func(name string) bool { return needsVariable(env[name][0], uses[name], loose) }
	if !slices.ContainsFunc(names, needed) {
		return t.finish(t.instantiate(template, env))
	}
	// What cannot stand inside the lambda must then be its argument too.
	names = lists.Filter(names, func(name string) bool {
		e := env[name][0]
		return needed(name) || uses[name] > 0 && (e.queries || e.spansRows)
	})
	args := lists.Map(names, func(name string) *expr { return env[name][0] })
	lambda, body := t.lambda(names, args, template, env)
	return t.finish(sqltree.Call("invoke", append([]any{lambda}, sqltree.List(args)...)...)).like(body)
}

// insideLambda is the weight of a use inside a lambda or TRY, where no subquery or aggregate may stand.
const insideLambda = 1 << 16

// needsVariable reports whether an argument must be computed once, in a lambda.
// A large one is still repeated beside a number that may be whole in SQLite, as a lambda would lose that test.
func needsVariable(e *expr, uses int, loose bool) bool {
	switch {
	case e.call != nil || e.node.Is(sqltree.ColumnRef):
		return false
	case uses >= insideLambda:
		return !e.closed || e.size > smallSize
	}
	return uses > 1 && (e.size > smallSize && !loose || e.volatile)
}

func countUses(v any, weight int, uses map[string]int) {
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			countUses(item, weight, uses)
		}
	case node:
		if v.Is(sqltree.Lambda) || v.Op() == sqltree.Try {
			weight = insideLambda
		}
		uses[v.BareName()] += weight
		for _, item := range v {
			countUses(item, weight, uses)
		}
	}
}

func (t *translator) instantiate(v any, env bindings) any {
	switch v := v.(type) {
	case []any:
		return t.instantiateList(v, env)
	case node:
		if values := env[v.BareName()]; len(values) > 0 {
			return values[0]
		}
		if v.Is(sqltree.Function) {
			return t.instantiateCall(v, env)
		}
		return t.addClauses(t.instantiateFields(v, env))
	}
	return v
}

func (t *translator) instantiateFields(template node, env bindings) node {
	n := make(node, len(template))
	for key, field := range template {
		n[key] = t.instantiate(field, env)
	}
	return n
}

// instantiateList spreads a variadic parameter over the list that it stands in.
func (t *translator) instantiateList(items []any, env bindings) []any {
	out := make([]any, 0, len(items))
	for _, item := range items {
		n, _ := item.(node)
		if values := env[n.BareName()]; len(values) > 1 {
			out = append(out, sqltree.List(values)...)
		} else if values := env[n.ArgumentValue().BareName()]; len(values) > 1 {
			out = append(out, sqltree.AsArguments(sqltree.List(values))...)
		} else {
			out = append(out, t.instantiate(item, env))
		}
	}
	return out
}

func (t *translator) instantiateCall(template node, env bindings) any {
	name := template.FunctionName()
	if lambda := slices.IndexFunc(template.Arguments(), sqltree.OfKind(sqltree.Lambda)); lambda >= 0 {
		return t.instantiateHigherOrder(template, lambda, env)
	}
	n := t.instantiateFields(template, env)
	if !strings.HasPrefix(name, "_") && env[name] == nil {
		return t.addClauses(n)
	}
	args := t.finishArguments(n)
	if env[name] == nil {
		return t.helper(name, args...)
	}
	if f := env[name][0]; f.arity == len(args) {
		return f.call(args)
	}
	return t.wrong("a lambda here takes %d parameters", len(args))
}

// instantiateHigherOrder gives the variables of a template's lambda their types.
func (t *translator) instantiateHigherOrder(template node, at int, env bindings) node {
	name := template.FunctionName()
	nodes := template.Arguments()
	args := lists.Map(slices.Concat(nodes[:at], nodes[at+1:]), func(n node) *expr { return t.finish(t.instantiate(n, env)) })
	like := args
	if name != "invoke" {
		element := t.fill("a[1]", args[0])
		like = []*expr{element, unknown().typed("BIGINT")}
		if name == "list_reduce" { // its total has the type of the start, if there is one
			like = []*expr{append(slices.Clone(args), element)[1], element}
		}
	}
	lambda, _ := t.lambda(nodes[at].Variables(), like, nodes[at].Body(), env)
	return sqltree.Call(name, slices.Insert(sqltree.List(args), at, any(lambda))...)
}

// lambda builds a lambda around a template. Variables are named by their depth, so none captures
// another's uses, and the same expression in SELECT and GROUP BY still comes out the same.
func (t *translator) lambda(names []string, like []*expr, template node, env bindings) (node, *expr) {
	t.depth++
	defer func() { t.depth-- }()
	env = maps.Clone(env)
	variables := make([]string, len(names))
	for i, name := range names {
		variables[i] = "_" + name + strconv.Itoa(t.depth)
		env[name] = []*expr{reference(like[i], variables[i])}
	}
	body := t.finish(t.instantiate(template, env))
	return sqltree.LambdaOf(variables, body), body
}
