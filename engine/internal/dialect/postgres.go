package dialect

import (
	"cmp"
	"strings"

	"github.com/assay-eval/assay/engine/sqltext"
)

var postgres = &dialect{
	name:   "postgres",
	title:  "PostgreSQL",
	syntax: sqltext.Syntax{DollarStrings: true, LongOperators: true, QuotedBodies: true, StringPrefixes: "ebxn"},
	rules: []tokenRule{
		backticks(`"name"`), postgresLiteral, typedLiteral, postgresArray, postgresPostfix, postgresOperator,
		quantifiedArray, postgresLimit, forwardReference, groupingSets,
		replace("AT TIME ZONE", "AT TIME ZONE"), replace("WITH ORDINALITY", "WITH ORDINALITY"),
		replace("BETWEEN ASYMMETRIC", "BETWEEN"), replace("GROUP BY ALL", "GROUP BY"), replace("ONLY", ""),
		replace("~~", "LIKE"), replace("!~~", "NOT LIKE"), replace("~~*", "ILIKE"), replace("!~~*", "NOT ILIKE"),
		replace("ISNULL", "IS NULL"), replace("NOTNULL", "IS NOT NULL"),
	},
	calls: map[string]callRule{
		"cast": postgresCast, "extract": postgresExtract, "trim": postgresTrim, "substring": postgresSubstring,
		"position": wordsCall("IN"), "overlay": wordsCall("PLACING", "FROM", "FOR"), "row": rowCall,
		"make_interval": makeIntervalCall, "count": countCall,
	},
	treeRules: []treeRule{operatorCall, quantifiedTest, sortedDistinct},
	behaviours: behaviours{
		aliasesIn:            aliasRules{groups: columnsFirst},
		defaultSchema:        "public",
		valuesColumn:         "column",
		tagColumns:           tagNumbers,
		tablesAreValues:      true,
		itemsNamedByFunction: true,
		functionsNameTables:  true,
		tablesNameColumns:    true,
		untypedStrings:       true,
		rowsCompareByColumn:  true,
		nullsAreGreatest:     true,
		keysCoverColumns:     true,
		distinctOnLeadsOrder: true,
		generatorsAreValues:  true,
		sharedColumnsFirst:   true,
	},
}

// postgresPostfix rewrites what follows an operand: a cast, a subscript or a slice.
func postgresPostfix(l *level) bool {
	switch {
	case !l.operand:
		return false
	case l.skip("::"):
		value := l.popOperand()
		return l.putOperand(castText("cast", value, l.postgresType()))
	case !l.at("["):
		return false
	}
	bounds := l.rewriteAll(split(l.next().inner, ":"))
	if len(bounds) == 1 {
		return l.putOperand(callOf("_subscript", l.popOperand(), bounds[0]))
	}
	return l.putOperand(callOf("_slice", l.popOperand(), cmp.Or(bounds[0], "1"), cmp.Or(bounds[1], "2147483647")))
}

// otherOperators all bind as || does, from left to right.
var otherOperators = strings.Fields("~ ~* !~ !~* -> ->> #> #>> @> <@ && ? ?| ?& ^@ & | # << >>")

// postgresOperator writes a ~ b as a || _operator('~') || b, so that DuckDB's
// parser binds it as PostgreSQL's does. operatorCall makes one call of it again.
func postgresOperator(l *level) bool {
	if !l.peek(0).Is(otherOperators...) {
		return false
	}
	return l.put("|| " + callOf("_operator", sqltext.QuoteValue(l.next().Text)) + " ||")
}

func postgresArray(l *level) bool {
	return l.at("ARRAY", "[") && l.putOperand(callOf("array", l.rewrite(l.take(2)[1].inner)))
}

// quantifiedArray marks ANY (array) and ALL (array). With a subquery, DuckDB's own mean the same.
func quantifiedArray(l *level) bool {
	if !l.peek(0).Is("ANY", "SOME", "ALL") || !l.peek(1).Is("(") || l.last.Is("UNION", "INTERSECT", "EXCEPT") {
		return false
	}
	if inside := l.peek(1).inner; l.peek(1).isQuery() && (!inside[0].Is("(") || indexOf(inside, "::") < 0) {
		return false
	}
	return l.putQuantifier("_some", "_every")
}

// postgresLimit rewrites LIMIT ALL, OFFSET n ROWS and FETCH FIRST n ROWS ONLY or WITH TIES.
func postgresLimit(l *level) bool {
	switch {
	case l.skip("LIMIT", "ALL"):
		return true
	case l.clause == "OFFSET" && l.peek(0).Is("ROW", "ROWS") && !l.peek(1).Is("("):
		l.take(1)
		return true
	case !l.skip("FETCH"):
		return false
	}
	l.take(1) // FIRST or NEXT
	count := "1"
	if length := indexOf(l.in, "ROW", "ROWS"); length > 0 {
		count = l.rewrite(l.take(length))
	}
	l.take(1)
	if l.skip("WITH", "TIES") {
		count = callOf("_top", count, "false", "true")
	}
	return l.putOperand("LIMIT " + count)
}

// forwardReference refuses a part of WITH RECURSIVE that reads a later one, which DuckDB would look for among the tables.
func forwardReference(l *level) bool {
	if !l.at("WITH", "RECURSIVE") {
		return false
	}
	var earlier []item
	for _, part := range split(l.in[2:max(indexOf(l.in, "SELECT"), 2)], ",") {
		if len(part) > 0 && readsTable(earlier, part[0].Name()) {
			l.unsupported("a part of WITH RECURSIVE that reads a later one")
		}
		earlier = append(earlier, part...)
	}
	return false
}

func postgresExtract(l *level, name string, args []item) string {
	if len(args) < 3 || !args[1].Is("FROM") {
		return ""
	}
	return callOf(name, sqltext.QuoteValue(strings.Trim(args[0].Name(), "'")), l.rewrite(args[2:]))
}

// postgresTrim also takes TRIM(LEADING text), with no FROM.
func postgresTrim(l *level, name string, args []item) string {
	if len(args) > 1 && args[0].Is("BOTH", "LEADING", "TRAILING") && indexOf(args, "FROM") < 0 {
		return callOf("_trim_"+strings.ToLower(args[0].Text), l.rewrite(args[1:]))
	}
	return trimCall(l, name, args)
}

// postgresSubstring rewrites SUBSTRING(text FROM start FOR length), in which either part may be left out or come first.
func postgresSubstring(l *level, name string, args []item) string {
	from, length := indexOf(args, "FROM"), indexOf(args, "FOR")
	parts := split(args, "FROM", "FOR")
	switch {
	case len(parts) == 1:
		return ""
	case from < 0:
		return callOf(name, l.rewrite(parts[0]), "1", l.rewrite(parts[1]))
	case length >= 0 && length < from:
		parts[1], parts[2] = parts[2], parts[1]
	}
	return callOf(name, l.rewriteAll(parts)...)
}

func countCall(l *level, _ string, args []item) string {
	if len(args) == 0 {
		l.wrong("count needs * or an argument")
	}
	return ""
}

func rowCall(l *level, _ string, args []item) string {
	if indexOf(args, ",") < 0 {
		l.unsupported("a ROW of fewer than two values")
	}
	return "(" + l.rewrite(args) + ")"
}

// makeIntervalCall puts named arguments, as in make_interval(days => 7), in their places.
func makeIntervalCall(l *level, name string, args []item) string {
	if indexOf(args, "=>", ":=") < 0 {
		return ""
	}
	places := map[string]int{"years": 0, "months": 1, "weeks": 2, "days": 3, "hours": 4, "mins": 5, "secs": 6}
	values := strings.Fields(strings.Repeat("0 ", len(places)))
	for place, argument := range split(args, ",") {
		known := place < len(places)
		if len(argument) > 2 && argument[1].Is("=>", ":=") {
			place, known = places[strings.ToLower(argument[0].Name())]
			argument = argument[2:]
		}
		if !known {
			l.wrong("%s takes only years, months, weeks, days, hours, mins and secs", name)
			return "NULL"
		}
		values[place] = l.rewrite(argument)
	}
	return callOf(name, values...)
}
