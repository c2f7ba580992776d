package dialect

import (
	"cmp"
	"embed"
	"maps"
	"regexp"
	"strings"

	"github.com/assay-eval/assay/engine/internal/grammar"
)

//go:embed tables
var tableFiles embed.FS

// table is what a dialect's files under tables/ say. engine/DIALECTS.md describes their format.
type table struct {
	functions map[string][]*overload
	entries   map[string]map[string]string // by section: types, units, constants, formats, parsers
	words     map[string]map[string]bool   // by section: keywords, symbols, pattern quotes, system tables
	known     map[string]arity             // the real engine's functions
	errors    []*regexp.Regexp             // DuckDB's errors that the real engine raises too
	rules     map[string]string
	grammar   grammar.Grammar
}

// role is the section that a function stands in.
type role string

const (
	scalar    role = "scalars"
	aggregate role = "aggregates"
	window    role = "windows"
	generator role = "generators"
)

// overload is one line of a function.
type overload struct {
	role   role
	params []param
	body   string
}

type param struct {
	name     string
	kind     string   // what the argument is converted to
	is       []string // the overload applies only to these kinds of argument
	in       []string // the overload applies only to these constants
	fallback string   // SQL for an argument that is left out
	variadic bool
}

// readTable reads the dialect's files, then the common one, whose overloads are thus tried last.
func readTable(name string) *table {
	t := &table{
		functions: map[string][]*overload{}, entries: map[string]map[string]string{}, words: map[string]map[string]bool{},
		known: map[string]arity{}, rules: map[string]string{},
	}
	for _, folder := range []string{"tables/" + name, "tables/common"} {
		files, _ := tableFiles.ReadDir(folder) // embedded, so reading cannot fail
		for _, file := range files {
			text, _ := tableFiles.ReadFile(folder + "/" + file.Name())
			t.read(string(text))
		}
	}
	t.grammar = grammar.New(t.rules)
	return t
}

func (t *table) read(text string) {
	section := ""
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "\n    ", " "), "\n") {
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			section = strings.Trim(line, "[]")
		default:
			t.add(section, line)
		}
	}
}

func (t *table) add(section, line string) {
	switch section {
	case string(scalar), string(aggregate), string(window), string(generator):
		t.addFunction(role(section), line)
	case "keywords", "symbols", "pattern quotes", "collated", "integers", "system tables", "foreign types", "sized types":
		if t.words[section] == nil {
			t.words[section] = map[string]bool{}
		}
		maps.Copy(t.words[section], set(line))
	case "functions":
		for word := range strings.FieldsSeq(line) {
			t.addKnown(word)
		}
	case "errors":
		t.errors = append(t.errors, regexp.MustCompile(line))
	case "grammar":
		name, rule, _ := strings.Cut(line, " = ")
		t.rules[name] = cmp.Or(t.rules[name], rule)
	default:
		if t.entries[section] == nil {
			t.entries[section] = map[string]string{}
		}
		keys, value, _ := strings.Cut(line, " = ")
		for key := range strings.SplitSeq(keys, ", ") {
			t.entries[section][key] = value
		}
	}
}

func (t *table) addFunction(r role, line string) {
	names, rest, _ := strings.Cut(line, "(")
	list, body, _ := strings.Cut(rest, ")")
	body = strings.TrimSpace(strings.TrimPrefix(body, " ="))
	var params []param
	var arguments []string
	for text := range strings.SplitSeq(list, ", ") {
		if text != "" {
			p := readParam(text)
			params = append(params, p)
			arguments = append(arguments, p.name)
		}
	}
	for name := range strings.SplitSeq(names, ", ") {
		o := &overload{r, params, body}
		if body == "" {
			o.body = name + "(" + strings.Join(arguments, ", ") + ")"
			if r == window {
				o.body += " OVER ()"
			}
		}
		t.functions[name] = append(t.functions[name], o)
	}
}

func readParam(text string) param {
	var p param
	text, p.fallback, _ = strings.Cut(text, " := ")
	name, rest, _ := strings.Cut(text, " ")
	p.name, p.variadic = strings.CutSuffix(name, "...")
	if kinds, ok := strings.CutPrefix(rest, "is "); ok {
		p.is = strings.Split(kinds, "|")
	} else if constants, ok := strings.CutPrefix(rest, "in "); ok {
		p.in = strings.Split(constants, "|")
	} else {
		p.kind = rest
	}
	return p
}

// takes reports whether the overload can be given n arguments.
func (o *overload) takes(n int) bool {
	if n < len(o.params) {
		return o.params[n].fallback != ""
	}
	return n == len(o.params) || len(o.params) > 0 && o.param(n).variadic
}

// param returns the parameter that receives argument i.
func (o *overload) param(i int) param { return o.params[min(i, len(o.params)-1)] }
