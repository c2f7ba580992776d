package dialect

import (
	"cmp"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine/sqltext"
)

// postgresLiteral rewrites a string or a number, and the UNKNOWN of IS UNKNOWN.
func postgresLiteral(l *level) bool {
	switch l.peek(0).Kind {
	case sqltext.String:
		return l.putOperand(sqltext.QuoteValue(l.postgresString()))
	case sqltext.Number:
		return l.putOperand(l.postgresNumber(l.next().Text))
	}
	return l.skip("UNKNOWN") && l.putOperand("NULL")
}

// postgresString reads a string, with those that continue it on later lines.
func (l *level) postgresString() string {
	first := l.next()
	if first.Text[0] == '$' {
		tag := strings.Index(first.Text[1:], "$") + 2
		return first.Text[tag:max(tag, len(first.Text)-tag)]
	}
	value, prefix := l.stringValue(first)
	for l.peek(0).Kind == sqltext.String {
		if prefix != "" || l.peek(0).Text[0] != '\'' {
			l.untranslatable("it cannot join these strings")
			break
		}
		if !strings.Contains(l.written[l.last.end:l.peek(0).Start], "\n") {
			l.wrong("syntax error: two strings stand side by side, at %.40s", l.peek(0).Text)
		}
		more, _ := l.stringValue(l.next())
		value += more
	}
	switch prefix {
	case "e":
		return l.escapedString(first.Text[2 : len(first.Text)-1])
	case "b", "x":
		l.unsupported("a string of bits")
	}
	return value
}

var postgresEscape = regexp.MustCompile(`(?s)''|\\([0-7]{1,3}|x[[:xdigit:]]{1,2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|.)`)

// escapedString reads the inside of E'text'.
func (l *level) escapedString(body string) string {
	named := map[string]string{"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}
	return postgresEscape.ReplaceAllStringFunc(body, func(escape string) string {
		code, err := strconv.ParseInt(escape[1:], 8, 32)
		if err != nil && len(escape) > 2 {
			code, err = strconv.ParseInt(escape[2:], 16, 32)
		}
		if err != nil {
			return cmp.Or(named[escape[1:]], escape[1:])
		}
		isByte := escape[1] != 'u' && escape[1] != 'U'
		if code == 0 || isByte && code > 0x7f || code >= 0xd800 && code <= 0xdfff {
			l.unsupported("the escape %s in a string", escape)
		}
		return string(rune(code))
	})
}

// postgresNumber writes a number as an integer or a decimal. Even one with an exponent is exact.
func (t *translator) postgresNumber(text string) string {
	if _, err := strconv.ParseInt(text, 10, 64); err == nil {
		return text
	}
	digits, scale, ok := plainNumber(text)
	if !ok {
		t.untranslatable("it cannot hold the number %.40s exactly", text)
		return "NULL"
	}
	if scale == 0 {
		return castText("cast", digits, decimal{len(digits), 0}.String())
	}
	return digits
}

var numberParts = regexp.MustCompile(`^[+-]?\d*(?:\.(\d*))?(?:[eE]([+-]?\d{1,2}))?$`)

// plainNumber writes a number with no exponent, and says how many digits follow its point.
func plainNumber(text string) (digits string, scale int, ok bool) {
	parts := numberParts.FindStringSubmatch(text)
	if parts == nil {
		return "", 0, false
	}
	value, ok := new(big.Rat).SetString(text)
	if !ok {
		return "", 0, false
	}
	exponent, _ := strconv.Atoi(parts[2])
	scale = max(len(parts[1])-exponent, 0)
	digits = value.FloatString(scale)
	return digits, scale, len(digits) <= maxPrecision
}

// typedLiteral rewrites the likes of DATE '2024-01-31' and INTERVAL '3' DAY as casts.
// The grammar has quoted every name, so a bare word that names a type starts one.
func typedLiteral(l *level) bool {
	first := l.peek(0)
	if first.Kind != sqltext.Word || l.table.entries["types"][strings.ToLower(first.Text)] == "" {
		return false
	}
	typ := l.postgresType()
	if l.peek(0).Kind != sqltext.String {
		l.untranslatable("it cannot read this use of %s", first.Text)
		return true
	}
	value := l.postgresString()
	if typ == "interval" && l.peek(0).Is(intervalFields...) {
		unit := l.next().Text
		if _, err := strconv.Atoi(strings.TrimSpace(value)); err != nil || l.at("TO") || l.at("(") {
			l.unsupported("INTERVAL '%s' with the fields after it", value)
		}
		value += " " + unit
	}
	return l.putOperand(castText("cast", sqltext.QuoteValue(value), typ))
}

var intervalFields = strings.Fields("YEAR MONTH DAY HOUR MINUTE SECOND")

var postgresCast = castRule(func(l *level, function, value string, typ []item) string {
	return castText(function, value, (&level{translator: l.translator, in: typ}).postgresType())
})

// postgresType takes a type, and returns it as one of the table's names with its sizes.
func (l *level) postgresType() string {
	name := strings.ToLower(l.next().Name())
	if l.skip("VARYING") {
		name += " varying"
	}
	l.skip("PRECISION")
	sizes := ""
	if l.at("(") {
		sizes = l.spelling(l.take(1))
	}
	if l.skip("WITH", "TIME", "ZONE") {
		name += "tz"
	}
	l.skip("WITHOUT", "TIME", "ZONE")
	name = cmp.Or(l.table.entries["type synonyms"][name], name)
	switch {
	case l.table.words["foreign types"][name]:
		l.wrong("%s has no type %s", l.title, name)
	case l.table.entries["types"][name] == "": // it may be an enum or a domain
		l.untranslatable("it does not know the type %s", name)
	case sizes != "" && !l.table.words["sized types"][name], strings.Contains(sizes, "-"):
		l.unsupported("the type %s%s", name, sizes)
	case name == "numeric" && sizes != "":
		name = "decimal"
	}
	if !l.skip("[") && !l.skip("ARRAY") {
		return name + sizes
	}
	if sizes != "" || l.table.functions["_instead_"+name] != nil {
		l.unsupported("a cast to an array of %s%s", name, sizes)
	}
	return "array<" + name + ">"
}
