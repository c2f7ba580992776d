package dialect

import (
	"cmp"
	"strings"

	"github.com/assay-eval/assay/engine/sqltree"
)

// formatNumber is _format_number(number, pattern) for the patterns that Java and .NET share,
// such as $#,##0.00 and 0.#%. The table's _digits writes the number itself.
func formatNumber(t *translator, args []*expr) *expr {
	pattern := args[1].node.Literal()
	from := strings.IndexAny(pattern, "#0")
	to := strings.LastIndexAny(pattern, "#0") + 1
	if from < 0 || strings.Trim(pattern[from:to], "#0,.") != "" || strings.ContainsAny(pattern[:from]+pattern[to:], `;,.'"\Ee`) {
		return t.unsupported("the number pattern '%s'", pattern)
	}
	number := args[0]
	if strings.Contains(pattern, "%") {
		number = t.fill("a * 100", number)
	}
	whole, fraction, _ := strings.Cut(pattern[from:to], ".")
	separator := ""
	if strings.Contains(whole, ",") {
		separator = ","
	}
	digits := t.apply("_digits", t.fill("abs(a)", number), t.integer(len(fraction)), t.string(separator))
	if optional := strings.Count(fraction, "#"); optional > 0 {
		digits = t.fill("rtrim(regexp_replace(a, '0{0,' || b || '}$', ''), '.')", digits, t.integer(optional))
	}
	least := strings.Count(whole, "0")
	switch {
	case least > 1 && strings.Contains(whole, ","):
		return t.unsupported("the number pattern '%s'", pattern)
	case least > 1:
		digits = t.fill("repeat('0', b - length(split_part(a, '.', 1))) || a", digits, t.integer(least))
	case least == 0:
		digits = t.apply("_optional_zero", digits, t.integer(strings.Count(fraction, "0")))
	}
	return t.apply("_signed", number, digits, t.string(pattern[:from]), t.string(pattern[to:]))
}

// printf is _printf(pattern, values...). The table's _printed_VERB converts the value for each verb.
func printf(t *translator, args []*expr) *expr {
	pattern, constant := args[0].literal()
	if !constant {
		return t.unsupported("a computed format string")
	}
	result := t.string("")
	values := args[1:]
	for {
		before, after, found := strings.Cut(pattern, "%")
		result = t.fill("a || b", result, t.string(before))
		if !found {
			return result
		}
		rest := strings.TrimLeft(after, "+-,.0123456789")
		flags := after[:len(after)-len(rest)]
		verb := rest[:min(1, len(rest))]
		pattern = rest[len(verb):]
		switch {
		case verb == "%":
			result = t.fill("a || '%'", result)
		case t.table.functions["_printed_"+verb] == nil || len(values) == 0:
			return t.unsupported("%%%s%s in a format string, or a format with too few values", flags, verb)
		default:
			places := "6"
			if _, digits, ok := strings.Cut(flags, "."); ok {
				places = cmp.Or(digits, "0")
			}
			decimals := t.finish(sqltree.Literal(sqltree.IntegerLiteral, places))
			value := t.apply("_printed_"+verb, values[0], t.string("%"+flags+verb), decimals)
			result = t.fill("a || b", result, value)
			values = values[1:]
		}
	}
}
