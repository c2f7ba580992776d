package dialect

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltree"
)

// primitive is a helper of the tables that is written in Go.
type primitive func(t *translator, args []*expr) *expr

// helper runs a name that a template calls: a primitive, a private function of
// the table or, less its underscore, one of the dialect's own functions.
func (t *translator) helper(name string, args ...*expr) *expr {
	if run := primitives[name]; run != nil {
		return run(t, args)
	}
	if t.table.functions[name] == nil {
		name = name[1:]
	}
	return t.apply(name, args...)
}

// apply translates a call of a function in the table.
func (t *translator) apply(name string, args ...*expr) *expr {
	if o := t.choose(name, args); o != nil {
		return t.use(o, args)
	}
	return t.mismatch(name, args)
}

// applyIfAny is apply for a hook that leaves its first argument as it is when no overload fits.
func (t *translator) applyIfAny(name string, args ...*expr) *expr {
	if o := t.firstFit(name, args, false); o != nil {
		return t.use(o, args)
	}
	return args[0]
}

// choose returns the first overload that fits, letting a NULL be of any kind if none does otherwise.
func (t *translator) choose(name string, args []*expr) *overload {
	if o := t.firstFit(name, args, false); o != nil {
		return o
	}
	return t.firstFit(name, args, true)
}

func (t *translator) firstFit(name string, args []*expr, lenient bool) *overload {
	for _, o := range t.table.functions[name] {
		fits := o.takes(len(args)) && (o.role != window || t.clauses.over != nil)
		fits = fits && (!lenient || !strings.HasPrefix(o.body, "error: ")) // a NULL is no evidence of a wrong type
		for i := 0; fits && i < len(args); i++ {
			fits = t.accepts(o.param(i), args[i], lenient)
		}
		if fits {
			return o
		}
	}
	return nil
}

func (t *translator) accepts(p param, arg *expr, lenient bool) bool {
	switch {
	case p.in != nil:
		return slices.Contains(p.in, strings.ReplaceAll(strings.ToLower(arg.node.Literal()), " ", "_"))
	case p.is == nil:
		return arg.call == nil
	case lenient && arg.call == nil && (t.kind(arg) == "null" || t.kind(arg) == ""):
		return true
	}
	return slices.ContainsFunc(p.is, func(condition string) bool { return t.is(arg, condition) })
}

func (t *translator) mismatch(name string, args []*expr) *expr {
	shown := strings.TrimLeft(name, "_")
	needsOver := lists.All(t.table.functions[name], func(o *overload) bool { return o.role == window })
	if needsOver && t.table.functions[name] != nil && t.clauses.over == nil {
		return t.wrong("%s needs an OVER clause", shown)
	}
	for _, o := range t.table.functions[name] {
		for i := 0; o.takes(len(args)) && i < len(args); i++ {
			if _, constant := args[i].literal(); o.param(i).in != nil && !constant {
				return t.unsupported("%s with a computed argument %d", shown, i+1)
			}
		}
	}
	kinds := lists.Map(args, func(e *expr) string {
		if e.node.LiteralKind() == sqltree.StringLiteral {
			return "'" + e.node.Literal() + "'"
		}
		return t.kind(e)
	})
	if slices.Contains(kinds, "") && (t.err != nil || t.missing.found()) {
		return unknown() // the first fault is the one to report
	}
	return t.untranslatable("it has no translation of %s for (%s)", shown, strings.Join(kinds, ", "))
}

// mostNesting bounds templates within templates, which recur once for each argument of the likes of concat.
const mostNesting = 300

func (t *translator) use(o *overload, args []*expr) *expr {
	t.nesting++
	defer func() { t.nesting-- }()
	t.steps++
	if t.steps > t.budget || t.nesting > mostNesting {
		return t.tooLarge()
	}
	if construct, ok := strings.CutPrefix(o.body, "unsupported: "); ok {
		return t.unsupported("%s", construct)
	}
	if message, ok := strings.CutPrefix(o.body, "error: "); ok {
		if slices.ContainsFunc(args, func(e *expr) bool { return t.kind(e) == "" }) {
			return t.untranslatable("%s", message)
		}
		return t.wrong("%s", message)
	}
	args = slices.Clone(args)
	for _, p := range o.params[min(len(args), len(o.params)):] {
		args = append(args, t.fill(p.fallback))
	}
	env := bindings{}
	tag := t.convertArguments(o, args)
	for i, arg := range args {
		env[o.param(i).name] = append(env[o.param(i).name], arg)
	}
	if o.role != scalar { // a lambda cannot hold an aggregate or unnest
		return t.finish(t.instantiate(t.template(o.body), env))
	}
	e := t.expand(t.template(o.body), env)
	if tag != "" {
		return e.tagged(tag)
	}
	return e
}

// convertArguments converts args in place, and returns the tag that the result inherits from them.
func (t *translator) convertArguments(o *overload, args []*expr) string {
	var same []*expr
	for i, arg := range args {
		if kind := o.param(i).kind; kind == "same" {
			same = append(same, arg)
		} else if kind != "" {
			args[i] = t.convert(arg, kind)
		}
	}
	same, tag := t.unify(same)
	for i := range args {
		if o.param(i).kind == "same" {
			args[i] = same[0]
			same = same[1:]
		}
	}
	return tag
}
