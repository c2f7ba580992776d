package dialect

import (
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
)

// callRule rewrites a call whose arguments have a syntax of their own. It returns "" for an ordinary one.
type callRule func(l *level, name string, args []item) string

// name writes a dotted name, or a call.
func (l *level) name() {
	isAlias := l.operand || l.last.Is("AS")
	first := l.peek(0)
	path := []string{l.next().Name()}
	for l.at(".") && (l.peek(1).IsName() || l.peek(1).Is(".")) {
		l.take(1)
		if l.skip(".") { // catalog..table
			path = append(path, l.defaultSchema)
		}
		path = append(path, l.next().Name())
	}
	definesCTE := l.peek(1).Is("AS") && (l.peek(2).isQuery() || l.peek(2).Is("NOT", "MATERIALIZED"))
	switch {
	case l.at("(") && !isAlias && !definesCTE && !l.atNoLock():
		l.putOperand(l.callText(path))
	case l.at(".", "*"): // DuckDB takes only the table's own name here
		l.putOperand(sqltext.QuoteName(path[len(path)-1]))
	case l.quotedNamesMayBeText && first.Text[0] == '"':
		l.putOperand("\t" + sqltext.QuoteName(path...)) // see isDoubleQuoted
	default:
		l.putOperand(sqltext.QuoteName(path...))
	}
}

// isDoubleQuoted reports whether a name would be a string if no column has it.
// Such a name follows a tab, which no other does.
func (t *translator) isDoubleQuoted(name node) bool {
	at := name.Location()
	return at > 0 && at < len(t.rewritten) && t.rewritten[at-1] == '\t'
}

func (l *level) callText(path []string) string {
	name := strings.ToLower(path[len(path)-1])
	args := l.next().inner
	if rule := l.calls[name]; rule != nil && len(path) == 1 {
		if sql := rule(l, name, args); sql != "" {
			return sql
		}
	}
	if len(args) == 1 && args[0].Is("*") && !strings.HasPrefix(name, "count") { // which DuckDB's parser would drop
		l.untranslatable("it cannot give * to %s", name)
	}
	if len(args) > 1 && args[0].Is("ALL") {
		args = args[1:]
	}
	n := len(args) - 2
	if n > 0 && args[n].Is("IGNORE", "RESPECT") && args[n+1].Is("NULLS") {
		if args[n].Is("IGNORE") {
			name += ignoringNulls
		}
		args = args[:n]
	} else if l.skip("IGNORE", "NULLS") {
		name += ignoringNulls
	}
	l.skip("RESPECT", "NULLS")
	sql := l.rewrite(args)
	if l.skip("WITHIN", "GROUP") {
		order := l.next().inner
		if l.table.functions[name+"_within"] == nil {
			sql += " " + l.rewrite(order)
		} else {
			name += "_within"
			sql = l.sortArguments(order, sql)
		}
	}
	path[len(path)-1] = mark + name
	return sqltext.QuoteName(path...) + "(" + sql + ")"
}

// ignoringNulls is added to the name of a function in the table.
const ignoringNulls = "_ignore_nulls"

// sortArguments turns WITHIN GROUP (ORDER BY x DESC) into the first arguments x, 'desc'.
func (l *level) sortArguments(order []item, others string) string {
	key := order[min(2, len(order)):]
	direction := "'asc'"
	if at := indexOf(key, "ASC", "DESC"); at > 0 {
		direction = sqltext.QuoteValue(key[at].Text)
		key = key[:at]
	}
	return strings.TrimSuffix(l.rewrite(key)+", "+direction+", "+others, ", ")
}

// callOf writes a call of a function of the table.
func callOf(name string, args ...string) string {
	if !strings.HasPrefix(name, "_") {
		name = mark + name
	}
	return sqltext.QuoteName(name) + "(" + strings.Join(args, ", ") + ")"
}

// putQuantifier writes ANY (…) or ALL (…) as a call of one of two functions.
func (l *level) putQuantifier(function, forAll string) bool {
	if l.next().Is("ALL") {
		function = forAll
	}
	return l.putOperand(callOf(function, l.rewrite(l.next().inner)))
}

func (l *level) rewriteAll(parts [][]item) []string { return lists.Map(parts, l.rewrite) }

// castRule rewrites CAST(value AS type), given how to write it once its value is rewritten.
func castRule(write func(l *level, function, value string, typ []item) string) callRule {
	return func(l *level, name string, args []item) string {
		parts := split(args, "AS")
		if len(parts) != 2 {
			l.untranslatable("it cannot read this %s", name)
			return "NULL"
		}
		return write(l, name, l.rewrite(parts[0]), parts[1])
	}
}

var castCall = castRule(func(l *level, function, value string, typ []item) string {
	return castText(function, value, l.spelling(typ))
})

func castText(function, value, typ string) string {
	keyword := "CAST"
	if strings.HasPrefix(function, "try_") {
		keyword = "TRY_CAST"
	}
	return keyword + "(" + value + " AS " + sqltext.QuoteName(mark+typ) + ")"
}

// trimCall rewrites TRIM([BOTH | LEADING | TRAILING] [characters] FROM text).
func trimCall(l *level, _ string, args []item) string {
	parts := split(args, "FROM")
	if len(parts) != 2 {
		return ""
	}
	function := "_trim_both"
	characters := parts[0]
	if len(characters) > 0 && characters[0].Is("BOTH", "LEADING", "TRAILING") {
		function = "_trim_" + strings.ToLower(characters[0].Text)
		characters = characters[1:]
	}
	if len(characters) == 0 {
		return callOf(function, l.rewrite(parts[1]))
	}
	return callOf(function, l.rewrite(parts[1]), l.rewrite(characters))
}

// unitCall rewrites a call whose first argument is a unit of time, written as a bare word.
func unitCall(l *level, name string, args []item) string {
	parts := split(args, ",")
	if len(parts[0]) != 1 || !parts[0][0].IsName() {
		return ""
	}
	unit := l.table.entries["units"][strings.ToLower(parts[0][0].Name())]
	if unit == "" {
		l.wrong("%s has no unit %s", name, parts[0][0].Name())
	}
	return callOf(name, append([]string{sqltext.QuoteValue(unit)}, l.rewriteAll(parts[1:])...)...)
}
