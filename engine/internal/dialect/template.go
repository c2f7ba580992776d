package dialect

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// bindings gives the names in a template their values. Only a variadic parameter has several.
type bindings map[string][]*expr

// smallSize is the most nodes of an argument that a template may repeat.
const smallSize = 12

var parsedTemplates memo[node]

// parsed returns the tree of one of our own queries, which callers must not change.
func (t *translator) parsed(sql string) node {
	n, err := parsedTemplates.get(sql, func() (node, error) { return t.host.Parse(t.ctx, sql) })
	if err != nil {
		t.fail(t.blame(err))
		return node{"select_list": []any{unknown().node}}
	}
	return n
}

func (t *translator) template(sql string) node {
	return t.parsed("SELECT " + sql).Nodes("select_list")[0]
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
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(env)), func(name string) bool { return len(env[name]) != 1 })
	loose := slices.ContainsFunc(names, func(name string) bool { return env[name][0].whole != nil })
	needed := func(name string) bool { return needsVariable(env[name][0], uses[name], loose) }
	if !slices.ContainsFunc(names, needed) {
		return t.finish(t.instantiate(template, env))
	}
	// What cannot stand inside the lambda must then be its argument too.
	names = slices.DeleteFunc(names, func(name string) bool {
		e := env[name][0]
		return !needed(name) && (uses[name] == 0 || !e.queries && !e.spansRows)
	})
	args := mapped(names, func(name string) *expr { return env[name][0] })
	lambda, body := t.lambda(names, args, template, env)
	return t.finish(functionNode("invoke", append([]any{lambda}, anys(args)...))).like(body)
}

// insideLambda is the weight of a use inside a lambda or TRY, where no subquery or aggregate may stand.
const insideLambda = 1 << 16

// needsVariable reports whether an argument must be computed once, in a lambda.
// A large one is still repeated beside a number that may be whole in SQLite, as a lambda would lose that test.
func needsVariable(e *expr, uses int, loose bool) bool {
	switch {
	case e.call != nil || e.node.Text("class") == "COLUMN_REF":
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
		if v.Text("class") == "LAMBDA" || v.Text("type") == "OPERATOR_TRY" {
			weight = insideLambda
		}
		uses[variableName(v)] += weight
		for _, item := range v {
			countUses(item, weight, uses)
		}
	}
}

func variableName(n node) string {
	if names := n.Texts("column_names"); len(names) == 1 {
		return names[0]
	}
	return ""
}

func (t *translator) instantiate(v any, env bindings) any {
	switch v := v.(type) {
	case []any:
		return t.instantiateList(v, env)
	case node:
		if values := env[variableName(v)]; len(values) > 0 {
			return values[0]
		}
		if v.Text("class") == "FUNCTION" {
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
		if values := env[variableName(n)]; len(values) > 1 {
			out = append(out, anys(values)...)
		} else if values := env[variableName(n.Node("expression"))]; len(values) > 1 {
			out = append(out, argumentNodes(anys(values))...)
		} else {
			out = append(out, t.instantiate(item, env))
		}
	}
	return out
}

func (t *translator) instantiateCall(template node, env bindings) any {
	name := template.Text("function_name")
	var args []*expr
	if lambda := slices.IndexFunc(arguments(template), isLambda); lambda >= 0 {
		return t.instantiateHigherOrder(template, lambda, env)
	}
	n := t.instantiateFields(template, env)
	if !strings.HasPrefix(name, "_") && env[name] == nil {
		return t.addClauses(n)
	}
	for _, argument := range n.Nodes("arguments") {
		args = append(args, t.finish(argument["expression"]))
	}
	if env[name] == nil {
		return t.helper(name, args...)
	}
	if f := env[name][0]; f.arity == len(args) {
		return f.call(args)
	}
	return t.wrong("a lambda here takes %d parameters", len(args))
}

func isLambda(n node) bool { return n.Text("class") == "LAMBDA" }

// instantiateHigherOrder gives the variables of a template's lambda their types.
func (t *translator) instantiateHigherOrder(template node, at int, env bindings) node {
	name := template.Text("function_name")
	nodes := arguments(template)
	args := mapped(slices.Delete(slices.Clone(nodes), at, at+1), func(n node) *expr { return t.finish(t.instantiate(n, env)) })
	like := args
	if name != "invoke" {
		element := t.fill("a[1]", args[0])
		like = []*expr{element, unknown().typed("BIGINT")}
		if name == "list_reduce" { // its total has the type of the start, if there is one
			like = []*expr{append(slices.Clone(args), element)[1], element}
		}
	}
	lambda, _ := t.lambda(lambdaVariables(nodes[at]), like, nodes[at].Node("expr"), env)
	return functionNode(name, slices.Insert(anys(args), at, any(lambda)))
}

func lambdaVariables(lambda node) []string {
	if name := variableName(lambda.Node("lhs")); name != "" {
		return []string{name}
	}
	return mapped(arguments(lambda.Node("lhs")), variableName)
}

// lambda builds a lambda around a template. Variables are named by their depth, so none captures
// another's uses, and the same expression in SELECT and GROUP BY still comes out the same.
func (t *translator) lambda(names []string, like []*expr, template node, env bindings) (node, *expr) {
	t.depth++
	defer func() { t.depth-- }()
	env = maps.Clone(env)
	variables := make([]any, len(names))
	for i, name := range names {
		variable := "_" + name + strconv.Itoa(t.depth)
		variables[i] = columnNode(variable)
		env[name] = []*expr{reference(like[i], variable)}
	}
	head := variables[0]
	if len(variables) > 1 {
		head = functionNode("row", variables)
	}
	body := t.finish(t.instantiate(template, env))
	return node{"class": "LAMBDA", "type": "LAMBDA", "syntax_type": "LAMBDA_KEYWORD", "lhs": head, "expr": body}, body
}

func functionNode(name string, args []any) node {
	return node{
		"class": "FUNCTION", "type": "FUNCTION", "function_name": name, "qualified_name": node{"path": []any{name}},
		"arguments": argumentNodes(args), "order_bys": orderNode(nil),
	}
}

func orderNode(orders []any) node {
	return node{"type": "ORDER_MODIFIER", "orders": append([]any{}, orders...)}
}

func argumentNodes(args []any) []any {
	return mapped(args, func(arg any) any { return node{"name": "", "expression": arg} })
}

// arguments returns the untranslated arguments of a call.
func arguments(call node) []node {
	return mapped(call.Nodes("arguments"), func(n node) node { return n.Node("expression") })
}
