package dialect

import (
	"regexp"
	"strings"
)

// checkRegex is _regex(pattern). It refuses what Java's regular expressions have and DuckDB's lack.
func checkRegex(t *translator, args []*expr) *expr {
	pattern, constant := args[0].literal()
	if !constant {
		return args[0]
	}
	_, err := regexp.Compile(pattern)
	if err != nil && strings.Contains(err.Error(), "missing ") {
		return t.wrong("the regular expression '%s' is not valid: %v", pattern, err)
	} else if err != nil || strings.Contains(pattern, "&&") || strings.Contains(pattern, "[[:") {
		return t.unsupported("the regular expression '%s'", pattern)
	}
	return args[0]
}

// checkGroup is _group(pattern, index). DuckDB gives nothing for a group that Spark says is absent.
func checkGroup(t *translator, args []*expr) *expr {
	pattern, constant := args[0].literal()
	index, _ := args[1].integer()
	compiled, err := regexp.Compile(pattern)
	if constant && err == nil && index > compiled.NumSubexp() {
		return t.wrong("the regular expression '%s' has no group %d", pattern, index)
	}
	return args[1]
}

// replacement is _replacement(text), which turns Java's $1 and \$ into DuckDB's \1 and $.
func replacement(t *translator, args []*expr) *expr {
	text, constant := args[0].literal()
	if !constant {
		return t.fill(`regexp_replace(a, '\$(\d)', '\\\1', 'g')`, args[0])
	}
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '$' && (i+1 == len(text) || text[i+1] < '0' || text[i+1] > '9'):
			return t.wrong("a $ in the replacement '%s' names no group", text)
		case text[i] == '$':
			out.WriteByte('\\')
		case text[i] == '\\' && i+1 < len(text):
			i++
			out.WriteString(strings.ReplaceAll(text[i:i+1], `\`, `\\`))
		default:
			out.WriteByte(text[i])
		}
	}
	return t.string(out.String())
}
