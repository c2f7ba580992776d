package dialect

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltext"
)

var (
	clauseWords = strings.Fields("SELECT FROM WHERE GROUP HAVING QUALIFY WINDOW ORDER LIMIT OFFSET UNION INTERSECT EXCEPT MINUS")
	joinWords   = strings.Fields("JOIN INNER LEFT RIGHT FULL CROSS NATURAL OUTER SEMI ANTI ,")
)

// track notes where clauses start, and ends a join that has no condition.
func (l *level) track() {
	word := l.peek(0)
	switch {
	case word.Is(clauseWords...) && l.atKeyword() && !l.last.Is("DISTINCT"):
		l.closeJoin()
		l.clause = strings.ToUpper(word.Text)
		if _, seen := l.starts[l.clause]; !seen || l.clause != "SELECT" {
			l.starts[l.clause] = len(l.out)
		}
	case word.Is("ON", "USING"):
		l.needsOn = false
	case word.Is(joinWords...), l.at("LATERAL", "VIEW"):
		l.closeJoin()
	}
}

func (l *level) closeJoin() {
	if l.needsOn {
		l.needsOn = false
		l.putOperand("ON TRUE")
	}
}

// looseJoin lets any join but a natural one have a condition or go without.
func looseJoin(l *level) bool {
	if !l.skip("CROSS", "JOIN") && !l.skip("JOIN") {
		return false
	}
	lastWords := l.out[max(0, len(l.out)-3):]
	l.needsOn = !slices.ContainsFunc(lastWords, func(sql string) bool { return strings.EqualFold(sql, "NATURAL") })
	return l.put("JOIN")
}

const mostItems = 10_000

// selectClause writes a select list, with a marker before each item that holds its spelling.
func (l *level) selectClause() bool {
	if !l.skip("SELECT") {
		return false
	}
	l.put("SELECT")
	if !l.skip("ALL") && l.skip("DISTINCT") {
		l.put("DISTINCT")
	}
	if l.last.Is("DISTINCT") && l.skip("ON") {
		l.put("ON " + l.enclosed(l.next()))
	}
	var items []string
	if l.at("TOP") && l.atKeyword() {
		items = append(items, l.topMarker())
	}
	parts := split(l.take(l.selectListLength()), ",")
	if len(parts) > mostItems {
		l.fail(fault.Refuse("a select list has more than %d items", mostItems))
	}
	for _, part := range parts {
		items = append(items, callOf("_label", sqltext.QuoteValue(label(l.spelling(part)))), l.selectItem(part))
	}
	return l.putOperand(strings.Join(items, ", "))
}

// label shortens a spelling, so that nested subqueries do not repeat their text at every level.
func label(spelling string) string {
	const most = 200
	return strings.Join(strings.Fields(strings.ToValidUTF8(spelling[:min(len(spelling), most)], "")), " ")
}

func (l *level) selectListLength() int {
	for i := 1; i < len(l.in); i++ {
		word, before := l.in[i], l.in[i-1]
		switch {
		case !word.Is(clauseWords...) && !word.Is("OPTION", "FOR"), before.Is(".", "WITHIN", "DISTINCT", ":", "::"):
		case word.Is("EXCEPT") && before.Is("*") && !l.peek(i+1).isQuery():
		default:
			return i
		}
	}
	return len(l.in)
}

// aliasSeparator joins the several aliases of a generator, as in posexplode(x) AS (n, item).
const aliasSeparator = "\x1f"

func (l *level) selectItem(items []item) string {
	n := len(items) - 1
	if n < 1 {
		return l.rewrite(items)
	}
	last, before := items[n], items[n-1]
	followsOperand := before.Kind != sqltext.Symbol && !l.isKeyword(before.Text) || before.Is("(", "END", "NULL")
	if before.Is("AS") {
		n--
	}
	switch {
	case l.assignedAliases && n > 1 && items[1].Is("=") && (items[0].Kind == sqltext.Name || items[0].Kind == sqltext.String):
		return l.rewrite(items[2:]) + l.alias(items[0])
	case last.Is("(") && before.Is("AS"):
		names := lists.Map(split(last.inner, ","), func(name []item) string { return strings.Trim(l.spelling(name), "`") })
		return l.rewrite(items[:n]) + " AS " + sqltext.QuoteName(strings.Join(names, aliasSeparator))
	case last.Kind == sqltext.String && l.stringAliases && (followsOperand || before.Is("AS")):
		return l.rewrite(items[:n]) + l.alias(last)
	}
	return l.rewrite(items)
}

func (l *level) alias(i item) string {
	name := i.Name()
	if i.Kind == sqltext.String {
		name, _ = l.stringValue(i)
	}
	return " AS " + sqltext.QuoteName(name)
}

// implicitRecursion adds the RECURSIVE that T-SQL and SQLite do without.
func implicitRecursion(l *level) bool {
	if len(l.out) > 0 || !l.at("WITH") || l.peek(1).Is("RECURSIVE") {
		return false
	}
	l.take(1)
	for _, cte := range split(l.in[:max(indexOf(l.in, "SELECT"), 0)], ",") {
		if len(cte) > 0 && readsTable(cte[len(cte)-1].inner, cte[0].Name()) {
			return l.put("WITH RECURSIVE")
		}
	}
	return l.put("WITH")
}

func readsTable(items []item, name string) bool {
	for i, next := range items {
		isTable := i > 0 && items[i-1].Is("FROM", "JOIN", ",")
		if isTable && next.Names(name) || readsTable(next.inner, name) {
			return true
		}
	}
	return false
}

// unevenOperators refuses a run of operators that the dialect and DuckDB would bind in different orders.
func unevenOperators(pairs ...[2]string) tokenRule {
	return func(l *level) bool {
		for _, pair := range pairs {
			if !l.at(pair[0]) || !l.operand {
				continue
			}
			for i := 1; i < len(l.in) && !l.in[i].Is(pair[0], ",", "=", "<", ">", "<=", ">=", "<>", "!="); i++ {
				if l.in[i].Is(pair[1]) && i > 1 {
					l.unsupported("%s followed by %s without brackets", pair[0], pair[1])
				} else if l.isKeyword(l.in[i].Text) {
					break
				}
			}
		}
		return false
	}
}

// withRollup rewrites GROUP BY a, b WITH ROLLUP, and WITH CUBE.
func withRollup(l *level) bool {
	if l.clause != "GROUP" || !l.at("WITH") || !l.peek(1).Is("ROLLUP", "CUBE") {
		return false
	}
	function := l.take(2)[1].Text
	keys := l.pop(min(l.starts["GROUP"]+2, len(l.out)))
	return l.putOperand(function + "(" + keys + ")")
}

// groupingSets keeps GROUPING from being taken for the function.
var groupingSets = replace("GROUPING SETS", "GROUPING SETS")
