package dialect

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine/internal/sqltext"
)

var tsql = &dialect{
	name:   "tsql",
	title:  "T-SQL",
	syntax: sqltext.Syntax{BracketNames: true, StringPrefixes: "n"},
	rules: []tokenRule{
		unevenOperators([2]string{"&", "+"}, [2]string{"&", "-"}, [2]string{"|", "+"}, [2]string{"|", "-"}, [2]string{"^", "+"}, [2]string{"^", "-"}),
		tsqlHints, implicitRecursion, tsqlApply, withRollup, tsqlLiteral,
		groupingSets, replace("! >", "<="), replace("! <", ">="), replace("^", "&&"),
	},
	calls: map[string]callRule{
		"cast": castCall, "try_cast": castCall, "convert": convertCall, "try_convert": convertCall, "trim": trimCall,
		"dateadd": unitCall, "datediff": unitCall, "datediff_big": unitCall, "datepart": unitCall, "datename": unitCall,
		"datetrunc": unitCall, "date_bucket": unitCall,
	},
	spellings:     map[string]string{"true": "1", "false": "0"},
	defaultSchema: "dbo", valuesColumn: "column", stringAliases: true, assignedAliases: true, unpivotValueFirst: true,
}

// tsqlHints drops WITH (NOLOCK), OPTION (...) and join hints, which do not change the rows.
func tsqlHints(l *level) bool {
	if l.last.Is("INNER", "LEFT", "RIGHT", "FULL", "OUTER") && l.peek(0).Is("HASH", "LOOP", "MERGE") && l.peek(1).Is("JOIN") {
		l.take(1)
	}
	if l.atNoLock() {
		return l.skip("(")
	}
	return l.operand && (l.skip("WITH", "(") || l.skip("OPTION", "("))
}

func (l *level) atNoLock() bool {
	return l.at("(") && len(l.peek(0).inner) == 1 && l.peek(0).inner[0].Is("NOLOCK")
}

func tsqlApply(l *level) bool {
	if l.skip("OUTER", "APPLY") {
		l.needsOn = true
		return l.put("LEFT JOIN")
	}
	return l.skip("CROSS", "APPLY") && l.put("CROSS JOIN")
}

func tsqlLiteral(l *level) bool {
	switch {
	case l.at("$") && l.peek(1).Kind == sqltext.Number:
		return l.putOperand(castText("cast", l.take(2)[1].Text, "money"))
	case l.peek(0).Kind == sqltext.Number && strings.HasPrefix(strings.ToLower(l.peek(0).Text), "0x"):
		l.unsupported("the binary constant %s", l.next().Text)
	default:
		return false
	}
	return l.putOperand("NULL")
}

// convertCall rewrites CONVERT(type, value[, style]) as a cast.
func convertCall(l *level, name string, args []item) string {
	parts := split(args, ",")
	switch len(parts) {
	case 2:
		return castText(name, l.rewrite(parts[1]), l.spelling(parts[0]))
	case 3:
		return castText(name, callOf("_styled", l.rewriteAll(parts[1:])...), l.spelling(parts[0]))
	}
	l.wrong("%s takes a type, a value and perhaps a style", name)
	return "NULL"
}

// standardPattern is _standard_pattern(pattern[, number]), which spells out .NET's patterns of one letter, such as d and N2.
func standardPattern(t *translator, args []*expr) *expr {
	pattern, _ := args[0].literal()
	if len(args) == 1 {
		if len(pattern) <= 1 && t.table.entries["standard date patterns"][pattern] == "" {
			return t.unsupported("the date pattern '%s'", pattern)
		}
		return t.string(cmp.Or(t.table.entries["standard date patterns"][pattern], pattern))
	}
	letter := strings.TrimRight(pattern, "0123456789")
	spelled := t.table.entries["standard number patterns"][strings.ToLower(letter)]
	digits, err := strconv.Atoi(pattern[len(letter):])
	switch {
	case spelled == "" || digits > maxPrecision:
		return args[0]
	case spelled == "0" && t.kind(args[1]) != "int":
		return t.unsupported("the pattern %s for other than an integer", pattern)
	case err != nil:
		return t.string(spelled)
	case spelled == "0":
		return t.string(strings.Repeat("0", max(digits, 1)))
	}
	return t.string(strings.Replace(spelled, ".00", strings.TrimSuffix("."+strings.Repeat("0", digits), "."), 1))
}
