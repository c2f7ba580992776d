package dialect

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine/sqltext"
)

// timeUnit is _unit(name), the usual name of a field of a date.
func timeUnit(t *translator, args []*expr) *expr {
	name, constant := args[0].literal()
	unit := t.table.entries["units"][strings.ToLower(name)]
	switch {
	case !constant:
		return t.unsupported("a computed unit of time")
	case unit == "":
		return t.wrong("%s has no unit of time %s", t.title, name)
	}
	return t.string(unit)
}

// templatePart is a part of a pattern of to_char or to_date.
type templatePart struct {
	patternPart
	unpadded bool   // after FM
	ordinal  string // TH or th, if one follows
}

// longestField is the length of the longest name in the table's [formats].
const longestField = 5

func (t *translator) templateParts(argument *expr) []templatePart {
	pattern, constant := argument.literal()
	if !constant || strings.Contains(pattern, `\`) {
		t.unsupported("a date pattern that is computed or has a backslash")
	}
	var parts []templatePart
	for pattern != "" {
		var part templatePart
		if strings.HasPrefix(pattern, "FM") || strings.HasPrefix(pattern, "fm") {
			part.unpadded = true
			pattern = pattern[2:]
		}
		part.patternPart, pattern = t.nextTemplatePart(pattern)
		if part.field && (strings.HasPrefix(pattern, "TH") || strings.HasPrefix(pattern, "th")) {
			part.ordinal = pattern[:2]
			pattern = pattern[2:]
		}
		parts = append(parts, part)
	}
	return parts
}

func (t *translator) nextTemplatePart(pattern string) (part patternPart, rest string) {
	for length := min(longestField, len(pattern)); length > 0; length-- {
		if t.table.entries["formats"][pattern[:length]] != "" {
			return patternPart{pattern[:length], true}, pattern[length:]
		}
	}
	if after, quoted := strings.CutPrefix(pattern, `"`); quoted {
		part.text, rest, _ = strings.Cut(after, `"`)
		return part, rest
	}
	length := min(1, len(pattern))
	return patternPart{text: pattern[:length]}, pattern[length:]
}

// dateAsText is _date_as_text(time, pattern). The table gives each field a helper, a width and an expression of a.
func dateAsText(t *translator, args []*expr) *expr {
	pieces := []string{"CASE WHEN a IS NOT NULL THEN '' END"}
	text := ""
	for _, part := range t.templateParts(args[1]) {
		format := strings.SplitN(t.table.entries["formats"][part.text], " ", 3)
		switch {
		case !part.field:
			text += part.text
			continue
		case len(format) < 3:
			return t.unsupported("%s in a date pattern", part.text)
		case part.unpadded:
			format[1] = "0"
		}
		piece := fmt.Sprintf("%s(%s, %s)", format[0], format[2], format[1])
		if part.ordinal != "" && format[0] == "_zeros" {
			piece += fmt.Sprintf(" || _ordinal(%s, '%s')", format[2], part.ordinal)
		}
		pieces = append(pieces, sqltext.QuoteValue(text), piece)
		text = ""
	}
	if len(pieces) == 1 && text == "" {
		return t.fill("CAST(NULL AS VARCHAR)")
	}
	return t.fill(strings.Join(append(pieces, sqltext.QuoteValue(text)), " || "), args[0]).typed("VARCHAR")
}

// mostGroups is how many groups a replacement can name.
const mostGroups = 9

// textAsDate is _text_as_date(text, pattern). It picks the fields out of the text, where any
// sign stands for any other and what follows the last field is ignored, and gives them to strptime.
func textAsDate(t *translator, args []*expr) *expr {
	parts := t.templateParts(args[1])
	shape := `(?is)^\s*`
	var codes, groups []string
	for i, part := range parts {
		code, matches, known := strings.Cut(t.table.entries["parsers"][strings.ToUpper(part.text)], " ")
		switch {
		case !part.field && strings.ContainsAny(part.text, " -/:.,_") && len(part.text) == 1:
			shape += `(?:[-/:.,_ ] *)`
			continue
		case !part.field:
			shape += regexp.QuoteMeta(part.text)
			continue
		case !known || part.ordinal != "" || len(codes) == mostGroups:
			return t.unsupported("%s in this pattern to read dates with", part.text)
		case strings.HasPrefix(matches, `\d`) && (part.unpadded || i+1 == len(parts) || !parts[i+1].field):
			matches = `\d+`
		}
		shape += "(" + matches + ")"
		codes = append(codes, code)
		groups = append(groups, `\`+strconv.Itoa(len(codes)))
	}
	format := strings.Join(codes, " ")
	has := func(code string) bool { return strings.Contains(format, code) }
	if has("%I") != has("%p") || has("%j") && (has("%m") || has("%d")) {
		return t.unsupported("this mix of fields in a pattern to read dates with")
	}
	year := cmp.Or(regexp.MustCompile(`%[Yy]`).FindString(format), "none")
	read := t.apply("_strptime", args[0], t.string(shape+".*"), t.string(strings.Join(groups, " ")), t.string(format))
	return t.applyIfAny("_century", read, t.string(map[string]string{"%y": "missing", "none": "none"}[year]))
}

// numberPattern has FM, text, the digits before and after the point, and text again.
var numberPattern = regexp.MustCompile(`^((?:FM)?)([$€£ ]*)((?:FM)?)([90](?:,?[90])*)(?:\.([90]+))?([%$€£ ]*)$`)

// numberAsText is _number_as_text(number, pattern), for patterns such as FM$999,990.00.
func numberAsText(t *translator, args []*expr) *expr {
	written := args[1].node.Literal()
	parts := numberPattern.FindStringSubmatch(strings.NewReplacer("G", ",", "D", ".").Replace(strings.ToUpper(written)))
	if parts == nil {
		return t.unsupported("the number pattern '%s'", written)
	}
	unpadded := parts[1]+parts[3] != ""
	before, whole, fraction, after := parts[2], parts[4], parts[5], parts[6]
	places := strings.ReplaceAll(whole, ",", "")
	zeros := len(strings.TrimLeft(places, "9"))
	if fraction == "" {
		zeros = max(zeros, 1)
	}
	rounded := t.apply("_rounded_text", args[0], t.integer(len(fraction)))
	// The digits before the point, with a space in each empty place, are cut into the pattern's groups.
	var groups []string
	at := 1
	for group := range strings.SplitSeq(whole, ",") {
		groups = append(groups, fmt.Sprintf("substring(a, %d, %d)", at, len(group)))
		at += len(group)
	}
	digits := t.apply("_whole_digits", rounded, t.integer(zeros), t.integer(len(places)))
	text := t.fill("ltrim("+strings.Join(groups, " || ',' || ")+", ' ,')", digits)
	width := len(whole) + 1
	if fraction != "" {
		optional := 0
		if unpadded {
			optional = len(fraction) - len(strings.TrimRight(fraction, "9"))
		}
		text = t.apply("_with_fraction", text, rounded, t.integer(optional))
		width += len(fraction) + 1
	}
	text = t.fill("CASE WHEN a LIKE '-%' THEN '-' ELSE '' END || b", rounded, text)
	if !unpadded {
		text = t.fill("lpad(a, b, ' ')", text, t.integer(width))
	}
	return t.fill("a || b || c", t.string(before), text, t.string(after))
}
