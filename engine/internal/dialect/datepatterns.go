package dialect

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
)

// patternPart is a field of a date pattern, such as yyyy or %Y, or text between fields.
type patternPart struct {
	text  string
	field bool
}

// letterPattern splits a pattern of Java or .NET, in which a run of one letter is a field.
func (t *translator) letterPattern(pattern string) []patternPart {
	var parts []patternPart
	for pattern != "" {
		first := pattern[:1]
		run := pattern[:len(pattern)-len(strings.TrimLeft(pattern, first))]
		quotes := t.table.words["pattern quotes"]
		switch {
		case first == `\` && quotes[first] && len(pattern) > 1:
			parts = append(parts, patternPart{text: pattern[1:2]})
			pattern = pattern[2:]
		case quotes[first]:
			quoted, rest, _ := strings.Cut(pattern[1:], first)
			parts = append(parts, patternPart{text: cmp.Or(quoted, first)})
			pattern = rest
		case t.table.entries["formats"][run] != "" || t.table.entries["formats"][first] != "":
			parts = append(parts, patternPart{run, true})
			pattern = pattern[len(run):]
		default:
			parts = append(parts, patternPart{text: first})
			pattern = pattern[1:]
		}
	}
	return parts
}

func percentPattern(pattern string) []patternPart {
	var parts []patternPart
	for {
		before, after, _ := strings.Cut(pattern, "%")
		parts = append(parts, patternPart{text: before})
		if after == "" {
			return parts
		}
		parts = append(parts, patternPart{"%" + after[:1], true})
		pattern = after[1:]
	}
}

func (t *translator) datePattern(pattern *expr) ([]patternPart, bool) {
	text, ok := pattern.literal()
	if !ok {
		t.unsupported("a computed date pattern")
	} else if t.percentPatterns {
		return percentPattern(text), true
	}
	return t.letterPattern(text), ok
}

// formatTime is _format_time(time, pattern). The table gives each field a strftime code or an expression of a.
func formatTime(t *translator, args []*expr) *expr {
	parts, ok := t.datePattern(args[1])
	if !ok {
		return unknown()
	}
	var pieces []string
	codes := ""
	flush := func() {
		if codes != "" {
			pieces = append(pieces, "strftime(a, "+sqltext.QuoteValue(codes)+")")
			codes = ""
		}
	}
	for _, part := range parts {
		format := t.table.entries["formats"][part.text]
		switch {
		case !part.field:
			codes += strings.ReplaceAll(part.text, "%", "%%")
		case format == "invalid":
			return t.wrong("%s does not allow %s in a date pattern", t.title, part.text)
		case format == "" && t.percentPatterns:
			return t.fill("CAST(NULL AS VARCHAR)")
		case format == "" || format == "unsupported":
			return t.unsupported("%s in a date pattern", part.text)
		case format[0] == '%':
			codes += format
		default:
			flush()
			pieces = append(pieces, "CAST("+format+" AS VARCHAR)")
		}
	}
	flush()
	return t.fill(cmp.Or(strings.Join(pieces, " || "), "''"), args[0]).typed("VARCHAR")
}

// parseTime is _parse_time(text, pattern). The table gives each field a strptime code and the
// text that it may match, since strptime alone would take 2024-3-5 for yyyy-MM-dd.
func parseTime(t *translator, args []*expr) *expr {
	parts, ok := t.datePattern(args[1])
	if !ok {
		return unknown()
	}
	codes, shape := "", "(?i)"
	for _, part := range parts {
		code, matches, known := strings.Cut(t.table.entries["parsers"][part.text], " ")
		switch {
		case !part.field:
			code = strings.ReplaceAll(part.text, "%", "%%")
			matches = regexp.QuoteMeta(part.text)
		case t.table.entries["formats"][part.text] == "invalid":
			return t.wrong("%s does not allow %s in a date pattern", t.title, part.text)
		case !known:
			return t.unsupported("%s in a pattern to read dates with", part.text)
		}
		codes += code
		shape += matches
	}
	has := func(code string) bool { return strings.Contains(codes, code) }
	lacksHalfOfDay := has("%I") && !has("%p")
	hasOptionalParts := strings.ContainsAny(args[1].node.Literal(), "[]")
	if lacksHalfOfDay || hasOptionalParts {
		return t.unsupported("a pattern to read dates with that has optional parts, or hours from 1 to 12 without AM or PM")
	}
	if has("%j") && (has("%m") || has("%d")) {
		return t.unsupported("a pattern to read dates with that has the day of the year beside a month or day")
	}
	century := map[string]string{"%Y": "given", "%y": "missing", "": "none"}[lists.Find([]string{"%Y", "%y"}, has)]
	return t.applyIfAny("_century", t.apply("_strptime", args[0], t.string(codes), t.string(shape)), t.string(century))
}
