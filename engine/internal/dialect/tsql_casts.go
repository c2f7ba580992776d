package dialect

import (
	"cmp"
	"strings"

	"github.com/assay-eval/assay/engine/sqltext"
)

// tsqlCast is tsqlConvert with the usual style.
var tsqlCast = castRule(func(l *level, function, value string, typ []item) string {
	return l.conversion(function, value, l.typeSpelling(typ), "0")
})

// tsqlConvert rewrites CONVERT(type, value[, style]) as a cast.
func tsqlConvert(l *level, name string, args []item) string {
	parts := split(args, ",")
	if len(parts) != 2 && len(parts) != 3 {
		l.wrong("%s takes a type, a value and perhaps a style", name)
		return "NULL"
	}
	style := "0"
	if len(parts) == 3 {
		style = l.rewrite(parts[2])
	}
	value := l.rewrite(parts[1])
	typ := l.typeSpelling(parts[0])
	if len(parts) == 3 && !readsText[typeName(typ)] {
		value = callOf("_styled", value, style)
	}
	return l.conversion(name, value, typ, style)
}

// readsText holds the types that have their own rules for reading text.
var readsText = set("date time datetime datetime2 smalldatetime money smallmoney")

// conversion writes a cast. Text is read outside it, so that TRY_CAST cannot make NULL of text that assay cannot read.
func (l *level) conversion(function, value, typ, style string) string {
	if readsText[typeName(typ)] {
		value = callOf("_as_written", value, sqltext.QuoteValue(typeName(typ)), style)
	}
	return castText(function, value, typ)
}

// typeSpelling returns a type under its usual name, and without quotes.
func (l *level) typeSpelling(items []item) string {
	var words []string
	for len(items) > 0 && items[0].IsName() {
		words = append(words, strings.ToLower(items[0].Name()))
		items = items[1:]
	}
	name := strings.Join(words, " ")
	return cmp.Or(l.table.entries["type synonyms"][name], name) + l.spelling(items)
}

func typeName(spelling string) string {
	name, _, _ := strings.Cut(spelling, "(")
	return name
}
