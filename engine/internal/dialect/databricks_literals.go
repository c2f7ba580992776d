package dialect

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/assay-eval/assay/engine/sqltext"
)

var escapes = map[byte]string{'0': "\x00", 'b': "\b", 'n': "\n", 'r': "\r", 't': "\t", 'Z': "\x1a", '%': `\%`, '_': `\_`}

// sparkEscape is a surrogate with its partner, a character by its code, or any other escaped character.
var sparkEscape = regexp.MustCompile(`(?s)''|""|\\(u[dD][89a-fA-F][[:xdigit:]]{2}\\u[[:xdigit:]]{4}|` +
	`u[[:xdigit:]]{4}|U[0-7][[:xdigit:]]{7}|[01][0-7]{2}|.)`)

// unescape reads the inside of a Spark string.
func unescape(body, quote string) string {
	character := func(digits string, base int) rune {
		code, _ := strconv.ParseInt(digits, base, 32) // the pattern has checked them
		return rune(code)
	}
	return sparkEscape.ReplaceAllStringFunc(body, func(escape string) string {
		switch {
		case escape[0] != '\\':
			return strings.ReplaceAll(escape, quote+quote, quote)
		case len(escape) == len(`\ud83d\ude00`):
			return string(utf16.DecodeRune(character(escape[2:6], 16), character(escape[8:], 16)))
		case len(escape) > 2 && escape[1]|0x20 == 'u':
			return string(character(escape[2:], 16))
		case len(escape) > 2 && escape[1] <= '1':
			return string(character(escape[1:], 8))
		}
		return cmp.Or(escapes[escape[1]], escape[1:])
	})
}

var numberSuffixes = map[string]string{"l": "bigint", "s": "smallint", "y": "tinyint", "d": "double", "f": "float"}

// leastIntegers fit their types only with a minus sign.
var leastIntegers = set("128y 32768s 9223372036854775808l")

func sparkLiteral(l *level) bool {
	next := l.peek(0)
	switch {
	case next.Is("DATE", "TIMESTAMP", "TIMESTAMP_NTZ", "TIMESTAMP_LTZ") && l.peek(1).Kind == sqltext.String:
		return l.putOperand(castText("cast", l.stringConstant(l.take(2)[1]), next.Text))
	case next.Kind == sqltext.String && next.Text[0]|0x20 != 'x':
		var joined strings.Builder
		for l.peek(0).Kind == sqltext.String {
			value, _ := l.stringValue(l.next())
			joined.WriteString(value)
		}
		if strings.ContainsRune(joined.String(), 0) {
			l.unsupported("a NUL character in a string")
		}
		return l.putOperand(sqltext.QuoteValue(joined.String()))
	case next.Is("-") && !l.operand && l.peek(1).Kind == sqltext.Number && leastIntegers[strings.ToLower(l.peek(1).Text)]:
		return l.putOperand(sparkNumber("-" + l.take(2)[1].Text))
	case next.Kind == sqltext.Number:
		return l.putOperand(sparkNumber(l.next().Text))
	}
	return false
}

func sparkNumber(text string) string {
	digits := strings.TrimRight(strings.ToLower(text), "lsydfb")
	suffix := strings.ToLower(text[len(digits):])
	_, err := strconv.ParseFloat(digits, 64)
	switch {
	case err != nil || strings.Contains(digits, "_"):
	case suffix == "":
		return digits
	case suffix == "bd" && !strings.ContainsAny(digits, ".e"):
		return digits + "."
	case suffix == "bd":
		return digits
	case numberSuffixes[suffix] != "":
		return castText("cast", digits, numberSuffixes[suffix])
	}
	return sqltext.QuoteName(text) // a name may start with digits
}

// sparkInterval rewrites INTERVAL 1 DAY 2 HOURS, INTERVAL '1' DAY and INTERVAL '1 day'.
func sparkInterval(l *level) bool {
	isConstant := func(at int) bool { return l.peek(at).Kind == sqltext.Number || l.peek(at).Kind == sqltext.String }
	startsAmount := func(at int) bool { return isConstant(at) || l.peek(at).Is("-", "+") && isConstant(at+1) }
	if !l.at("INTERVAL") || !startsAmount(1) {
		return false
	}
	var words []string
	hasUnit := func() bool { return l.intervalUnit(l.peek(1).Text) != "" || l.intervalUnit(l.peek(2).Text) != "" }
	l.take(1)
	for startsAmount(0) && (words == nil || hasUnit()) {
		sign := ""
		if !l.skip("+") && l.skip("-") {
			sign = "-"
		}
		words = append(words, strings.Fields(strings.TrimPrefix(sign+strings.Trim(l.next().Text, `'"`), "--"))...)
		if l.intervalUnit(l.peek(0).Text) != "" {
			words = append(words, l.next().Text)
		}
	}
	if l.skip("TO") {
		words = l.spannedInterval(words, l.next().Text)
	}
	return l.putOperand(l.intervalText(words))
}

func (l *level) intervalUnit(word string) string {
	return l.table.entries["units"][strings.TrimSuffix(strings.ToLower(word), "s")]
}

// spannedInterval spells out the likes of '1-2' YEAR TO MONTH and '1 02:30' DAY TO MINUTE.
func (l *level) spannedInterval(words []string, last string) []string {
	units := []string{"year", "month", "day", "hour", "minute", "second"}
	if len(words) == 0 {
		return nil
	}
	from := slices.Index(units, l.intervalUnit(words[len(words)-1]))
	to := slices.Index(units, l.intervalUnit(last))
	text := strings.Join(words[:len(words)-1], " ")
	amounts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("-+: ", r) })
	if from < 0 || len(amounts) != to-from+1 {
		return nil
	}
	var spelled []string
	for i, amount := range amounts {
		if strings.HasPrefix(text, "-") {
			amount = "-" + amount
		}
		spelled = append(spelled, amount, units[from+i])
	}
	return spelled
}

func (l *level) intervalText(words []string) string {
	smallest, valid := "", len(words) > 0 && len(words)%2 == 0
	for i := 1; i < len(words); i += 2 {
		words[i-1] = strings.TrimPrefix(words[i-1], "+")
		words[i] = l.intervalUnit(words[i])
		if whole, fraction, ok := strings.Cut(words[i-1], "."); ok {
			words[i-1] = whole + "." + fraction[:min(len(fraction), 6)] // DuckDB would round nanoseconds
		}
		smallest = l.table.entries["interval tags"][words[i]]
		valid = valid && smallest != ""
	}
	if !valid {
		l.untranslatable("it cannot read this INTERVAL")
	}
	return callOf("_interval", sqltext.QuoteValue(strings.Join(words, " ")), sqltext.QuoteValue(smallest))
}
