package dialect

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine/result"
)

// kindOf is the word that the tables use for a DuckDB type.
func kindOf(typ string) string {
	base, _, _ := strings.Cut(typ, "(")
	switch {
	case typ == "":
		return ""
	case strings.HasSuffix(typ, "]"):
		return "list"
	case base == "TUPLE":
		return "struct"
	case slices.Contains([]string{"STRUCT", "MAP", "INTERVAL", "TIME", "BLOB"}, base):
		return strings.ToLower(base)
	}
	return kindNames[result.Column{Type: typ}.Kind()]
}

var kindNames = map[result.Kind]string{
	result.Text: "text", result.Boolean: "bool", result.Integer: "int", result.Decimal: "decimal", result.Float: "float",
	result.Date: "date", result.Timestamp: "timestamp", result.Null: "null", result.Other: "other",
}

// kind returns the kind of e's type, and notes if a decision rests on one that is unknown.
func (t *translator) kind(e *expr) string {
	if e.call != nil {
		return "lambda" + strconv.Itoa(e.arity)
	}
	kind := kindOf(e.typ())
	t.guessed = t.guessed || kind == ""
	return kind
}

// constantTests are the conditions that only a constant can meet.
var constantTests = map[string]func(string) bool{
	"constant": func(string) bool { return true },
	"positive": func(s string) bool {
		n, err := strconv.ParseFloat(s, 64)
		return err == nil && n > 0
	},
	"spelled":  regexp.MustCompile(`^\s*[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\s*$`).MatchString,
	"negative": func(s string) bool { return strings.HasPrefix(s, "-") },
	"distant":  regexp.MustCompile(`^\s*([+-]\d{4}|\d{5,7}(-|\s*$))`).MatchString, // as a date
	"trimmed":  func(s string) bool { return !strings.HasSuffix(s, " ") },
	// As a LIKE pattern, it means the same in every dialect.
	"plain": func(s string) bool {
		return !strings.ContainsFunc(s, func(r rune) bool { return r > '~' || r == '\\' || r == '[' })
	},
	// As a regular expression, it can match between characters, where Java and DuckDB count matches differently.
	"vacuous": func(s string) bool {
		matched, _ := regexp.MatchString(s, "")
		return matched && s != "" && s[0] != '^'
	},
	// As a regular expression that _postgres_regex wrote, it has a group.
	"capturing": func(s string) bool {
		compiled, err := regexp.Compile(s)
		return err == nil && compiled.NumSubexp() > 0
	},
	"empty":     func(s string) bool { return s == "" },
	"bracketed": func(s string) bool { return strings.Contains(s, "[") },
	"wildcard":  func(s string) bool { return strings.Contains(s, "*") },
	// As a time zone, DuckDB might read it otherwise.
	"offset": func(s string) bool { return !strings.Contains(s, "/") && s != "UTC" && s != "GMT" },
	"iso": func(s string) bool {
		_, err := time.Parse(time.DateTime[:min(max(len(s), len(time.DateOnly)), len(time.DateTime))], s)
		return err == nil && len(s) != len("2006-01-02 15")
	},
}

// typeTests are the conditions that tell apart the types of one kind.
var typeTests = map[string]func(string) bool{
	"FLOAT":    func(typ string) bool { return typ == "FLOAT" },
	"BIGINT":   func(typ string) bool { return typ == "BIGINT" || typ == "HUGEINT" },
	"JSON":     func(typ string) bool { return typ == "JSON" },
	"ENUM":     func(typ string) bool { return strings.HasPrefix(typ, "ENUM(") },
	"zoned":    func(typ string) bool { return typ == "TIMESTAMP WITH TIME ZONE" },
	"quotient": func(typ string) bool { return decimalNamed(typ).scale >= quotientScale },
}

// is reports whether e meets a condition of the tables, such as text, number or text+column.
func (t *translator) is(e *expr, condition string) bool {
	if first, rest, ok := strings.Cut(condition, "+"); ok {
		return t.is(e, first) && t.is(e, rest)
	}
	if test := constantTests[condition]; test != nil {
		value, constant := e.literal()
		return constant && test(value)
	}
	if test := typeTests[condition]; test != nil {
		return test(e.typ())
	}
	if condition == "column" && e.tag == "numeric" {
		return t.kind(e) == "float"
	}
	switch condition {
	case e.tag, "closed":
		return condition == e.tag || e.closed
	case "computed":
		return !e.closed
	case "loose":
		return e.whole != nil
	case "nonzero":
		return e.node.Literal() != "0"
	case "narrow":
		return integerDigits[e.typ()] > 0 && e.typ() != "INTEGER"
	case "number":
		return t.is(e, "int") || t.is(e, "decimal") || t.is(e, "float")
	case "structs":
		return t.kind(e) == "list" && kindOf(strings.TrimSuffix(e.typ(), "[]")) == "struct"
	case "exotic": // holds a type that DuckDB writes otherwise in JSON
		holds := func(typ string) bool { return strings.Contains(e.typ(), typ) }
		return holds("TIMESTAMP") || holds("MAP(") || holds("DECIMAL(")
	}
	return t.kind(e) == condition
}
