package dialect

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

var sqlite = &dialect{
	name:   "sqlite",
	title:  "SQLite",
	syntax: sqltext.Syntax{BracketNames: true, FlatComments: true, StringPrefixes: "x"},
	rules: []tokenRule{
		implicitRecursion, looseJoin, sqliteComma, sqliteIntersect, sqliteIs, sqliteArrow, sqliteHex, sqliteEmptyList,
		replace("||", "^"), // binds tighter than *, as DuckDB's ^ does
		replace("==", "="), replace("NOT INDEXED", ""),
		replace("GLOB", "SIMILAR TO"), replace("NOT GLOB", "NOT SIMILAR TO"),
	},
	verdict: askSQLite,
	calls:   map[string]callRule{"cast": castCall},
	behaviours: behaviours{
		aliasesIn:              aliasRules{where: columnsFirst, groups: columnsFirst, having: columnsFirst, order: columnsFirst},
		defaultSchema:          "main",
		valuesColumn:           "column",
		tagColumns:             tagAffinity,
		stringAliases:          true,
		quotedNamesMayBeText:   true,
		functionsNameTables:    true,
		noDecimals:             true,
		typesPerValue:          true,
		typeAffinity:           true,
		neverRaises:            true,
		rowsCompareByColumn:    true,
		percentPatterns:        true,
		bareColumns:            true,
		distinctSortsByAny:     true,
		subqueriesGiveFirstRow: true,
		setsMatchByAffinity:    true,
		joinsSeeLaterTables:    true,
	},
}

// sqliteComma rewrites LIMIT offset, count, and a comma join, which binds as tightly as any other.
func sqliteComma(l *level) bool {
	switch {
	case l.clause == "FROM" && l.skip(","):
		l.needsOn = true
		return l.put("JOIN")
	case l.clause == "LIMIT" && l.skip(","):
		offset := l.pop(l.starts["LIMIT"] + 1)
		return l.put(l.rewrite(l.take(len(l.in))) + " OFFSET " + offset)
	}
	return false
}

// sqliteIntersect keeps set operators in order from left to right.
func sqliteIntersect(l *level) bool {
	_, union := l.starts["UNION"]
	_, except := l.starts["EXCEPT"]
	if !union && !except || !l.skip("INTERSECT") {
		return false
	}
	delete(l.starts, "UNION")
	delete(l.starts, "EXCEPT")
	return l.put("(" + l.pop(l.starts["SELECT"]) + ") INTERSECT")
}

func sqliteIs(l *level) bool {
	switch {
	case l.skip("ISNULL"):
		return l.putOperand("IS NULL")
	case l.skip("NOTNULL"), l.operand && l.skip("NOT", "NULL"):
		return l.putOperand("IS NOT NULL")
	case !l.skip("IS"):
		return false
	}
	standard, general := "IS", "IS NOT DISTINCT FROM"
	if l.skip("NOT") {
		standard, general = "IS NOT", "IS DISTINCT FROM"
	}
	if l.peek(0).Is("NULL", "TRUE", "FALSE", "DISTINCT") {
		return l.put(standard)
	}
	return l.put(general)
}

func sqliteArrow(l *level) bool {
	if !l.operand || !l.peek(0).Is("->", "->>") {
		return false
	}
	function := map[string]string{"->": "_json_at", "->>": "_value_at"}[l.next().Text]
	return l.putOperand(callOf(function, l.popOperand(), l.rewrite(l.take(1))))
}

func sqliteEmptyList(l *level) bool {
	return l.last.Is("IN") && len(l.peek(0).inner) == 0 && l.skip("(") && l.putOperand("(SELECT NULL WHERE FALSE)")
}

func sqliteHex(l *level) bool {
	digits, hex := strings.CutPrefix(strings.ToLower(l.peek(0).Text), "0x")
	value, err := strconv.ParseUint(digits, 16, 64)
	if !hex || err != nil {
		return false
	}
	l.take(1)
	return l.putOperand(strconv.FormatInt(int64(value), 10))
}

// affinity returns the type that SQLite takes any type name for.
func affinity(name string) string {
	//nolint:misspell // SQLite's spelling
	rules := []string{"integer INT", "text CHAR CLOB TEXT", "blob BLOB", "real REAL FLOA DOUB"}
	for _, rule := range rules {
		words := strings.Fields(rule)
		if slices.ContainsFunc(words[1:], func(part string) bool { return strings.Contains(strings.ToUpper(name), part) }) {
			return words[0]
		}
	}
	return "numeric"
}

// tagAffinity tags the columns of a table whose types do not show their numeric affinity.
func tagAffinity(t *translator, table []string, columns []*column) {
	for _, c := range columns {
		if t.host.IsNumeric(table, c.name) {
			c.value = c.value.tagged("numeric")
		}
	}
}

// modifyTime is _modified(time, modifier) for a constant such as '+3 days' or 'weekday 0'.
func modifyTime(t *translator, args []*expr) *expr {
	modifier := args[1].node.Literal()
	words := strings.Fields(strings.ToLower(modifier))
	if len(words) == 2 && words[0] == "weekday" {
		return t.apply("_next_weekday", args[0], t.string(words[1]))
	}
	if len(words) == 2 {
		if amount, err := strconv.ParseFloat(words[0], 64); err == nil {
			number := t.finish(sqltree.Literal(sqltree.NumericLiteral, strconv.FormatFloat(amount, 'e', -1, 64)))
			if amount == float64(int(amount)) {
				number = t.integer(int(amount))
			}
			return t.apply("_shifted", args[0], number, t.string(strings.TrimSuffix(words[1], "s")))
		}
	}
	if strings.ContainsAny(modifier, "0123456789") {
		return t.unsupported("the date modifier '%s'", modifier)
	}
	return t.fill("CAST(NULL AS TIMESTAMP)")
}

// wholeIf is _whole_if(number, condition), which notes when a DOUBLE is an integer to SQLite.
func wholeIf(_ *translator, args []*expr) *expr {
	c := *args[0]
	c.whole = args[1]
	c.tag = ""
	return &c
}

// isWhole is _is_whole(number).
func isWhole(t *translator, args []*expr) *expr {
	if args[0].whole != nil {
		return args[0].whole
	}
	return t.fill(strconv.FormatBool(t.kind(args[0]) != "float"))
}

// storedNumber is _stored_number(x), for a column of reals in which SQLite stores each whole one as an integer.
func storedNumber(t *translator, args []*expr) *expr {
	whole := *t.fill("a = trunc(a)", args[0].tagged(""))
	number := *args[0]
	whole.fromStorage = true
	number.whole = &whole
	return &number
}
