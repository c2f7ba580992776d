package dialect

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine/sqltext"
)

var tsql = &dialect{
	name:   "tsql",
	title:  "T-SQL",
	syntax: sqltext.Syntax{BracketNames: true, StringPrefixes: "n"},
	rules: []tokenRule{
		unevenOperators([2]string{"&", "+"}, [2]string{"&", "-"}, [2]string{"|", "+"}, [2]string{"|", "-"},
			[2]string{"^", "+"}, [2]string{"^", "-"}),
		backticks("[name]"), tsqlHints, implicitRecursion, tsqlApply, withRollup, tsqlLiteral,
		groupingSets, odbcDate, unicodeInLike, sortedSubquery, replace("^", "&&"),
		replace("! >", "<="), replace("! <", ">="), replace("! =", "<>"),
		replace("< >", "<>"), replace("< =", "<="), replace("> =", ">="),
	},
	calls: map[string]callRule{
		"cast": tsqlCast, "try_cast": tsqlCast, "convert": tsqlConvert, "try_convert": tsqlConvert, "trim": trimCall,
		"dateadd": bareUnitCall, "datediff": bareUnitCall, "datediff_big": bareUnitCall, "datepart": bareUnitCall,
		"datename": bareUnitCall, "datetrunc": bareUnitCall, "date_bucket": bareUnitCall, "string_agg": stringAggCall,
	},
	spellings: map[string]string{"true": "1", "false": "0"},
	behaviours: behaviours{
		defaultSchema:     "dbo",
		valuesColumn:      "column",
		stringAliases:     true,
		assignedAliases:   true,
		noGroupPositions:  true,
		ranksNeedOrder:    true,
		unpivotValueFirst: true,
	},
}

// The conditions that only T-SQL's tables use.
func init() {
	const latin = `^(sql_)?latin1_general_(cp1_|100_)?`
	constantTests["ci_collation"] = regexp.MustCompile(latin + `ci_as(_ks)?(_ws)?(_sc)?(_utf8)?$`).MatchString
	constantTests["cs_collation"] = regexp.MustCompile(latin + `cs_as(_ks)?(_ws)?(_sc)?(_utf8)?$`).MatchString
	constantTests["bin_collation"] = regexp.MustCompile(latin + `bin2?(_utf8)?$`).MatchString
	// As a date, every type holds it without rounding.
	constantTests["everyday"] = regexp.MustCompile(`^(19\d|20[0-6])\d-[\d: -]*$`).MatchString
	constantTests["modeless"] = func(path string) bool { return strings.HasPrefix(path, "$") } // neither lax nor strict
}

// tsqlHints drops WITH (NOLOCK), OPTION (...) and join hints, which do not change the rows.
func tsqlHints(l *level) bool {
	if l.last.Is("INNER", "LEFT", "RIGHT", "FULL", "OUTER") && l.peek(0).Is("HASH", "LOOP", "MERGE") && l.peek(1).Is("JOIN") {
		l.take(1)
	}
	if l.atNoLock() {
		return l.skip("(")
	}
	return l.operand && l.skip("WITH", "(") || l.skip("OPTION", "(")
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
	next := l.peek(0)
	switch {
	case l.at("$") && l.peek(1).Kind == sqltext.Number:
		return l.putOperand(castText("cast", l.take(2)[1].Text, "money"))
	case l.skip("@", "@", "DATEFIRST"):
		return l.putOperand("7")
	case l.at("$", "-"):
		return l.putOperand(castText("cast", "-"+l.take(3)[2].Text, "money"))
	case next.Kind != sqltext.Number:
		return false
	case strings.HasPrefix(strings.ToLower(next.Text), "0x"):
		l.unsupported("the binary constant %s", l.next().Text)
		return l.putOperand("NULL")
	case exceedsInt(next.Text): // it is a decimal and no BIGINT, so its quotient has a fraction
		digits := len(strings.TrimLeft(next.Text, "0"))
		return l.putOperand(castText("cast", l.next().Text, decimal{digits, 0}.String()))
	}
	return false
}

func exceedsInt(number string) bool {
	_, err := strconv.ParseInt(number, 10, 32)
	return err != nil && strings.Trim(number, "0123456789") == ""
}

// odbcDate rewrites {d '2024-01-31'} and {ts '2024-01-31 08:00:00'}, the only escapes that the grammar lets through.
func odbcDate(l *level) bool {
	return l.at("{") && l.putOperand(l.conversion("cast", l.rewrite(l.next().inner[1:]), "datetime", "0"))
}

// unicodeInLike marks N'text' on either side of a LIKE, where it makes trailing spaces count.
func unicodeInLike(l *level) bool {
	isUnicode := l.peek(0).Kind == sqltext.String && l.peek(0).Text[0] != '\''
	if !isUnicode || !l.last.Is("LIKE") && !l.peek(1).Is("LIKE", "NOT") {
		return false
	}
	return l.putOperand(callOf("_unicode_text", l.stringConstant(l.next())))
}

// standardPattern is _standard_pattern(pattern[, number]), which spells out .NET's patterns of one letter, such as d and N2.
func standardPattern(t *translator, args []*expr) *expr {
	pattern := args[0].node.Literal()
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
