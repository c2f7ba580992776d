package dialect

import (
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
)

var databricks = &dialect{
	name:   "databricks",
	title:  "Databricks SQL",
	syntax: sqltext.Syntax{BackslashEscapes: true, DoubleQuotedStrings: true, StringPrefixes: "rx"},
	rules: []tokenRule{
		unevenOperators([2]string{"|", "&"}, [2]string{"|", "^"}, [2]string{"^", "&"}, [2]string{"&", "<<"},
			[2]string{"&", ">>"}, [2]string{"|", "<<"}, [2]string{"||", "+"}, [2]string{"||", "-"}),
		looseJoin, sparkLiteral, sparkInterval, sparkPostfix, sparkLambda, sparkLikeList, sparkGrouping, sparkValues,
		lateralView, starExcept,
		replace("==", "="), replace("<=>", "IS NOT DISTINCT FROM"),
		replace("! >", "<="), replace("! <", ">="), replace("!", "NOT"),
		replace("^", "&&"), // binds as loosely as & and | do
		sparkMinus, replace("LEFT SEMI", "SEMI"), replace("LEFT ANTI", "ANTI"), replace("DIV", "//"),
		replace("RLIKE", "SIMILAR TO"), replace("NOT RLIKE", "NOT SIMILAR TO"),
		replace("REGEXP", "SIMILAR TO"), replace("NOT REGEXP", "NOT SIMILAR TO"),
	},
	calls: map[string]callRule{
		"cast": castCall, "try_cast": castCall, "trim": trimCall, "extract": extractCall, "struct": structCall,
		"substring": wordsCall("FROM", "FOR"), "substr": wordsCall("FROM", "FOR"), "position": wordsCall("IN"),
		"overlay": wordsCall("PLACING", "FROM", "FOR"),
		"dateadd": sparkUnitCall, "date_add": sparkUnitCall, "timestampadd": sparkUnitCall,
		"datediff": sparkUnitCall, "date_diff": sparkUnitCall, "timestampdiff": sparkUnitCall, "timediff": sparkUnitCall,
	},
	behaviours: behaviours{
		aliasesIn:               aliasRules{items: columnsFirst, groups: columnsFirst, having: aliasesFirst, order: aliasesFirst},
		defaultSchema:           "default",
		valuesColumn:            "col",
		itemsNamedByText:        true,
		noEmptyTotals:           true,
		ranksNeedOrder:          true,
		sharedColumnsFirst:      true,
		sharedColumnsLeadTables: true,
	},
}

// sparkPostfix rewrites what follows an operand: a subscript, a field, a cast or a JSON path.
func sparkPostfix(l *level) bool {
	switch {
	case !l.operand:
		return false
	case l.at("["):
		return l.putOperand(callOf("_subscript", l.popOperand(), l.rewrite(l.next().inner)))
	case l.at(".") && l.peek(1).IsName():
		return l.putOperand(callOf("_field", l.popOperand(), sqltext.QuoteValue(l.take(2)[1].Name())))
	case l.skip("::"):
		return l.putOperand(castText("cast", l.popOperand(), l.spelling(l.take(l.typeLength()))))
	case l.skip("?", "::"):
		return l.putOperand(castText("try_cast", l.popOperand(), l.spelling(l.take(l.typeLength()))))
	case l.skip(":"):
		return l.putOperand(l.jsonPath(l.popOperand()))
	}
	return false
}

func (l *level) typeLength() int {
	switch {
	case l.peek(1).Is("("):
		return 2
	case !l.peek(0).Is("ARRAY", "MAP", "STRUCT"):
		return 1
	}
	length, depth := 2, 1
	for ; depth > 0 && length < len(l.in); length++ {
		depth += strings.Count(l.in[length].Text, "<") - strings.Count(l.in[length].Text, ">")
	}
	return length
}

// jsonPath rewrites the path in column:a.b[0]['c']. Only a name in brackets is matched by case.
func (l *level) jsonPath(sql string) string {
	for first := true; ; first = false {
		switch {
		case l.at("[") && len(l.peek(0).inner) == 1 && l.peek(0).inner[0].Is("*"):
			l.take(1)
			l.unsupported("[*] in a JSON path")
		case l.at("["):
			sql = callOf("_json_at", sql, l.rewrite(l.next().inner))
		case first && l.peek(0).IsName(), l.peek(1).IsName() && l.skip("."):
			sql = callOf("_json_field", sql, sqltext.QuoteValue(strings.ToLower(l.next().Name())))
		default:
			return callOf("_json_text", sql)
		}
	}
}

// sparkLambda writes x -> body in DuckDB's way, in which the body runs to the end of the argument.
func sparkLambda(l *level) bool {
	if !l.peek(1).Is("->") {
		return false
	}
	variables := l.take(2)[:1]
	if variables[0].Is("(") {
		variables = variables[0].inner
	}
	return l.put("lambda " + l.rewrite(variables) + ":")
}

func sparkLikeList(l *level) bool {
	if l.last.Is("=", "<", ">", "<=", ">=", "<>", "!=") && l.peek(0).Is("ANY", "SOME", "ALL") && l.peek(1).isQuery() {
		l.wrong("syntax error: %s cannot compare with %s of a subquery", l.title, l.peek(0).Text)
	}
	if !l.last.Is("LIKE", "ILIKE") || !l.peek(0).Is("ANY", "SOME", "ALL") || !l.peek(1).Is("(") {
		return false
	}
	return l.putQuantifier("_any", "_all")
}

// sparkGrouping rewrites GROUP BY a, b followed by WITH ROLLUP, WITH CUBE or GROUPING SETS.
func sparkGrouping(l *level) bool {
	if l.clause == "GROUP" && l.operand && l.at("GROUPING", "SETS") {
		sets := l.rewrite(l.peek(2).inner)
		for key := range strings.SplitSeq(l.pop(l.starts["GROUP"]+2), " , ") {
			if !strings.Contains(sets, key) {
				l.unsupported("a key of GROUP BY that is in none of its GROUPING SETS")
			}
		}
	}
	return withRollup(l) || groupingSets(l)
}

// sparkValues puts brackets around FROM VALUES (1), (2).
func sparkValues(l *level) bool {
	if !l.at("VALUES") || !l.atKeyword() || l.clause != "FROM" && len(l.out) > 0 {
		return false
	}
	var rows []string
	for more := l.skip("VALUES"); more; more = l.skip(",") {
		length := 1
		if l.at("-") || l.peek(0).IsName() && (l.peek(1).Is("(") || l.peek(1).Kind == sqltext.String) {
			length = 2
		}
		row := l.take(length)
		if len(row) == 1 && row[0].Is("(") {
			row = row[0].inner
		}
		rows = append(rows, "("+l.rewrite(row)+")")
	}
	values := "(VALUES " + strings.Join(rows, ", ") + ")"
	if l.clause != "FROM" {
		values = "SELECT * FROM " + values
	}
	return l.putOperand(values)
}

// lateralView rewrites LATERAL VIEW [OUTER] explode(x) [table] [AS] a, b as a join.
func lateralView(l *level) bool {
	if !l.skip("LATERAL", "VIEW") {
		return false
	}
	outer := l.skip("OUTER")
	name := strings.ToLower(l.next().Name())
	if outer && l.table.functions[name+"_outer"] != nil {
		name += "_outer"
	}
	sql := ", " + callOf(name, l.rewrite(l.next().inner))
	table := "_view" + strconv.Itoa(len(l.out))
	if !l.atKeyword() {
		table = l.next().Name()
	}
	var columns []string
	for more := l.skip("AS") || l.peek(0).IsName() && !l.atKeyword(); more; more = l.skip(",") {
		columns = append(columns, l.next().Name())
	}
	sql += " AS " + sqltext.QuoteName(table)
	if columns != nil {
		sql += "(" + sqltext.QuoteNames(columns) + ")"
	}
	return l.putOperand(sql)
}

func sparkMinus(l *level) bool {
	return l.at("MINUS") && l.atKeyword() && l.skip("MINUS") && l.put("EXCEPT")
}

func starExcept(l *level) bool {
	return l.at("*", "EXCEPT", "(") && !l.peek(2).isQuery() && l.skip("*", "EXCEPT") && l.put("* EXCLUDE")
}

// wordsCall rewrites a call whose arguments words may separate, as in SUBSTRING(a FROM 1 FOR 2).
func wordsCall(separators ...string) callRule {
	return func(l *level, name string, args []item) string {
		if indexOf(args, ",") >= 0 {
			return ""
		}
		return callOf(name, l.rewriteAll(split(args, separators...))...)
	}
}

func extractCall(l *level, _ string, args []item) string {
	if len(args) < 3 || !args[1].Is("FROM") {
		return ""
	}
	return callOf("date_part", sqltext.QuoteValue(strings.Trim(args[0].Text, "'")), l.rewrite(args[2:]))
}

func structCall(l *level, name string, args []item) string {
	return callOf(name, lists.Map(split(args, ","), func(field []item) string {
		if n := len(field) - 2; n > 0 && field[n].Is("AS") {
			return sqltext.QuoteName(field[n+1].Name()) + " := " + l.rewrite(field[:n])
		}
		return l.rewrite(field)
	})...)
}

// sparkUnitCall leaves the forms with two arguments, which have no unit.
func sparkUnitCall(l *level, name string, args []item) string {
	if len(split(args, ",")) != 3 {
		return ""
	}
	if args[0].Kind == sqltext.String {
		l.wrong("%s takes its unit without quotes", name)
	}
	return unitCall(l, name, args)
}
